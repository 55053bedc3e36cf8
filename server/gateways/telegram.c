/* Telegram's webhook: an update in, and a call to sendMessage as the response. */
#include "server/gateways/gateways.h"
#include "server/request/crypto.h"
#include "server/request/fields.h"
#include "server/request/game_json.h"

#include <stdlib.h>
#include <string.h>

enum { BUTTONS_PER_ROW = 7, TYPED_SIZE = 2 * LIMIT_MESSAGE_BYTES };

static const reply_style html_style = {.line_break = "\n",
                                       .typed = {"<code>", "</code>"},
                                       .verbatim = {"<code>", "</code>"},
                                       .block = {"<pre>", "</pre>"},
                                       .escape = reply_escape_markup};

static bool is_of_type(const cJSON *object, const char *type) {
    const char *actual = cJSON_GetStringValue(fields_at(object, "type"));
    return actual && strcmp(actual, type) == 0;
}

static void mark_edge(bool is_edge[TYPED_SIZE], double offset) {
    if (offset >= 0 && offset < TYPED_SIZE)
        is_edge[(size_t)offset] = true;
}

/* Marks the offsets at which italics begin or end. They count UTF-16 units. */
static void mark_italics(bool is_edge[TYPED_SIZE], const cJSON *entities) {
    for (const cJSON *entity = entities ? entities->child : NULL; entity; entity = entity->next) {
        if (!is_of_type(entity, "italic"))
            continue;
        double start = cJSON_GetNumberValue(fields_at(entity, "offset"));
        mark_edge(is_edge, start);
        mark_edge(is_edge, start + cJSON_GetNumberValue(fields_at(entity, "length")));
    }
}

/* The sender's app turns "__e__" into an italic "e". */
static void restore_underscores(hm_buffer *typed, const char *text, const cJSON *entities) {
    bool is_edge[TYPED_SIZE] = {0};
    mark_italics(is_edge, entities);
    for (size_t offset = 0; offset < TYPED_SIZE && !typed->overflowed; text++) {
        unsigned char byte = (unsigned char)*text;
        bool starts_character = (byte & 0xc0U) != 0x80;
        if (starts_character && is_edge[offset])
            hm_buffer_add(typed, "__");
        if (byte == '\0')
            break;
        hm_buffer_add_char(typed, *text);
        offset += byte >= 0xf0 ? 2 : starts_character;
    }
}

/* Unless the operator has given the bot's name, any bot's is taken for it. */
static bool is_our_name(const char *name, size_t length) {
    const char *ours = getenv("HANGBOT_TELEGRAM_BOT");
    if (!ours || !ours[0])
        return length >= 3 && strncasecmp(name + length - 3, "bot", 3) == 0;
    ours += ours[0] == '@';
    return strlen(ours) == length && strncasecmp(name, ours, length) == 0;
}

static bool replies_to_us(const exchange *exchange) {
    const char *name = fields_text(exchange, "message.reply_to_message.from.username");
    return cJSON_IsTrue(fields_at(exchange->fields, "message.reply_to_message.from.is_bot")) &&
           (!name || is_our_name(name, strlen(name)));
}

/* Returns false if the message starts with another's name, as in "/play@other_bot" or "@ann e". */
static bool read_text(exchange *exchange, const char *text) {
    hm_buffer typed = HM_BUFFER(TYPED_SIZE);
    restore_underscores(&typed, text, fields_at(exchange->fields, "message.entities"));
    char *mention =
        strchr("/@", text[0]) ? memchr(typed.text, '@', strcspn(typed.text, " \n")) : NULL;
    if (mention) {
        size_t length = strcspn(mention + 1, " \n,:");
        if (!is_our_name(mention + 1, length))
            return false;
        memmove(mention, mention + 1 + length, strlen(mention + length));
    }
    exchange->job.message.is_addressed = mention || replies_to_us(exchange);
    chat_set_text(&exchange->job.message, typed.text);
    return true;
}

static bool read_update(exchange *exchange) {
    if (!fields_read_json(exchange))
        return false;
    const char *chat = fields_text(exchange, "message.chat.id");
    const char *user = fields_text(exchange, "message.from.id");
    const char *text = fields_text(exchange, "message.text");
    if (!chat || !user || !text || cJSON_IsTrue(fields_at(exchange->fields, "message.from.is_bot")))
        return false;
    if (!read_text(exchange, text))
        return false;
    chat_set_name(&exchange->job.message, fields_optional(exchange, "message.from.first_name"),
                  user);

    /* Outside a forum, a thread is only a chain of replies, and cannot be sent to. */
    bool is_topic = cJSON_IsTrue(fields_at(exchange->fields, "message.is_topic_message"));
    const char *topic = is_topic ? fields_optional(exchange, "message.message_thread_id") : "";
    hm_copy(exchange->reply_to.chat, sizeof exchange->reply_to.chat, chat);
    hm_copy(exchange->reply_to.thread, sizeof exchange->reply_to.thread, topic);
    return endpoint_set_player(exchange, &telegram_gateway, TEXTS(user)) &&
           (is_of_type(fields_at(exchange->fields, "message.chat"), "private") ||
            endpoint_set_room(exchange, &telegram_gateway, TEXTS(chat, topic))) &&
           endpoint_set_delivery_id(exchange, fields_optional(exchange, "update_id"));
}

static bool receive(exchange *exchange) {
    if (!crypto_equal(exchange_header(exchange, "X-Telegram-Bot-Api-Secret-Token"),
                      exchange->credential))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                               "X-Telegram-Bot-Api-Secret-Token is missing or wrong.");
    if (read_update(exchange))
        return true;
    /* Any other status is retried for a day, and blocks the chat meanwhile. */
    if (exchange->status != STATUS_UNAVAILABLE)
        exchange_respond(exchange, MEDIA_TEXT);
    return false;
}

static void add_keyboard(cJSON *call, const job *job) {
    if (!reply_has(&job->reply, REPLY_BUTTONS))
        return;
    cJSON *markup = cJSON_AddObjectToObject(call, "reply_markup");
    cJSON_AddTrueToObject(markup, "resize_keyboard");
    cJSON *rows = cJSON_AddArrayToObject(markup, "keyboard");
    cJSON *groups = game_json_suggestions(job);
    for (const cJSON *group = groups ? groups->child : NULL; group; group = group->next) {
        cJSON *row = NULL;
        for (const cJSON *label = group->child; label; label = label->next) {
            if (!row || cJSON_GetArraySize(row) == BUTTONS_PER_ROW)
                cJSON_AddItemToArray(rows, row = cJSON_CreateArray());
            cJSON *button = cJSON_CreateObject();
            cJSON_AddStringToObject(button, "text", label->valuestring);
            cJSON_AddItemToArray(row, button);
        }
    }
    cJSON_Delete(groups);
}

static void reply(exchange *exchange) {
    if (endpoint_keeps_silent(&exchange->job)) {
        exchange_respond(exchange, MEDIA_TEXT);
        return;
    }
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    reply_render(&exchange->job.reply, &html_style, &text);
    cJSON *call = cJSON_CreateObject();
    cJSON_AddStringToObject(call, "method", "sendMessage");
    /* As text, since cJSON prints large numbers with an exponent. */
    cJSON_AddStringToObject(call, "chat_id", exchange->reply_to.chat);
    if (exchange->reply_to.thread[0])
        cJSON_AddStringToObject(call, "message_thread_id", exchange->reply_to.thread);
    cJSON_AddStringToObject(call, "text", text.text);
    cJSON_AddStringToObject(call, "parse_mode", "HTML");
    add_keyboard(call, &exchange->job);
    exchange_respond_json(exchange, call);
}

const endpoint telegram_gateway = {.name = "telegram",
                                   .credential_name = "HANGBOT_TELEGRAM_SECRET",
                                   .is_off_without_credential = true,
                                   .receive = receive,
                                   .reply = reply};
