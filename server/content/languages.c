#include "server/content/languages.h"
#include "core/array.h"
#include "core/embed.h"
#include "core/game/board.h"

#include <stdlib.h>
#include <string.h>

/* The rules for plurals, as a catalogue's Plural-Forms has them. */
static size_t one_or_other(size_t count) {
    return count != 1;
}

__attribute__((unused)) static size_t up_to_one_or_more(size_t count) {
    return count > 1;
}

#define EMBED_CONTENT(code)                                                                        \
    EMBED(code##_grammar, "data/" #code "/grammar.txt");                                           \
    EMBED(code##_remarks, "data/" #code "/responses.tsv");                                         \
    EMBED(code##_blocklist, "data/" #code "/blocklist.txt");                                       \
    EMBED(code##_secrets, "data/" #code "/secrets.tsv");                                           \
    EMBED(code##_topics, "data/" #code "/topics.txt")
#define CONTENT(code)                                                                              \
    code##_grammar, code##_remarks, code##_blocklist, code##_secrets, code##_topics

/* The rows are read twice: to embed each language's files, and then to make the table. */
#define SOURCE_LANGUAGE(code, ...) EMBED_CONTENT(code);
#define LANGUAGE(code, ...)                                                                        \
    EMBED(code##_sentences, "data/" #code "/sentences.mo");                                        \
    EMBED(code##_page, "data/" #code "/page.mo");                                                  \
    EMBED_CONTENT(code);
#include "server/content/languages.def"
#undef SOURCE_LANGUAGE
#undef LANGUAGE

#define SOURCE_LANGUAGE(code, ...) {#code, __VA_ARGS__, NULL, NULL, CONTENT(code)},
#define LANGUAGE(code, ...) {#code, __VA_ARGS__, code##_sentences, code##_page, CONTENT(code)},
static const language languages[] = {
#include "server/content/languages.def"
};
_Static_assert(COUNT_OF(languages) <= LANGUAGES_MAX, "raise LANGUAGES_MAX");

const language *const language_english = languages;

const language *language_at(size_t index) {
    return index < COUNT_OF(languages) ? &languages[index] : NULL;
}

const language *language_named(const char *code) {
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (strcasecmp(languages[i].code, code) == 0)
            return &languages[i];
    return NULL;
}

hm_letters language_fold(const hm_alphabet *alphabet, const char *text, size_t length,
                         hm_buffer *folded) {
    size_t start = folded->length;
    hm_fold_in(alphabet, text, length, folded);
    if (!alphabet || !alphabet->foreign_letters[0])
        return HM_ANY_LETTER;
    hm_letters own = hm_letters_in(folded->text + start);
    for (char *at = folded->text + start; *at; at++)
        *at = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
    return own;
}

char *language_fold_file(const hm_alphabet *alphabet, const char *file) {
    hm_buffer folded = hm_buffer_growing(2 * strlen(file) + 1);
    while (*file) {
        bool is_ascii = !(*file & 0x80);
        size_t length = 1;
        while (file[length] && !(file[length] & 0x80) == is_ascii)
            length++;
        if (is_ascii)
            hm_buffer_add_bytes(&folded, file, length);
        else
            language_fold(alphabet, file, length, &folded);
        file += length;
    }
    char *copy = folded.overflowed ? NULL : strdup(folded.text);
    hm_buffer_free(&folded);
    return copy;
}
