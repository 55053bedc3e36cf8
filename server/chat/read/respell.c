#include "server/chat/read/respell.h"
#include "core/game/board.h"
#include "core/solver/analysis.h"

#include <string.h>

/* Shorter words are one slip from too many others, unless two letters have changed places. */
enum { SHORTEST_SLIP = 4 };

static bool is_listed(const vocabulary *vocabulary, const char *text) {
    lexicon_entries entries = lexicon_find(vocabulary->lexicon, text);
    return entries.first < entries.end || strlen(text) == 1;
}

static bool is_in_dictionary(const vocabulary *vocabulary, const char *text) {
    hm_position spelt = {.board = hm_board_showing(text, HM_ANY_LETTER), .guessed = HM_ANY_LETTER};
    return hm_dictionary_covers(vocabulary->dictionary, &spelt);
}

/* Cuts each run of one letter to `most`, and says whether any was longer. */
static bool squeeze(char *text, size_t most) {
    size_t kept = 0;
    size_t length = 0;
    for (size_t run = 0; text[length]; length++) {
        run = kept > 0 && text[kept - 1] == text[length] ? run + 1 : 1;
        if (run <= most)
            text[kept++] = text[length];
    }
    text[kept] = '\0';
    return kept < length;
}

static bool is_one_slip(const char *typed, const char *meant) {
    bool is_long_enough = strlen(meant) >= SHORTEST_SLIP && strlen(typed) >= SHORTEST_SLIP;
    for (; *typed && *typed == *meant; typed++)
        meant++;
    if (*typed && *meant && typed[0] == meant[1] && typed[1] == meant[0] &&
        strcmp(typed + 2, meant + 2) == 0)
        return true;
    return is_long_enough && ((*typed && strcmp(typed + 1, meant) == 0) ||
                              (*meant && strcmp(typed, meant + 1) == 0) ||
                              (*typed && *meant && strcmp(typed + 1, meant + 1) == 0));
}

/* Of the words one slip away with the same first letter, the longest: "fith" is "fifth". */
static const char *find_meant(const lexicon *lexicon, const char *typed) {
    const char *meant = "";
    lexicon_entries entries = lexicon_starting(lexicon, (char[]){typed[0], '\0'});
    size_t typed_length = strlen(typed);
    size_t shortest = typed_length - 1; /* that is still worth comparing */
    for (const lexicon_entry *entry = entries.first; entry < entries.end; entry++) {
        size_t length = strlen(entry->word);
        if (length >= shortest && length <= typed_length + 1 && is_one_slip(typed, entry->word)) {
            meant = entry->word;
            shortest = length + 1;
        }
    }
    return meant;
}

word_class respell(const vocabulary *vocabulary, char text[LEXICON_WORD_SIZE]) {
    if (is_listed(vocabulary, text))
        return WORD_LISTED;
    if (is_in_dictionary(vocabulary, text))
        return WORD_OTHER;
    bool is_drawn_out = squeeze(text, 2);
    if (is_listed(vocabulary, text))
        return WORD_LISTED;
    char single[LEXICON_WORD_SIZE];
    hm_copy(single, sizeof single, text);
    squeeze(single, 1);
    const char *meant =
        is_listed(vocabulary, single) ? single : find_meant(vocabulary->lexicon, text);
    if (!meant[0])
        return is_drawn_out ? WORD_ODD : WORD_OTHER;
    hm_copy(text, LEXICON_WORD_SIZE, meant);
    return WORD_LISTED;
}
