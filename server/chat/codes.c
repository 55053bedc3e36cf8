#include "server/chat/codes.h"
#include "server/chat/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Crockford's base 32, which leaves out the letters that look like digits. */
static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";

void code_write(char code[STORE_CODE_SIZE], uint64_t bits) {
    for (size_t i = 0; i < CODE_LENGTH; i++, bits >>= 5)
        code[i] = alphabet[bits & 31U];
    code[CODE_LENGTH] = '\0';
    if (!strpbrk(code, TEXT_DIGITS) || !hm_letters_in(code))
        code[CODE_LENGTH - 1] = hm_letters_in(code) ? '0' : 'a';
}

bool code_parse(char code[STORE_CODE_SIZE], const char *text, size_t length) {
    hm_buffer small = HM_BUFFER(STORE_CODE_SIZE);
    for (size_t i = 0; i < length && i <= CODE_LENGTH; i++)
        hm_buffer_add_char(&small, (char)tolower((unsigned char)text[i]));
    return length == CODE_LENGTH && strspn(small.text, alphabet) == CODE_LENGTH &&
           hm_copy(code, STORE_CODE_SIZE, small.text);
}

const char *code_end(const char *text) {
    size_t group = strspn(text, TEXT_LETTERS TEXT_DIGITS);
    if (group < 4 || CODE_LENGTH % group != 0)
        return NULL;
    const char *end = text + group;
    for (size_t length = group; length < CODE_LENGTH; length += group, end += group + 1)
        if (!*end || !strchr("- ", *end) || strspn(end + 1, TEXT_LETTERS TEXT_DIGITS) != group)
            return NULL;
    /* With no digit it may as well be a word, and in groups several. */
    size_t span = (size_t)(end - text);
    bool is_mixed = strcspn(text, TEXT_DIGITS) < span && strcspn(text, TEXT_LETTERS) < span;
    return is_mixed || (strspn(text, alphabet) == CODE_LENGTH && strspn(text, TEXT_DIGITS) == 0)
               ? end
               : NULL;
}

bool code_read(char code[STORE_CODE_SIZE], const char *typed, const char *end) {
    hm_buffer read = hm_buffer_over(code, STORE_CODE_SIZE);
    for (const char *at = typed; *(at = text_skip_punctuation(at)) && at < end; at++)
        hm_buffer_add_bytes(&read, *at == 'o' ? "0" : *at == 'i' || *at == 'l' ? "1" : at, 1);
    if (read.length != CODE_LENGTH || !hm_is_utf8(code, read.length))
        hm_buffer_clear(&read);
    return read.length > 0;
}

/* Stored codes have no language in the English alphabet, so none is written for it. */
void code_write_daily(char code[STORE_CODE_SIZE], const chat_world *world, const char *room,
                      int64_t day) {
    hm_buffer text = hm_buffer_over(code, STORE_CODE_SIZE);
    hm_buffer_printf(&text, "-%" PRId64, day);
    if (!hm_alphabet_is_english(world->alphabet))
        hm_buffer_printf(&text, "%s%s",
                         world->language == language_english ? "" : world->language->code,
                         world->alphabet->name);
    if (room[0])
        hm_buffer_printf(&text, "-%" PRIx64, hm_hash(room));
}

int64_t code_day(const char *code) {
    return strtoll(code + 1, NULL, 10);
}
