/* Telegram's updates and calls, and its webhook: an update in, and one call as the response. */
#include "server/gateways/telegram.h"
#include "server/chat/verbs.h"
#include "server/crypto.h"
#include "server/gateways/gateways.h"
#include "server/gateways/keyboard.h"
#include "server/gateways/telegram_text.h"
#include "server/request/fields.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LETTERS_PER_ROW = 8, WORDS_PER_ROW = 3, NOTICE_MAX = 200 };

telegram_webhook_state telegram_webhook = {.open_taps_fd = -1};

static const reply_style html_style = {.line_break = "\n",
                                       .typed = {"<code>", "</code>"},
                                       .verbatim = {"<code>", "</code>"},
                                       .block = {"<pre>", "</pre>"},
                                       .escape = reply_escape_markup};

static bool is_authentic(const exchange *exchange) {
    return crypto_equal(exchange_header(exchange, "X-Telegram-Bot-Api-Secret-Token"),
                        exchange->credential);
}

/* Sets the player, the room and where to reply. `post` is the message that was sent or tapped. */
static bool read_sender(exchange *exchange, const cJSON *post, const cJSON *sender) {
    const char *chat = fields_text_in(post, "chat.id");
    const char *user = fields_text_in(sender, "id");
    if (!chat[0] || !user[0])
        return false;
    chat_message *message = &exchange->job.message;
    chat_set_name(
        message, fields_text_in(sender, fields_at(sender, "title") ? "title" : "first_name"), user);
    chat_set_languages(message, fields_text_in(sender, "language_code"));
    endpoint_set_delivery_id(exchange, fields_optional(exchange, "update_id"));
    /* Outside a forum, a thread is only a chain of replies, and cannot be sent to. */
    bool is_topic = cJSON_IsTrue(fields_at(post, "is_topic_message"));
    const char *topic = is_topic ? fields_text_in(post, "message_thread_id") : "";
    hm_copy(exchange->reply_to.chat, sizeof exchange->reply_to.chat, chat);
    hm_copy(exchange->reply_to.thread, sizeof exchange->reply_to.thread, topic);
    hm_copy(exchange->reply_to.message, sizeof exchange->reply_to.message,
            fields_text_in(post, "message_id"));
    return endpoint_set_player(exchange, &telegram_gateway, TEXTS(user)) &&
           (strcmp(fields_text_in(post, "chat.type"), "private") == 0 ||
            endpoint_set_room(exchange, &telegram_gateway, TEXTS(chat, topic)));
}

/* A group that becomes a supergroup gets a new id, which is announced in both chats. */
static bool read_migration(exchange *exchange, const char *from, const char *to) {
    chat_message *message = &exchange->job.message;
    message->kind = MESSAGE_NEW_KEY;
    return from[0] && to[0] && strcmp(from, to) != 0 &&
           endpoint_set_room(exchange, &telegram_gateway, TEXTS(to, "")) &&
           hm_copy(message->text, sizeof message->text, message->room) &&
           endpoint_set_room(exchange, &telegram_gateway, TEXTS(from, "")) &&
           endpoint_set_player(exchange, &telegram_gateway, TEXTS(from));
}

static bool read_post(exchange *exchange, const cJSON *post) {
    if (fields_at(post, "migrate_to_chat_id"))
        return read_migration(exchange, fields_text_in(post, "chat.id"),
                              fields_text_in(post, "migrate_to_chat_id"));
    if (fields_at(post, "migrate_from_chat_id"))
        return read_migration(exchange, fields_text_in(post, "migrate_from_chat_id"),
                              fields_text_in(post, "chat.id"));
    /* An anonymous administrator writes as the group, with a bot standing in as `from`. */
    const cJSON *as_chat = fields_at(post, "sender_chat");
    const cJSON *sender = as_chat ? as_chat : fields_at(post, "from");
    const char *text = fields_text_in(post, "text");
    if (!text[0] || cJSON_IsTrue(fields_at(sender, "is_bot")) ||
        cJSON_IsTrue(fields_at(post, "is_automatic_forward")) ||
        !telegram_read_text(exchange, text) || !read_sender(exchange, post, sender))
        return false;
    /* In privacy mode only commands are sure to arrive. */
    if (exchange->job.message.room[0] && text[0] == '/')
        hm_copy(exchange->reply_to.command, sizeof exchange->reply_to.command, "/");
    return true;
}

bool telegram_read_update(exchange *exchange) {
    if (!fields_read_json(exchange))
        return false;
    const cJSON *tap = fields_at(exchange->fields, "callback_query");
    if (!tap)
        return read_post(exchange, fields_at(exchange->fields, "message"));
    hm_copy(exchange->reply_to.tap, sizeof exchange->reply_to.tap, fields_text_in(tap, "id"));
    if (!keyboard_read_tap(exchange, fields_text_in(tap, "data")) ||
        !read_sender(exchange, fields_at(tap, "message"), fields_at(tap, "from")))
        return false;
    hm_copy(exchange->reply_to.command, sizeof exchange->reply_to.command,
            exchange->job.message.room[0] ? "/" : "");
    /* An inaccessible message cannot be edited, and does not say which topic it is in. */
    if (strcmp(fields_text_in(tap, "message.date"), "0") == 0) {
        exchange->reply_to.message[0] = '\0';
        keyboard_expire_tap(exchange);
    }
    return true;
}

bool telegram_leaves_tap_open(const exchange *exchange, const cJSON *call) {
    return exchange->reply_to.tap[0] && !fields_at(call, "callback_query_id");
}

/* If the link has fallen behind, the pipe is full, and the spinner is left to time out. */
static void pass_on_open_tap(const exchange *exchange, const cJSON *call) {
    if (telegram_webhook.open_taps_fd >= 0 && telegram_leaves_tap_open(exchange, call))
        (void)!write(telegram_webhook.open_taps_fd, exchange->reply_to.tap, TELEGRAM_TAP_SIZE);
}

static bool receive(exchange *exchange) {
    if (!is_authentic(exchange))
        return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                               "X-Telegram-Bot-Api-Secret-Token is missing or wrong.");
    if (telegram_read_update(exchange))
        return true;
    pass_on_open_tap(exchange, NULL);
    /* Any other status is retried for a day, and blocks the chat meanwhile. */
    if (exchange->status != STATUS_UNAVAILABLE)
        exchange_respond(exchange, MEDIA_TEXT);
    return false;
}

static void add_keyboard(cJSON *call, const job *job) {
    keyboard keyboard;
    keyboard_of(&keyboard, job, false);
    if (keyboard.count == 0)
        return;
    cJSON *rows =
        cJSON_AddArrayToObject(cJSON_AddObjectToObject(call, "reply_markup"), "inline_keyboard");
    cJSON *row = NULL;
    for (const keyboard_key *key = keyboard.keys; rows && key < keyboard.keys + keyboard.count;
         key++) {
        bool has_words = key->group_size <= (size_t)2 * WORDS_PER_ROW;
        if (keyboard_starts_row(key, has_words ? WORDS_PER_ROW : LETTERS_PER_ROW))
            cJSON_AddItemToArray(rows, row = cJSON_CreateArray());
        cJSON *button = json_add_object(row);
        cJSON_AddStringToObject(button, "text", key->label);
        cJSON_AddStringToObject(button, "callback_data", key->data);
    }
}

cJSON *telegram_tap_call(const char *tap, const char *notice) {
    cJSON *call = cJSON_CreateObject();
    cJSON_AddStringToObject(call, "method", "answerCallbackQuery");
    cJSON_AddStringToObject(call, "callback_query_id", tap);
    if (notice[0])
        cJSON_AddStringToObject(call, "text", notice);
    return call;
}

/*
 * The pop-up that answers a tap. Returns NULL if the message is to be edited instead: because the
 * text is too long for a notice, or because the board is an old one. Telegram can lose an edit, and
 * never says so.
 */
static cJSON *notice_of(const exchange *exchange) {
    const job *job = &exchange->job;
    hm_buffer text = HM_BUFFER(NOTICE_MAX + 1);
    keyboard_render(exchange, KEYBOARD_NOTICE, reply_plain, &text);
    if (exchange->reply_to.message[0] &&
        ((text.overflowed && !job->rows.is_repeat) || keyboard_can_renew_board(job)))
        return NULL;
    return telegram_tap_call(exchange->reply_to.tap, text.text);
}

/* The chat goes as text, since cJSON prints large numbers with an exponent. */
static cJSON *message_of(const exchange *exchange) {
    bool is_update = is_tap(exchange);
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    keyboard_render(exchange, is_update ? KEYBOARD_UPDATE : KEYBOARD_POST, html_style, &text);
    cJSON *call = cJSON_CreateObject();
    cJSON_AddStringToObject(call, "method", is_update ? "editMessageText" : "sendMessage");
    cJSON_AddStringToObject(call, "chat_id", exchange->reply_to.chat);
    if (is_update)
        cJSON_AddNumberToObject(call, "message_id", strtod(exchange->reply_to.message, NULL));
    else if (exchange->reply_to.thread[0])
        cJSON_AddNumberToObject(call, "message_thread_id", strtod(exchange->reply_to.thread, NULL));
    cJSON_AddStringToObject(call, "text", text.text);
    cJSON_AddStringToObject(call, "parse_mode", "HTML");
    add_keyboard(call, &exchange->job);
    return call;
}

cJSON *telegram_reply_call(const exchange *exchange) {
    if (exchange->job.message.kind == MESSAGE_NEW_KEY || endpoint_keeps_silent(&exchange->job))
        return NULL;
    cJSON *notice = keyboard_answer_to(exchange) == KEYBOARD_NOTICE ? notice_of(exchange) : NULL;
    return notice ? notice : message_of(exchange);
}

/* The menu has each verb that `help` can explain. A command cannot hold a space: "/give_up". */
cJSON *telegram_menu_call(const language *language, const char *code) {
    cJSON *call = cJSON_CreateObject();
    cJSON_AddStringToObject(call, "method", "setMyCommands");
    cJSON_AddStringToObject(call, "language_code", code);
    cJSON *commands = cJSON_AddArrayToObject(call, "commands");
    for (verb verb = 0; commands && verb < VERB_COUNT; verb++) {
        if (!verbs_help(verb))
            continue;
        hm_buffer name = HM_BUFFER(COMMAND_NAME_SIZE);
        for (const char *at = command_names_of(verb); *at && *at != '|'; at++)
            hm_buffer_add_bytes(&name, *at == ' ' ? "_" : at, 1);
        cJSON *entry = json_add_object(commands);
        cJSON_AddStringToObject(entry, "command", name.text);
        cJSON_AddStringToObject(entry, "description", catalogue_text(language, verbs_help(verb)));
    }
    return call;
}

static void respond_with_reply(exchange *exchange) {
    cJSON *call = telegram_reply_call(exchange);
    pass_on_open_tap(exchange, call);
    if (call)
        exchange_respond_json(exchange, call);
    else
        exchange_respond(exchange, MEDIA_TEXT);
}

/* This is called only if the secret is set, and before the link reads its own settings. */
static const char *note_webhook(const service *service, const char *secret) {
    (void)service, (void)secret;
    telegram_webhook.is_on = true;
    return NULL;
}

static const chat_medium telegram = {.has_taps = true, .hears_all = true};

const endpoint telegram_gateway = {.name = "telegram",
                                   .medium = &telegram,
                                   .credential_name = "HANGBOT_TELEGRAM_SECRET",
                                   .is_off_without_credential = true,
                                   .check_settings = note_webhook,
                                   .receive = receive,
                                   .excuses_large_body = is_authentic,
                                   .reply = respond_with_reply};
