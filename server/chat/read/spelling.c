#include "server/chat/read/spelling.h"
#include "core/solver/analysis.h"
#include "server/chat/boards.h"
#include "server/chat/text.h"

#include <string.h>

/* Shorter words are one slip from too many others, unless two letters have changed places. */
enum { SHORTEST_MENDED = 3, SHORTEST_SLIP = 4 };

typedef struct {
    const grammar *grammar;
    const char *typed;
    word_id found;
    bool is_ambiguous;
} search;

/* Tries the typed word with `removed` letters from `at` on replaced by the `added` ones. */
static void try_change(search *search, size_t at, size_t removed, const char *added) {
    char changed[GRAMMAR_WORD_SIZE + 2];
    memcpy(changed, search->typed, at);
    stpcpy(stpcpy(changed + at, added), search->typed + at + removed);
    word_id word = grammar_find(search->grammar, changed);
    search->is_ambiguous |= word && search->found && word != search->found;
    search->found = word ? word : search->found;
}

/* The word with each run of one letter cut to `most`. */
static word_id find_squeezed(const grammar *grammar, const char *typed, size_t most) {
    char squeezed[GRAMMAR_WORD_SIZE] = "";
    for (size_t kept = 0, run = 0; *typed; typed++) {
        run = kept > 0 && squeezed[kept - 1] == *typed ? run + 1 : 1;
        if (run <= most)
            squeezed[kept++] = *typed;
    }
    return squeezed[1] ? grammar_find(grammar, squeezed) : 0;
}

word_id spelling_find(const chat_world *world, const char *typed) {
    hm_buffer dotless = HM_BUFFER(4);
    language_fold(world->alphabet, "I", 1, &dotless);
    char changed[GRAMMAR_WORD_SIZE] = "";
    for (size_t i = 0; typed[i]; i++)
        changed[i] = typed[i] == dotless.text[0] ? (char)'i' : typed[i];
    return grammar_find(world->grammar, changed);
}

word_id spelling_mend(const chat_world *world, const char *typed) {
    size_t length = strlen(typed);
    hm_position spelt = {.board = hm_board_showing(typed, HM_ANY_LETTER), .guessed = HM_ANY_LETTER};
    search search = {world->grammar, typed, 0, false};
    if (length < SHORTEST_MENDED ||
        hm_dictionary_covers(hm_solver_dictionary(world->solver), &spelt))
        return 0;
    char cut[GRAMMAR_WORD_SIZE];
    hm_copy(cut, sizeof cut, typed);
    for (size_t end = length - 1; end > 1 && cut[end] == cut[end - 1] && !search.found; end--) {
        cut[end] = '\0';
        search.found = grammar_find(world->grammar, cut);
    }
    for (size_t most = 2; most > 0 && !search.found; most--)
        search.found = find_squeezed(world->grammar, typed, most);
    /* In order of how often thumbs do them: two letters swapped, one left out, one wrong or extra.
     */
    for (size_t at = 0, is_found = search.found; !is_found && at + 1 < length; at++)
        try_change(&search, at, 2, (char[]){typed[at + 1], typed[at], '\0'});
    for (size_t removed = 0; removed < 2 && !search.found && length >= SHORTEST_SLIP; removed++) {
        for (size_t at = 1; at + removed <= length; at++) {
            for (const char *letter = world->alphabet->cells; *letter; letter++)
                try_change(&search, at, removed, (char[]){*letter, '\0'});
            if (removed && length > SHORTEST_SLIP)
                try_change(&search, at, removed, "");
        }
    }
    return search.is_ambiguous ? 0 : search.found;
}

bool spelling_fit(const grammar *grammar, const char *text, const hm_board *shape, hm_board *word) {
    hm_buffer shorter = HM_BUFFER(2 * HM_BOARD_MAX + 1);
    size_t places = hm_count_places(text, TEXT_SIZE);
    size_t wanted = hm_count_places(shape->cells, HM_BOARD_MAX);
    for (const char *at = text; *at; at++) {
        char letter = *at;
        for (size_t i = 0; i < GRAMMAR_DIGRAPHS_MAX && grammar->digraphs[i][0] && places > wanted &&
                           letter == *at;
             i++)
            letter = strncmp(at, grammar->digraphs[i], 2) == 0 ? grammar->digraphs[i][2] : letter;
        places -= letter != *at;
        at += letter != *at;
        hm_buffer_add_char(&shorter, letter);
    }
    return (places == wanted || strchr(shape->cells, '&') || strchr(text, '&')) &&
           !shorter.overflowed && board_read_spelt(shorter.text, shape, word);
}
