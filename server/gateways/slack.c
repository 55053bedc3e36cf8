/* A Slack slash command: a signed form in, JSON out. */
#include "core/array.h"
#include "server/gateways/gateways.h"
#include "server/gateways/markdown.h"
#include "server/request/crypto.h"
#include "server/request/fields.h"

#include <string.h>

static bool is_signed(const exchange *exchange) {
    const char *timestamp = exchange_header(exchange, "X-Slack-Request-Timestamp");
    const char *signature = exchange_header(exchange, "X-Slack-Signature");
    if (!endpoint_is_recent(timestamp) || strncmp(signature, "v0=", 3) != 0)
        return false;
    hm_buffer text = hm_buffer_growing(LIMIT_HEADER_BYTES + LIMIT_BODY_BYTES);
    hm_buffer_printf(&text, "v0:%s:", timestamp);
    hm_buffer_add_bytes(&text, exchange->body.text, exchange->body.length);
    bool matches = crypto_is_sha256_hex(signature + 3, exchange->credential, &text);
    hm_buffer_free(&text);
    return matches;
}

/* Slack checks the certificate with an unsigned request. */
static bool is_ssl_check(const char *form) {
    const char *found = strstr(form, "ssl_check=1");
    return found && (found == form || found[-1] == '&');
}

static void set_unescaped_text(chat_message *message, const char *text) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;"};
    hm_buffer plain = HM_BUFFER(2 * LIMIT_MESSAGE_BYTES);
    while (*text && !plain.overflowed) {
        size_t i = 0;
        while (i < COUNT_OF(entities) && strncmp(text, entities[i], strlen(entities[i])) != 0)
            i++;
        hm_buffer_add_bytes(&plain, i < COUNT_OF(entities) ? &"&<>"[i] : text, 1);
        text += i < COUNT_OF(entities) ? strlen(entities[i]) : 1;
    }
    chat_set_text(message, plain.text);
}

static bool receive(exchange *exchange) {
    if (is_ssl_check(exchange->body.text)) {
        exchange_respond(exchange, MEDIA_TEXT);
        return false;
    }
    if (!is_signed(exchange))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                               "X-Slack-Signature is missing, wrong or stale.");
    const char *user = fields_read(exchange) ? fields_required(exchange, "user_id") : NULL;
    if (!user)
        return false;

    chat_message *message = &exchange->job.message;
    set_unescaped_text(message, fields_optional(exchange, "text"));
    chat_set_name(message, fields_optional(exchange, "user_name"), user);
    message->is_addressed = message->can_reply_privately = true;
    const char *team = fields_optional(exchange, "team_id");
    const char *channel = fields_optional(exchange, "channel_id");
    bool is_direct = !channel[0] || channel[0] == 'D' ||
                     strcmp(fields_optional(exchange, "channel_name"), "directmessage") == 0;
    return endpoint_set_player(exchange, &slack_gateway, TEXTS(team, user)) &&
           (is_direct || endpoint_set_room(exchange, &slack_gateway, TEXTS(team, channel)));
}

static void reply(exchange *exchange) {
    reply_style style = markdown_style;
    style.escape = reply_escape_markup;
    markdown_respond_to_command(exchange, &style);
}

const endpoint slack_gateway = {.name = "slack",
                                .credential_name = "HANGBOT_SLACK_SIGNING_SECRET",
                                .is_off_without_credential = true,
                                .seconds_allowed = LIMIT_COMMAND_MS / 1000.0,
                                .receive = receive,
                                .reply = reply};
