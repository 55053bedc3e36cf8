/* The plain webhook, and IMified's, which differs only in how the reply is written. */
#include "server/chat/view/game_json.h"
#include "server/chat/view/render.h"
#include "server/gateways/gateways.h"
#include "server/request/fields.h"
#include "server/request/token.h"

#include <string.h>

static const char *const known_fields[] = {"userkey",    "user_id",  "user",    "msg",  "text",
                                           "message",    "botkey",   "network", "room", "name",
                                           "message_id", "language", "turn",    NULL};

/* An id that is silently ignored would merge players, or let a message move twice. */
static bool check_types(exchange *exchange) {
    for (const char *const *name = known_fields; *name; name++) {
        const cJSON *field = fields_at(exchange->fields, *name);
        if (field && !cJSON_IsNull(field) && !fields_text(exchange, *name))
            return exchange_refuse(
                exchange, STATUS_BAD_REQUEST,
                "The field \"%s\" must be a string, or a whole number below 2^53.", *name);
    }
    return true;
}

static const chat_medium as_text = {.shows_name = true};
static const chat_medium as_json = {.shows_name = true, .has_json = true};

static bool receive(exchange *exchange, const endpoint *endpoint) {
    if (!token_admits(exchange) || !fields_read(exchange) || !check_types(exchange))
        return false;
    const char *user = fields_first(exchange, TEXTS("userkey", "user_id", "user"));
    if (!user || !user[0])
        return exchange_refuse(
            exchange, STATUS_BAD_REQUEST,
            "The field \"userkey\" (or \"user_id\", \"user\") is missing or empty.");
    const char *text = fields_first(exchange, TEXTS("msg", "text", "message"));
    if (!text)
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "The field \"msg\" (or \"text\", \"message\") is missing.");
    endpoint_set_text_or_list(exchange, text);
    chat_set_languages(&exchange->job.message, fields_optional(exchange, "language"));
    endpoint_set_delivery_id(exchange, fields_optional(exchange, "message_id"));
    chat_set_name(&exchange->job.message, fields_optional(exchange, "name"), user);

    const char *bot = fields_optional(exchange, "botkey");
    const char *network = fields_optional(exchange, "network");
    const char *room = fields_optional(exchange, "room");
    const char *turn = fields_optional(exchange, "turn");
    return endpoint_set_player(exchange, endpoint, TEXTS(bot, network, user)) &&
           (!room[0] || endpoint_set_room(exchange, endpoint, TEXTS(bot, network, room))) &&
           (!turn[0] || endpoint_set_turn(exchange, turn));
}

static bool receive_webhook(exchange *exchange) {
    if (strstr(exchange_header(exchange, "Accept"), MEDIA_JSON))
        exchange->job.message.medium = &as_json;
    return receive(exchange, &webhook_gateway);
}

/* Leaves a room's small talk unanswered, unless it starts with a slash. */
static void drop_chatter(job *job) {
    const char *text = job->message.text;
    if (endpoint_keeps_silent(job) && text[strspn(text, " ")] != '/')
        job->reply.part_count = 0;
}

static void reply_webhook(exchange *exchange) {
    job *job = &exchange->job;
    drop_chatter(job);
    if (job->message.medium->has_json) {
        exchange_respond_json(exchange, game_json_of(&job->rows.conversation, &job->reply));
        return;
    }
    hm_buffer *text = exchange_respond(exchange, MEDIA_TEXT);
    reply_render(&job->reply, &reply_plain, text);
    if (text->length > 0)
        hm_buffer_add_char(text, '\n');
}

const endpoint webhook_gateway = {.name = "webhook",
                                  .medium = &as_text,
                                  .credential_name = TOKEN_NAME,
                                  .understands_429 = true,
                                  .receive = receive_webhook,
                                  .reply = reply_webhook};

static bool receive_imified(exchange *exchange) {
    return receive(exchange, &imified_gateway);
}

/* IMified acts on tags such as <goto=1>, and is not known to decode entities. */
static void escape_tags(hm_buffer *out, const char *text, size_t length) {
    for (const char *at = text; at < text + length; at++) {
        if (*at == '<' || *at == '>')
            hm_buffer_add(out, *at == '<' ? "\u2039" : "\u203a");
        else
            hm_buffer_add_char(out, *at);
    }
}

static void reply_imified(exchange *exchange) {
    reply_style style = reply_plain;
    style.line_break = "<br>";
    style.escape = escape_tags;
    hm_buffer *text = exchange_respond(exchange, MEDIA_TEXT);
    drop_chatter(&exchange->job);
    reply_render(&exchange->job.reply, &style, text);
    /* Without this, IMified sends an ever longer history with each message. */
    hm_buffer_add(text, "<reset>");
}

const endpoint imified_gateway = {.name = "imified",
                                  .medium = &as_text,
                                  .credential_name = TOKEN_NAME,
                                  .receive = receive_imified,
                                  .reply = reply_imified};
