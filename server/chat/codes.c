#include "server/chat/codes.h"
#include "core/hash.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Crockford's base 32, which leaves out the letters that look like digits: 60 bits in all. */
static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
enum { CODE_LENGTH = 12 };

void code_write(char code[STORE_CODE_SIZE], uint64_t bits) {
    for (size_t i = 0; i < CODE_LENGTH; i++, bits >>= 5)
        code[i] = alphabet[bits & 31U];
    code[CODE_LENGTH] = '\0';
}

bool code_read(char code[STORE_CODE_SIZE], const char *typed, const char *end) {
    hm_buffer read = hm_buffer_over(code, STORE_CODE_SIZE);
    for (const char *at = typed; *(at = text_skip_punctuation(at)) && at < end; at++)
        hm_buffer_add_bytes(&read, *at == 'o' ? "0" : *at == 'i' || *at == 'l' ? "1" : at, 1);
    if (read.length != CODE_LENGTH)
        hm_buffer_clear(&read);
    return read.length > 0;
}

void code_find(char code[STORE_CODE_SIZE], const chat_text *text) {
    const char *after_play = text_argument(text_body(text), "play");
    const char *typed = after_play ? after_play : text_body(text);
    /* `play` may be in any language. */
    const char *second_word = after_play ? NULL : strchr(typed, ' ');
    if (second_word && strlen(second_word + 1) == CODE_LENGTH &&
        second_word == typed + strspn(typed, TEXT_LETTERS "/"))
        typed = second_word + 1;
    const char *after_label = text_argument(typed, "code");
    typed = after_label ? after_label : typed;
    const char *end = strstr(typed, " please");
    /* With no `play` before it, a code is one word. */
    if (after_play || (strchr(typed, ' ') == end && !strchr(typed, HM_BLANK)))
        code_read(code, typed, end ? end : strchr(typed, '\0'));
}

bool code_is_unknown(const step *step) {
    const char *last_word = strrchr(step->text.whole, ' ');
    last_word = last_word ? last_word : step->text.whole;
    return step->rows->code[0] && !step->rows->has_challenge && strlen(last_word) >= CODE_LENGTH &&
           strpbrk(last_word, "0123456789") && hm_letters_in(last_word);
}

void code_write_daily(char code[STORE_CODE_SIZE], const step *step) {
    const char *room = step->message->room;
    hm_buffer text = hm_buffer_over(code, STORE_CODE_SIZE);
    hm_buffer_printf(&text, "-%" PRId64, step->rows->now / LIMIT_DAY_SECONDS);
    if (!hm_alphabet_is_english(step->alphabet))
        hm_buffer_printf(&text, "%s%s", step_stored_language(step), step->alphabet->name);
    if (room[0])
        hm_buffer_printf(&text, "-%" PRIx64, hm_hash(room));
}

int64_t code_day(const char *code) {
    return strtoll(code + 1, NULL, 10);
}
