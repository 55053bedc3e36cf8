/* Fills in the parts of a message that a player wrote. */
#include "server/chat/chat.h"

#include <string.h>
#include <utf8proc.h>

/* So many digits are taken to be a phone number. */
enum { PHONE_DIGITS = 7 };

void chat_set_text(chat_message *message, const char *text) {
    message->is_too_long = !hm_copy(message->text, sizeof message->text, text);
}

/* Leaves out what could break a line, turn text round, end a code span or forge a fixed phrase. */
static bool can_show(utf8proc_int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP &&
           character != '`' && character != '\\' && character != '!' && character != '?';
}

void chat_set_name(chat_message *message, const char *name, const char *id) {
    hm_buffer kept = hm_buffer_over(message->name, sizeof message->name);
    size_t digits = 0;
    for (const char *at = name; *at; at++)
        digits += *at >= '0' && *at <= '9';
    if (digits >= PHONE_DIGITS || strcmp(name, id) == 0)
        return;
    for (size_t count = 0; *name && count < LIMIT_NAME_CHARACTERS;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)name, -1, &character);
        if (size < 0)
            break;
        if (can_show(character) && (count > 0 || character != ' ')) {
            hm_buffer_add_bytes(&kept, name, (size_t)size);
            count++;
        }
        name += size;
    }
}
