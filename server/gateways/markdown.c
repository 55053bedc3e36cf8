#include "server/gateways/markdown.h"

const reply_style markdown_style = {
    .line_break = "\n", .typed = {"`", "`"}, .verbatim = {"`", "`"}, .block = {"```\n", "\n```"}};

/* A reply in the channel also shows what was typed, which may be a secret. */
bool markdown_is_ephemeral(const job *job) {
    return !job->message.room[0] || reply_has(&job->reply, REPLY_PRIVATE) ||
           reply_has(&job->reply, REPLY_CHATTER);
}

void markdown_respond_to_command(exchange *exchange, const reply_style *style) {
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    reply_render(&exchange->job.reply, style, &text);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "response_type",
                            markdown_is_ephemeral(&exchange->job) ? "ephemeral" : "in_channel");
    cJSON_AddStringToObject(json, "text", text.text);
    exchange_respond_json(exchange, json);
}
