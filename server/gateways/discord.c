/* Discord's interactions endpoint: signed JSON in, JSON out. */
#include "server/gateways/discord.h"
#include "server/crypto.h"
#include "server/gateways/discord_components.h"
#include "server/gateways/slash.h"
#include "server/request/fields.h"

#include <stdlib.h>
#include <string.h>

enum { PING = 1, COMMAND = 2, COMPONENT = 3, FORM = 5 };
enum { RESPONSE_PONG = 1, RESPONSE_MESSAGE = 4, RESPONSE_UPDATE = 7, RESPONSE_FORM = 9 };
enum { FLAG_EPHEMERAL = 64, CONTENT_MAX = 2000 };

static const char *check_settings(const service *service, const char *key) {
    (void)service;
    return crypto_is_ed25519_key(key) ? NULL
                                      : "it must be the application's public key: 64 hex digits";
}

static bool is_signed(const exchange *exchange) {
    const char *timestamp = exchange_header(exchange, "X-Signature-Timestamp");
    if (!endpoint_is_recent(timestamp))
        return false;
    hm_buffer text = hm_buffer_growing(LIMIT_HEADER_BYTES + LIMIT_BODY_BYTES);
    hm_buffer_add(&text, timestamp);
    hm_buffer_add_bytes(&text, exchange->body.text, exchange->body.length);
    bool matches = crypto_is_ed25519_hex(exchange_header(exchange, "X-Signature-Ed25519"),
                                         exchange->credential, &text);
    hm_buffer_free(&text);
    return matches;
}

/* The options' values, and the names of subcommands, make up the message. */
static void add_options(hm_buffer *text, const cJSON *parent) {
    const cJSON *options = fields_at(parent, "options");
    for (const cJSON *option = options ? options->child : NULL; option; option = option->next) {
        const char *member = fields_at(option, "value") ? "value" : "name";
        hm_buffer_printf(text, " %s", fields_text_in(option, member));
        add_options(text, option);
    }
}

/* A server's language comes before the player's. But one that cannot choose any says "en-US". */
static void read_language(exchange *exchange) {
    const char *servers = fields_optional(exchange, "guild_locale");
    bool is_chosen = servers[0] && strcmp(servers, "en-US") != 0;
    chat_set_languages(&exchange->job.message,
                       is_chosen ? servers : fields_optional(exchange, "locale"));
}

static bool read_sender(exchange *exchange) {
    bool is_in_server = fields_at(exchange->fields, "member.user") != NULL;
    const char *user = fields_required(exchange, is_in_server ? "member.user.id" : "user.id");
    if (!user)
        return false;
    const char *name =
        fields_first(exchange, TEXTS("member.nick", "member.user.global_name",
                                     "member.user.username", "user.global_name", "user.username"));
    chat_set_name(&exchange->job.message, name ? name : "", user);
    endpoint_set_delivery_id(exchange, fields_optional(exchange, "id"));
    /* Context 2 is a private chat with other people. */
    bool is_room = is_in_server || strcmp(fields_optional(exchange, "context"), "2") == 0;
    const char *channel = fields_first(exchange, TEXTS("channel_id", "channel.id", "guild_id"));
    return endpoint_set_player(exchange, &discord_gateway, TEXTS(user)) &&
           (!is_room ||
            endpoint_set_room(exchange, &discord_gateway, TEXTS(channel ? channel : "")));
}

static bool read_command(exchange *exchange) {
    hm_buffer text = HM_BUFFER(2 * LIMIT_MESSAGE_BYTES);
    add_options(&text, fields_at(exchange->fields, "data"));
    slash_read(exchange, fields_optional(exchange, "data.name"), text.text);
    return read_sender(exchange);
}

static void respond_with(exchange *exchange, int type, cJSON *data) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "type", type);
    if (!cJSON_AddItemToObject(json, "data", data))
        cJSON_Delete(data);
    exchange_respond_json(exchange, json);
}

/* A menu's values stand in for its own key: "7/tap 2" and "7/tap 5" make "7/tap 2 5". */
static bool read_tap(exchange *exchange) {
    const char *id = fields_optional(exchange, "data.custom_id");
    size_t length = strcspn(id, DISCORD_ID_MARK);
    slash_set_command(exchange, id + length + (id[length] != '\0'));
    hm_buffer data = HM_BUFFER(LIMIT_MESSAGE_BYTES);
    const cJSON *values = fields_at(exchange->fields, "data.values");
    for (const cJSON *value = values ? values->child : NULL; value && cJSON_IsString(value);
         value = value->next)
        hm_buffer_add(&data,
                      value->valuestring + (data.length ? strcspn(value->valuestring, " ") : 0));
    if (data.length == 0)
        hm_buffer_add_bytes(&data, id, length);
    return keyboard_read_tap(exchange, data.text) && read_sender(exchange);
}

static bool read_component(exchange *exchange) {
    cJSON *form = discord_form(exchange, fields_optional(exchange, "data.custom_id"));
    if (form)
        respond_with(exchange, RESPONSE_FORM, form);
    return !form && read_tap(exchange);
}

static bool read_form(exchange *exchange) {
    if (!read_tap(exchange))
        return false;
    const char *start = discord_form_start(exchange->job.message.text);
    const cJSON *label = cJSON_GetArrayItem(fields_at(exchange->fields, "data.components"), 0);
    const char *typed = cJSON_GetStringValue(fields_at(label, "component.value"));
    if (!start || !typed)
        return exchange_refuse(exchange, STATUS_BAD_REQUEST, "That is not one of the bot's forms.");
    hm_buffer text = HM_BUFFER(LIMIT_CHALLENGE_BYTES);
    hm_buffer_printf(&text, "%s%s", start, typed);
    endpoint_set_text_or_list(exchange, text.text);
    /* A challenge belongs to no game, so what was typed for it is never too late. */
    if (strstr(start, "challenge"))
        exchange->job.message.kind = MESSAGE_TEXT;
    return true;
}

bool discord_read_interaction(exchange *exchange) {
    if (!fields_read_json(exchange))
        return false;
    read_language(exchange);
    switch (strtol(fields_optional(exchange, "type"), NULL, 10)) {
    case PING:
        respond_with(exchange, RESPONSE_PONG, NULL);
        return false;
    case COMMAND:
        return read_command(exchange);
    case COMPONENT:
        return read_component(exchange);
    case FORM:
        return read_form(exchange);
    default:
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "Only pings, commands, components and forms are handled.");
    }
}

static bool receive(exchange *exchange) {
    /* Discord tests that a bad signature gets exactly this status. */
    if (!is_signed(exchange))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                               "X-Signature-Ed25519 is missing, wrong or stale.");
    return discord_read_interaction(exchange);
}

static void respond_with_reply(exchange *exchange) {
    keyboard_answer answer = keyboard_answer_to(exchange);
    hm_buffer text = HM_BUFFER(CONTENT_MAX + 1);
    keyboard_render(exchange, answer, reply_markdown, &text);
    keyboard keyboard;
    slash_keyboard_of(&keyboard, exchange);
    cJSON *data = cJSON_CreateObject();
    cJSON_AddStringToObject(data, "content", text.text);
    cJSON_AddArrayToObject(cJSON_AddObjectToObject(data, "allowed_mentions"), "parse");
    if (data && keyboard.count > 0)
        cJSON_AddItemToObject(data, "components",
                              discord_components(&keyboard, exchange->reply_to.command));
    /* Ephemeral messages vanish, so a direct chat keeps its game in the open. */
    if (slash_is_ephemeral(exchange))
        cJSON_AddNumberToObject(data, "flags", FLAG_EPHEMERAL);
    respond_with(exchange, answer == KEYBOARD_UPDATE ? RESPONSE_UPDATE : RESPONSE_MESSAGE, data);
}

static const chat_medium discord = {
    .has_taps = true, .has_forms = true, .has_private_replies = true};

const endpoint discord_gateway = {.name = "discord",
                                  .medium = &discord,
                                  .credential_name = "HANGBOT_DISCORD_PUBLIC_KEY",
                                  .is_off_without_credential = true,
                                  .seconds_allowed = LIMIT_COMMAND_MS / 1000.0,
                                  .check_settings = check_settings,
                                  .receive = receive,
                                  .reply = respond_with_reply};
