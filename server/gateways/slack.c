/* A Slack slash command: a signed form in, JSON out.
 * Its buttons are the older attachments, since only their taps can be answered in the response. */
#include "core/array.h"
#include "server/crypto.h"
#include "server/gateways/gateways.h"
#include "server/gateways/slash.h"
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

static void read_unescaped(exchange *exchange, const char *text) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;"};
    hm_buffer plain = HM_BUFFER(2 * LIMIT_MESSAGE_BYTES);
    while (*text && !plain.overflowed) {
        size_t i = 0;
        while (i < COUNT_OF(entities) && strncmp(text, entities[i], strlen(entities[i])) != 0)
            i++;
        hm_buffer_add_bytes(&plain, i < COUNT_OF(entities) ? &"&<>"[i] : text, 1);
        text += i < COUNT_OF(entities) ? strlen(entities[i]) : 1;
    }
    slash_read(exchange, fields_optional(exchange, "command"), plain.text);
}

/* A command has `user_id`, and a tap `user.id`. */
static const char *field_of(const exchange *exchange, const char *flat, const char *nested) {
    return fields_optional(exchange, is_tap(exchange) ? nested : flat);
}

/* A tap has no team if the app is installed for a whole organization, so a button names its own. */
static const char *team_of(const exchange *exchange) {
    const char *team = field_of(exchange, "team_id", "team.id");
    if (team[0])
        return team;
    const char *named = strchr(fields_optional(exchange, "callback_id"), ' ');
    return named ? named + 1 : fields_optional(exchange, "user.team_id");
}

static bool read_sender(exchange *exchange) {
    const char *user = fields_required(exchange, is_tap(exchange) ? "user.id" : "user_id");
    if (!user)
        return false;
    chat_set_name(&exchange->job.message, field_of(exchange, "user_name", "user.name"), user);
    const char *team = team_of(exchange);
    hm_copy(exchange->reply_to.chat, sizeof exchange->reply_to.chat, team);
    const char *channel = field_of(exchange, "channel_id", "channel.id");
    bool is_direct =
        !channel[0] || channel[0] == 'D' ||
        strcmp(field_of(exchange, "channel_name", "channel.name"), "directmessage") == 0;
    return endpoint_set_player(exchange, &slack_gateway, TEXTS(team, user)) &&
           (is_direct || endpoint_set_room(exchange, &slack_gateway, TEXTS(team, channel)));
}

static bool read_tap(exchange *exchange) {
    const cJSON *action = cJSON_GetArrayItem(fields_at(exchange->fields, "actions"), 0);
    const char *id = fields_optional(exchange, "callback_id");
    hm_buffer command = HM_BUFFER(sizeof exchange->reply_to.command);
    hm_buffer_add_bytes(&command, id, strcspn(id, " "));
    slash_set_command(exchange, command.text);
    endpoint_set_delivery_id(exchange, fields_optional(exchange, "trigger_id"));
    return keyboard_read_tap(exchange, fields_text_in(action, "value"));
}

static bool receive(exchange *exchange) {
    if (is_ssl_check(exchange->body.text)) {
        exchange_respond(exchange, MEDIA_TEXT);
        return false;
    }
    if (!is_signed(exchange))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                               "X-Slack-Signature is missing, wrong or stale.");
    if (!fields_read(exchange))
        return false;
    if (fields_text(exchange, "payload"))
        return fields_unwrap_json(exchange, "payload") && read_tap(exchange) &&
               read_sender(exchange);
    read_unescaped(exchange, fields_optional(exchange, "text"));
    return read_sender(exchange);
}

static void add_attachments(cJSON *json, const exchange *exchange) {
    enum { ROW_BUTTONS = 5 };
    keyboard keyboard;
    slash_keyboard_of(&keyboard, exchange);
    const char *command = exchange->reply_to.command;
    hm_buffer id = HM_BUFFER(sizeof exchange->reply_to.command + sizeof exchange->reply_to.chat);
    hm_buffer_printf(&id, "%.*s %s", (int)strcspn(command, " "), command, exchange->reply_to.chat);
    cJSON *attachments = keyboard.count > 0 ? cJSON_AddArrayToObject(json, "attachments") : NULL;
    cJSON *actions = NULL;
    for (const keyboard_key *key = keyboard.keys; key < keyboard.keys + keyboard.count; key++) {
        if (keyboard_starts_row(key, ROW_BUTTONS)) {
            cJSON *attachment = json_add_object(attachments);
            cJSON_AddStringToObject(attachment, "fallback", key->label);
            cJSON_AddStringToObject(attachment, "callback_id", id.text);
            actions = cJSON_AddArrayToObject(attachment, "actions");
        }
        cJSON *action = json_add_object(actions);
        cJSON_AddStringToObject(action, "name", "key");
        cJSON_AddStringToObject(action, "type", "button");
        cJSON_AddStringToObject(action, "text", key->label);
        cJSON_AddStringToObject(action, "value", key->data);
    }
}

static void respond_with_reply(exchange *exchange) {
    reply_style style = reply_markdown;
    style.escape = reply_escape_markup;
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    keyboard_render(exchange, keyboard_answer_to(exchange), style, &text);
    bool is_public = exchange->job.message.room[0] && !slash_is_ephemeral(exchange);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "response_type", is_public ? "in_channel" : "ephemeral");
    cJSON_AddStringToObject(json, "text", text.text);
    add_attachments(json, exchange);
    if (is_tap(exchange))
        cJSON_AddBoolToObject(json, "replace_original",
                              keyboard_answer_to(exchange) == KEYBOARD_UPDATE);
    exchange_respond_json(exchange, json);
}

static const chat_medium slack = {.has_taps = true, .has_private_replies = true};

const endpoint slack_gateway = {.name = "slack",
                                .medium = &slack,
                                .credential_name = "HANGBOT_SLACK_SIGNING_SECRET",
                                .is_off_without_credential = true,
                                .seconds_allowed = LIMIT_COMMAND_MS / 1000.0,
                                .receive = receive,
                                .reply = respond_with_reply};
