#include "server/chat/quote.h"
#include "server/limits.h"

#include <string.h>
#include <utf8proc.h>

/* So many digits are taken to be a phone number. */
enum { PHONE_DIGITS = 7 };

/* Leaves out what could break a line, turn text round or end a code span. */
static bool can_show(utf8proc_int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP &&
           character != '`' && character != '\\';
}

static bool has_before(const hm_buffer *kept, const char *words, size_t gap) {
    size_t length = strlen(words);
    return kept->length >= length + gap &&
           strncasecmp(kept->text + kept->length - gap - length, words, length) == 0;
}

/* Programs look for "I win!", "You win!" and "How about X?", so only the bot may say them. */
static bool would_forge(const hm_buffer *kept, utf8proc_int32_t character) {
    return (character == '!' && has_before(kept, "win", 0)) ||
           (character == '?' && has_before(kept, "how about ", 1));
}

static void add_showable(hm_buffer *kept, const char *text, size_t most, const char *unwanted) {
    for (size_t count = 0; *text && count < most;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (size < 0)
            break;
        if (can_show(character) && !would_forge(kept, character) && !strchr(unwanted, *text) &&
            (count > 0 || character != ' ')) {
            hm_buffer_add_bytes(kept, text, (size_t)size);
            count++;
        }
        text += size;
    }
    while (kept->length > 0 && kept->text[kept->length - 1] == ' ')
        kept->text[--kept->length] = '\0';
}

void quote_name(char kept[STORE_NAME_SIZE], const char *name) {
    hm_buffer out = hm_buffer_over(kept, STORE_NAME_SIZE);
    size_t digits = 0;
    for (const char *at = name; *at; at++)
        digits += *at >= '0' && *at <= '9';
    if (digits < PHONE_DIGITS)
        add_showable(&out, name, LIMIT_NAME_CHARACTERS, "!?");
}

bool quote_prose(char *kept, size_t size, const char *text) {
    hm_buffer out = hm_buffer_over(kept, size);
    add_showable(&out, text, size, "");
    return !out.overflowed;
}
