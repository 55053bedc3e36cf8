/* Mattermost's slash commands and outgoing webhooks: a token and fields in, JSON out. */
#include "server/gateways/gateways.h"
#include "server/gateways/markdown.h"
#include "server/request/crypto.h"
#include "server/request/fields.h"
#include "server/request/token.h"

#include <string.h>

/* Mattermost makes a token for each command and webhook, so the credential may list several. */
static bool is_known_token(const char *given, const char *tokens) {
    bool is_known = false;
    while (*(tokens += strspn(tokens, ", "))) {
        hm_buffer token = HM_BUFFER(256);
        hm_buffer_add_bytes(&token, tokens, strcspn(tokens, ", "));
        is_known |= crypto_equal(given, token.text) && !token.overflowed;
        tokens += strcspn(tokens, ", ");
    }
    return is_known;
}

/* An outgoing webhook sends its token only among its fields. */
static bool admit(exchange *exchange) {
    const char *token = token_after_scheme(exchange, "Token");
    if (!token && !fields_read(exchange))
        return false;
    if (!is_known_token(token ? token : fields_optional(exchange, "token"), exchange->credential))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED, "The token is missing or wrong.");
    return !token || fields_read(exchange);
}

static const char *without_trigger(const char *text, const char *trigger) {
    const char *start = text + strspn(text, " ");
    if (!trigger[0] || strncasecmp(start, trigger, strlen(trigger)) != 0)
        return text;
    /* "hangman: ___" starts a game, here as anywhere. */
    const char *rest = start + strlen(trigger);
    return *rest == ':' && strcasestr(trigger, "hangman") ? text : rest + strspn(rest, ":, ");
}

static bool receive(exchange *exchange) {
    const char *user = admit(exchange) ? fields_required(exchange, "user_id") : NULL;
    if (!user)
        return false;
    const char *post = fields_optional(exchange, "post_id");
    const char *trigger = fields_optional(exchange, "trigger_word");
    const char *text = fields_optional(exchange, "text");
    bool is_command = !post[0] && !trigger[0];
    if (!is_command && !text[0]) {
        exchange_respond_json(exchange, cJSON_CreateObject());
        return false;
    }
    chat_message *message = &exchange->job.message;
    chat_set_text(message, without_trigger(text, trigger));
    chat_set_name(message, fields_optional(exchange, "user_name"), user);
    message->is_addressed = is_command || trigger[0];
    message->can_reply_privately = is_command;

    /* A direct channel is named after its two members' ids. Ids are unique across teams. */
    const char *channel = fields_optional(exchange, "channel_id");
    const char *channel_name = fields_optional(exchange, "channel_name");
    bool is_direct =
        is_command && (!channel[0] || (strstr(channel_name, "__") && strstr(channel_name, user)));
    return endpoint_set_player(exchange, &mattermost_gateway, TEXTS(user)) &&
           (is_direct || endpoint_set_room(exchange, &mattermost_gateway, TEXTS(channel))) &&
           endpoint_set_delivery_id(exchange, post);
}

static void reply(exchange *exchange) {
    if (exchange->job.message.can_reply_privately) {
        markdown_respond_to_command(exchange, &markdown_style);
        return;
    }
    cJSON *json = cJSON_CreateObject();
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    reply_render(&exchange->job.reply, &markdown_style, &text);
    if (!endpoint_keeps_silent(&exchange->job))
        cJSON_AddStringToObject(json, "text", text.text);
    exchange_respond_json(exchange, json);
}

const endpoint mattermost_gateway = {.name = "mattermost",
                                     .credential_name = "HANGBOT_MATTERMOST_TOKEN",
                                     .is_off_without_credential = true,
                                     .receive = receive,
                                     .reply = reply};
