#include "server/content/blocklist.h"
#include "core/array.h"
#include "core/game/board.h"

#include <string.h>

enum { TEXT_SIZE = 512 };

blocklist blocklist_of(const language *language, const hm_alphabet *alphabet) {
    return (blocklist){alphabet, language_fold_file(alphabet, language->blocklist)};
}

/* The file opens with a comment, so every word stands between two line ends. */
static bool is_listed(const blocklist *list, const char *start, const char *end) {
    hm_buffer line = HM_BUFFER(HM_BOARD_MAX + 3);
    hm_buffer_add_char(&line, '\n');
    for (; start < end; start++)
        if (hm_is_letter(*start))
            hm_buffer_add_char(&line, *start);
    hm_buffer_add_char(&line, '\n');
    return line.length > 2 && strstr(list->words, line.text);
}

/* These are in no innocent word, so they are caught even when run together with others. */
static bool find_stem(const char *text, hm_buffer *found) {
    static const char *const stems[] = {"fuck",     "faggot", "asshole",
                                        "arsehole", "bitch",  "bullshit"};
    for (size_t i = 0; i < COUNT_OF(stems) && !found->length; i++)
        if (strstr(text, stems[i]))
            hm_buffer_add(found, stems[i]);
    return found->length > 0;
}

/* Whether the word at `at` is part of one of the file's innocent phrases, such as "+blue tit". */
static bool is_innocent(const blocklist *list, const char *text, const char *at) {
    for (const char *phrase = list->words; (phrase = strstr(phrase, "\n+"));) {
        phrase += 2;
        size_t length = strcspn(phrase, "\n");
        for (size_t before = 0; before < length && before <= (size_t)(at - text); before++) {
            const char *start = at - before;
            if (strncmp(start, phrase, length) == 0 &&
                (start == text || !hm_is_letter(start[-1])) &&
                !hm_is_letter(start[length + (start[length] == 's')]))
                return true;
        }
    }
    return false;
}

static bool find_listed(const blocklist *list, const char *text, hm_buffer *found) {
    size_t shortest = HM_BOARD_MAX;
    for (const char *at = text; *at;) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz" HM_SPARE_CELLS);
        if (is_listed(list, at, at + length) && !is_innocent(list, text, at)) {
            hm_buffer_add_bytes(found, at, length);
            return true;
        }
        shortest = length > 0 && length < shortest ? length : shortest;
        at += length > 0 ? length : 1;
    }
    /* A word that is spelt out with spaces or hyphens is still that word. */
    if (shortest == 1 && !strchr(text, '\'') && is_listed(list, text, text + strlen(text)))
        hm_buffer_add(found, text);
    return found->length > 0;
}

static bool find(const blocklist *list, const char *text, hm_buffer *found) {
    static const char disguises[] = "013457@$*";
    static const char meant[] = "oieastasu";
    char plain[TEXT_SIZE];
    hm_copy(plain, sizeof plain, text);
    for (char *at = strpbrk(plain, disguises); at; at = strpbrk(at, disguises))
        *at = meant[strchr(disguises, *at) - disguises];
    return find_stem(plain, found) || find_listed(list, text, found) ||
           (strcmp(plain, text) != 0 && find_listed(list, plain, found));
}

bool blocklist_catches(const blocklist *list, const char *text) {
    hm_buffer found = HM_BUFFER(HM_BOARD_MAX + 1);
    return find(list, text, &found);
}

bool blocklist_names(const blocklist *list, const char *text, hm_buffer *word) {
    hm_buffer folded = HM_BUFFER(TEXT_SIZE);
    hm_buffer found = HM_BUFFER(HM_BOARD_MAX + 1);
    language_fold(list->alphabet, text, strlen(text), &folded);
    bool is_caught = find(list, folded.text, &found);
    hm_unfold(list->alphabet, found.text, word);
    return is_caught;
}

bool blocklist_catches_prose(const blocklist *list, const char *text) {
    hm_buffer word = HM_BUFFER(TEXT_SIZE);
    return blocklist_names(list, text, &word);
}
