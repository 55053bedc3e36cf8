#include "server/chat/text.h"
#include "server/content/languages.h"

#include <string.h>

enum { NUMBER_MAX = 999999999 };

/* Copies the text between `start` and `end` without the spaces around it. They may overlap. */
static void copy_trimmed(char *to, const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    memmove(to, start, (size_t)(end - start));
    to[end - start] = '\0';
}

/* What follows a leading "@hangbot", "hangbot:" or any other bot's "@name". Otherwise NULL. */
static const char *after_mention(const char *text) {
    const char *name = text + (text[0] == '@');
    const char *end = name + strspn(name, TEXT_LETTERS "_");
    bool is_bot = end - name >= 3 && strncmp(end - 3, "bot", 3) == 0;
    bool is_ours = name > text ? is_bot || text_after(name, "hangman") == end
                               : is_bot && strncmp(name, "hang", 4) == 0;
    return is_ours && strchr(" ,:", *end) ? end + strspn(end, " ,:") : NULL;
}

/* A line that starts with ">" quotes the bot. A long dash that stands alone is one blank. */
static void copy_own_words(const char *typed, hm_buffer *copy) {
    static const char long_dash[] = "—";
    for (const char *at = typed; *at;) {
        bool starts_word = at == typed || strchr(" \n", at[-1]);
        if (*at == '>' && (at == typed || at[-1] == '\n') && strchr(at, '\n')) {
            at = strchr(at, '\n') + 1;
        } else if (starts_word && strncmp(at, long_dash, strlen(long_dash)) == 0 &&
                   strchr(" \n", at[strlen(long_dash)])) {
            hm_buffer_add_char(copy, '-');
            at += strlen(long_dash);
        } else {
            hm_buffer_add_char(copy, *at++);
        }
    }
}

void text_read(chat_text *text, const hm_alphabet *alphabet, const char *typed) {
    hm_buffer copy = HM_BUFFER(2 * TEXT_SIZE);
    copy_own_words(typed, &copy);
    typed = copy.text;
    hm_buffer folded = hm_buffer_over(text->whole, sizeof text->whole);
    text->own_letters = language_fold(alphabet, typed, strlen(typed), &folded);
    text->is_too_long = folded.overflowed;
    text->is_in_capitals = hm_letters_in(typed) == 0;

    char *end = text->whole;
    for (const char *at = text->whole; *at; at++)
        if (at[0] != '\\' || (at[1] != '_' && at[1] != '*'))
            *end++ = *at;
    *end = '\0';
    text_unwrap(text->whole, text->whole);
    const char *rest = after_mention(text->whole);
    text->has_mention = rest != NULL;
    if (rest)
        text_unwrap(rest, text->whole);
}

bool text_names_bot(const char *text) {
    const char *last = text + strlen(text);
    while (last > text && !hm_is_letter(last[-1]))
        last--;
    while (last > text && hm_is_letter(last[-1]))
        last--;
    return text_after(text, "bot") || text_is_any(last, "bot|hangbot");
}

const char *text_skip_punctuation(const char *text) {
    while (*text && !text_is_alphanumeric(*text))
        text++;
    return text;
}

/* `phrase` ends at its NUL or at a "|". */
const char *text_after(const char *text, const char *phrase) {
    text = text_skip_punctuation(text);
    for (; *phrase && *phrase != '|'; phrase++) {
        if (*phrase == ' ')
            text = text_skip_punctuation(text);
        else if (*text++ != *phrase)
            return NULL;
    }
    return hm_is_letter(*text) ? NULL : text;
}

bool text_is(const char *text, const char *phrase) {
    const char *rest = text_after(text, phrase);
    return rest && *text_skip_punctuation(rest) == '\0';
}

bool text_is_any(const char *text, const char *phrases) {
    for (;; phrases++) {
        if (text_is(text, phrases))
            return true;
        phrases = strchr(phrases, '|');
        if (!phrases)
            return false;
    }
}

void text_unwrap(const char *text, char unwrapped[TEXT_SIZE]) {
    copy_trimmed(unwrapped, text, text + strlen(text));
    /* Folding has made backticks into apostrophes. */
    while (unwrapped[0] == '\'' || unwrapped[0] == '"') {
        const char *closing = strrchr(unwrapped + 1, unwrapped[0]);
        if (!closing || closing[1 + strspn(closing + 1, ".?! ")] != '\0')
            break;
        copy_trimmed(unwrapped, unwrapped + 1, closing);
    }
}

long text_read_number(const char **text) {
    long number = 0;
    for (; text_is_digit(**text); ++*text)
        number = number > NUMBER_MAX / 10 ? NUMBER_MAX : number * 10 + (**text - '0');
    return number;
}
