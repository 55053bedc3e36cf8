#include "server/gateways/telegram_text.h"
#include "server/environment.h"
#include "server/request/fields.h"

#include <pthread.h>
#include <string.h>

enum { TYPED_SIZE = 2 * LIMIT_MESSAGE_BYTES };

static void mark_edge(char edges[TYPED_SIZE], double offset, char mark) {
    if (offset >= 0 && offset < TYPED_SIZE)
        edges[(size_t)offset] = mark;
}

/* Marks the offsets at which italics or bold begin or end. They count UTF-16 units. */
static void mark_edges(char edges[TYPED_SIZE], const cJSON *entities) {
    for (const cJSON *entity = entities ? entities->child : NULL; entity; entity = entity->next) {
        const char *type = fields_text_in(entity, "type");
        if (strcmp(type, "italic") != 0 && strcmp(type, "bold") != 0)
            continue;
        char mark = type[0] == 'i' ? '_' : '*';
        double start = cJSON_GetNumberValue(fields_at(entity, "offset"));
        mark_edge(edges, start, mark);
        mark_edge(edges, start + cJSON_GetNumberValue(fields_at(entity, "length")), mark);
    }
}

/* The sender's app turns "__e__" into an italic "e", and "**e**" into a bold one. */
static void restore_blanks(hm_buffer *typed, const char *text, const cJSON *entities) {
    char edges[TYPED_SIZE] = {0};
    mark_edges(edges, entities);
    for (size_t offset = 0; offset < TYPED_SIZE && !typed->overflowed; text++) {
        unsigned char byte = (unsigned char)*text;
        bool starts_character = (byte & 0xc0U) != 0x80;
        if (starts_character && edges[offset])
            hm_buffer_add_bytes(typed, (char[]){edges[offset], edges[offset]}, 2);
        if (byte == '\0')
            break;
        hm_buffer_add_char(typed, *text);
        offset += byte >= 0xf0 ? 2 : starts_character;
    }
}

static pthread_mutex_t name_lock = PTHREAD_MUTEX_INITIALIZER;
static char learnt_name[TELEGRAM_NAME_SIZE];

void telegram_learn_name(const char *name) {
    pthread_mutex_lock(&name_lock);
    hm_copy(learnt_name, sizeof learnt_name, name);
    pthread_mutex_unlock(&name_lock);
}

/* Unless Telegram or the operator has given the bot's name, any bot's is taken for it. */
static bool is_our_name(const char *name, size_t length) {
    char learnt[TELEGRAM_NAME_SIZE];
    pthread_mutex_lock(&name_lock);
    memcpy(learnt, learnt_name, sizeof learnt);
    pthread_mutex_unlock(&name_lock);
    const char *ours = learnt[0] ? learnt : environment_get("HANGBOT_TELEGRAM_BOT", NULL);
    if (!ours)
        return length >= 3 && strncasecmp(name + length - 3, "bot", 3) == 0;
    ours += ours[0] == '@';
    return strlen(ours) == length && strncasecmp(name, ours, length) == 0;
}

static bool replies_to_us(const exchange *exchange) {
    const char *name = fields_text(exchange, "message.reply_to_message.from.username");
    return cJSON_IsTrue(fields_at(exchange->fields, "message.reply_to_message.from.is_bot")) &&
           (!name || is_our_name(name, strlen(name)));
}

/* In a forum, every message replies to the one that made its topic. */
static bool replies_to_another(const exchange *exchange) {
    const cJSON *original = fields_at(exchange->fields, "message.reply_to_message");
    return original && !fields_at(original, "forum_topic_created") && !replies_to_us(exchange);
}

/* A menu's command cannot hold a space, so "/play_easy" is `play easy`; but "/h_ll_" is a board. */
static void split_menu_command(char *typed) {
    hm_buffer first = HM_BUFFER(16);
    hm_buffer_add_bytes(&first, typed, strcspn(typed, "_"));
    size_t length = strcspn(typed, " \n");
    if (typed[0] != '/' || first.length + 1 >= length || typed[length - 1] == '_' ||
        strstr(typed, "__") ||
        !(command_verb_named(first.text) < VERB_COUNT ||
          text_is_any(first.text, "give|forget|set")))
        return;
    for (char *at = typed; (at = memchr(at, '_', length - (size_t)(at - typed)));)
        *at = ' ';
}

bool telegram_read_text(exchange *exchange, const char *text) {
    hm_buffer typed = HM_BUFFER(TYPED_SIZE);
    restore_blanks(&typed, text, fields_at(exchange->fields, "message.entities"));
    char *mention =
        strchr("/@", text[0]) ? memchr(typed.text, '@', strcspn(typed.text, " \n")) : NULL;
    if (mention) {
        size_t length = strcspn(mention + 1, " \n,:");
        if (!is_our_name(mention + 1, length))
            return false;
        memmove(mention, mention + 1 + length, strlen(mention + length));
    }
    exchange->job.message.is_addressed = mention || replies_to_us(exchange);
    bool is_private = strcmp(fields_optional(exchange, "message.chat.type"), "private") == 0;
    if (!is_private && !mention && text[0] != '/' && replies_to_another(exchange))
        return false;
    split_menu_command(typed.text);
    chat_set_text(&exchange->job.message, typed.text);
    return true;
}
