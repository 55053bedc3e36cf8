/* Plans: the expert takes each step of one that is accepted, and still plays by the rules. */
#include "core/solver/plan.h"
#include "core/solver/analysis.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

/* Reads a line without the parser's help. */
static void check_step(const hm_solver *solver, const char *line, int lives) {
    hm_position position = {0};
    char missed[HM_BOARD_MAX + 1];
    char letter = 0;
    assert(sscanf(line, "%80[^ ] %80[^ ] %c", position.board.cells, missed, &letter) == 3);
    position.guessed = hm_letters_in(position.board.cells) | hm_letters_in(missed);
    position.lives = lives - hm_letters_count(hm_letters_in(missed));
    assert(position.lives > 0 && (hm_letter(letter) & ~position.guessed));
    size_t length =
        hm_dictionary_open_word(hm_solver_dictionary(solver), &position.board, &(size_t){0});
    if (length == strlen(position.board.cells))
        assert(hm_strategy_named("expert")->guess(solver, &position).letter == letter);
}

static void check_games(const hm_solver *solver, int lives) {
    const hm_dictionary *dictionary = hm_solver_dictionary(solver);
    for (size_t i = 0; i < hm_dictionary_size(dictionary); i++) {
        const char *word = hm_dictionary_words(dictionary)[i];
        hm_outcome outcome = hm_play(solver, hm_strategy_named("expert"), lives, word);
        hm_letters asked = hm_letters_in(outcome.guesses);
        assert((size_t)hm_letters_count(asked) == strlen(outcome.guesses));
        assert(!(asked & ~HM_ALL_LETTERS) && outcome.won == !(hm_letters_in(word) & ~asked));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { HEADER_LINES = 4 };
    hm_plan *plan = NULL;
    if (hm_plan_parse(&plan, NULL, (const char *)data, size) != HM_OK)
        return 0;
    hm_solver *solver = fuzz_bot()->solvers->solver;
    int lives = plan->lives;
    plan->fingerprint = hm_plan_fingerprint(hm_solver_dictionary(solver));
    assert(hm_solver_adopt(solver, plan));
    char *text = strndup((const char *)data, size);
    char *rest = text;
    for (size_t line = 0; *rest; line++) {
        const char *step = strsep(&rest, "\n");
        if (line >= HEADER_LINES)
            check_step(solver, step, lives);
    }
    free(text);
    check_games(solver, lives);
    return 0;
}
