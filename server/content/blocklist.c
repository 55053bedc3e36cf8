#include "server/content/blocklist.h"
#include "core/array.h"
#include "core/embed.h"
#include "core/hangman.h"

#include <string.h>

EMBED(blocked_words, "data/blocklist.txt");

enum { TEXT_SIZE = 512 };

/* The file opens with a comment, so every word stands between two line ends. */
static bool is_listed(const char *start, const char *end) {
    hm_buffer line = HM_BUFFER(HM_BOARD_MAX + 3);
    hm_buffer_add_char(&line, '\n');
    for (; start < end; start++)
        if (hm_is_letter(*start))
            hm_buffer_add_char(&line, *start);
    hm_buffer_add_char(&line, '\n');
    return line.length > 2 &&
           memmem(blocked_words, EMBEDDED_SIZE(blocked_words), line.text, line.length);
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

static bool has_listed_word(const char *text) {
    size_t shortest = HM_BOARD_MAX;
    for (const char *at = text; *at;) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz");
        if (is_listed(at, at + length))
            return true;
        shortest = length > 0 && length < shortest ? length : shortest;
        at += length > 0 ? length : 1;
    }
    /* A word that is spelt out with spaces or hyphens is still that word. */
    return shortest == 1 && !strchr(text, '\'') && is_listed(text, text + strlen(text));
}

bool blocklist_catches(const char *text) {
    static const char disguises[] = "013457@$*";
    static const char meant[] = "oieastasu";
    char plain[TEXT_SIZE];
    hm_copy(plain, sizeof plain, text);
    for (char *at = strpbrk(plain, disguises); at; at = strpbrk(at, disguises))
        *at = meant[strchr(disguises, *at) - disguises];
    return has_stem(plain) || has_listed_word(text) ||
           (strcmp(plain, text) != 0 && has_listed_word(plain));
}

bool blocklist_catches_prose(const char *text) {
    hm_buffer folded = HM_BUFFER(TEXT_SIZE);
    hm_fold(text, strlen(text), &folded);
    return blocklist_catches(folded.text);
}
