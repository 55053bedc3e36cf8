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
static bool has_stem(const char *text) {
    static const char *const stems[] = {"fuck",     "faggot", "asshole",
                                        "arsehole", "bitch",  "bullshit"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strstr(text, stems[i]))
            return true;
    return false;
}

static bool has_listed_word(const blocklist *list, const char *text) {
    size_t shortest = HM_BOARD_MAX;
    for (const char *at = text; *at;) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz" HM_SPARE_CELLS);
        if (is_listed(list, at, at + length))
            return true;
        shortest = length > 0 && length < shortest ? length : shortest;
        at += length > 0 ? length : 1;
    }
    /* A word that is spelt out with spaces or hyphens is still that word. */
    return shortest == 1 && !strchr(text, '\'') && is_listed(list, text, text + strlen(text));
}

bool blocklist_catches(const blocklist *list, const char *text) {
    static const char disguises[] = "013457@$*";
    static const char meant[] = "oieastasu";
    char plain[TEXT_SIZE];
    hm_copy(plain, sizeof plain, text);
    for (char *at = strpbrk(plain, disguises); at; at = strpbrk(at, disguises))
        *at = meant[strchr(disguises, *at) - disguises];
    return has_stem(plain) || has_listed_word(list, text) ||
           (strcmp(plain, text) != 0 && has_listed_word(list, plain));
}

bool blocklist_catches_prose(const blocklist *list, const char *text) {
    hm_buffer folded = HM_BUFFER(TEXT_SIZE);
    language_fold(list->alphabet, text, strlen(text), &folded);
    return blocklist_catches(list, folded.text);
}
