/* Discord's interactions endpoint: signed JSON in, JSON out. */
#include "server/chat/commands.h"
#include "server/gateways/gateways.h"
#include "server/gateways/markdown.h"
#include "server/request/crypto.h"
#include "server/request/fields.h"

#include <string.h>

enum { RESPONSE_PONG = 1, RESPONSE_MESSAGE = 4, FLAG_EPHEMERAL = 64, CONTENT_MAX = 2000 };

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
        const char *word =
            fields_member_text(option, fields_at(option, "value") ? "value" : "name");
        hm_buffer_printf(text, " %s", word ? word : "");
        add_options(text, option);
    }
}

static void read_text(exchange *exchange) {
    hm_buffer text = HM_BUFFER(2 * LIMIT_MESSAGE_BYTES);
    /* An operator may register /play or /hint as well as /hangman. */
    const char *name = fields_optional(exchange, "data.name");
    if ((command_find(name) && !text_is(name, "hangman")) || hm_difficulty_named(name) != HM_LEVELS)
        hm_buffer_add(&text, name);
    add_options(&text, fields_at(exchange->fields, "data"));
    chat_set_text(&exchange->job.message, text.text);
}

static bool read_command(exchange *exchange) {
    bool is_in_server = fields_at(exchange->fields, "member.user") != NULL;
    const char *user = fields_required(exchange, is_in_server ? "member.user.id" : "user.id");
    if (!user)
        return false;
    chat_message *message = &exchange->job.message;
    const char *name = fields_first(
        exchange, TEXTS("member.nick", "member.user.global_name", "member.user.username"));
    chat_set_name(message, name ? name : "", user);
    read_text(exchange);
    message->is_addressed = message->can_reply_privately = true;
    const char *channel = fields_first(exchange, TEXTS("channel_id", "channel.id", "guild_id"));
    return endpoint_set_player(exchange, &discord_gateway, TEXTS(user)) &&
           (!is_in_server ||
            endpoint_set_room(exchange, &discord_gateway, TEXTS(channel ? channel : ""))) &&
           endpoint_set_delivery_id(exchange, fields_optional(exchange, "id"));
}

static cJSON *response_of_type(int type) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "type", type);
    return json;
}

static bool receive(exchange *exchange) {
    /* Discord tests that a bad signature gets exactly this status. */
    if (!is_signed(exchange))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                               "X-Signature-Ed25519 is missing, wrong or stale.");
    if (!fields_read_json(exchange))
        return false;
    const char *type = fields_optional(exchange, "type");
    if (strcmp(type, "2") == 0)
        return read_command(exchange);
    if (strcmp(type, "1") != 0)
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "Only pings and commands are handled.");
    exchange_respond_json(exchange, response_of_type(RESPONSE_PONG));
    return false;
}

static void reply(exchange *exchange) {
    const job *job = &exchange->job;
    hm_buffer text = HM_BUFFER(CONTENT_MAX + 1);
    reply_render(&job->reply, &markdown_style, &text);
    cJSON *json = response_of_type(RESPONSE_MESSAGE);
    cJSON *data = cJSON_AddObjectToObject(json, "data");
    cJSON_AddStringToObject(data, "content", text.text);
    cJSON_AddArrayToObject(cJSON_AddObjectToObject(data, "allowed_mentions"), "parse");
    /* Ephemeral messages vanish, so a direct chat keeps its game in the open. */
    if (job->message.room[0] ? markdown_is_ephemeral(job) : reply_has(&job->reply, REPLY_PRIVATE))
        cJSON_AddNumberToObject(data, "flags", FLAG_EPHEMERAL);
    exchange_respond_json(exchange, json);
}

const endpoint discord_gateway = {.name = "discord",
                                  .credential_name = "HANGBOT_DISCORD_PUBLIC_KEY",
                                  .is_off_without_credential = true,
                                  .seconds_allowed = LIMIT_COMMAND_MS / 1000.0,
                                  .check_settings = check_settings,
                                  .receive = receive,
                                  .reply = reply};
