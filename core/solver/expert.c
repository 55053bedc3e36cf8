/* Plays to win rather than to hit: follows the plan where it has a step, and greedy elsewhere. */
#include "core/array.h"
#include "core/buffer.h"
#include "core/embed.h"
#include "core/solver/plan.h"
#include "core/solver/solver.h"

#include <string.h>

EMBED(english_plan, "data/solver/plan.txt");
/* These are just what the quick search makes of Debian's lists, so they only save its time. */
EMBED(german_plan, "data/solver/plan-de.txt");
EMBED(spanish_plan, "data/solver/plan-es.txt");
EMBED(french_plan, "data/solver/plan-fr.txt");

static const char *const shipped_plans[] = {english_plan, german_plan, spanish_plan, french_plan};

enum { QUICK_BREADTH = 3, QUICK_EFFORT = 1700, QUICK_WORK_MAX = 500 * 1000 * 1000 };

hm_plan_options hm_plan_quick_options(const hm_dictionary *dictionary, int lives) {
    /* A huge list gets less work for each word, so that it does not hold up a server. */
    size_t affordable = 1 + QUICK_WORK_MAX / (dictionary->count + 1);
    return (hm_plan_options){.lives = lives,
                             .breadth = QUICK_BREADTH,
                             .effort =
                                 affordable < QUICK_EFFORT ? (uint32_t)affordable : QUICK_EFFORT};
}

static void follow(hm_solver *solver, hm_plan *plan) {
    hm_plan_free(solver->plan);
    solver->plan = plan;
    hm_openings_forget(solver->openings);
}

bool hm_solver_adopt(hm_solver *solver, hm_plan *plan) {
    bool is_suited = plan->fingerprint == hm_plan_fingerprint(solver->dictionary);
    if (is_suited)
        follow(solver, plan);
    else
        hm_plan_free(plan);
    return is_suited;
}

hm_status hm_solver_prepare(hm_solver *solver, int lives, const hm_progress *progress) {
    const hm_dictionary *dictionary = solver->dictionary;
    uint64_t fingerprint = hm_plan_fingerprint(dictionary);
    hm_plan *plan = NULL;
    hm_status status = HM_BAD_PLAN;
    for (size_t i = 0; i < COUNT_OF(shipped_plans) && status == HM_BAD_PLAN; i++) {
        const char *text = shipped_plans[i];
        if (hm_plan_is_for(text, fingerprint, lives))
            status = hm_plan_parse(&plan, dictionary->alphabet, text, strlen(text));
    }
    /* A malformed plan is passed over, so that the program that rewrites it can still run. */
    if (status == HM_BAD_PLAN) {
        hm_plan_options options = hm_plan_quick_options(dictionary, lives);
        status = hm_plan_search(&plan, dictionary, &options, progress);
    }
    if (status == HM_OK)
        follow(solver, plan);
    return status;
}

/* Gives the board of the one word that is unfinished. Returns false if there are several. */
static bool find_open_word(const hm_solver *solver, const hm_board *board, hm_board *word) {
    size_t start = 0;
    size_t length = hm_dictionary_open_word(solver->dictionary, board, &start);
    hm_copy(word->cells, length + 1, board->cells + start);
    return length > 0;
}

/*
 * The last open word of a phrase is played as if it stood alone, unless a letter has hit only the
 * other words. It then has lives to spare, and the plan would give up words that can be won.
 */
static char planned_letter(const hm_solver *solver, const hm_position *position) {
    const hm_plan *plan = solver->plan;
    hm_letters missed = hm_position_missed(position);
    hm_board word;
    bool is_planned = plan && position->lives + hm_letters_count(missed) == plan->lives &&
                      find_open_word(solver, &position->board, &word) &&
                      hm_letters_in(word.cells) == hm_letters_in(position->board.cells);
    return is_planned ? hm_plan_letter(plan, &word, missed) : '\0';
}

/*
 * The letters that are in every fitting word all get asked, so their order costs the dictionary's
 * words nothing. The commonest goes first: it is the likeliest to be in a word that is not known.
 * In a phrase such a letter must be sure of every open word, which few are.
 */
static char commonest_sure_letter(const hm_solver *solver, const hm_guess *greedy) {
    int best = hm_letter_index(greedy->letter);
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        if (greedy->counts[letter] == greedy->words &&
            solver->holders[letter] > solver->holders[best])
            best = letter;
    return hm_letter_at(best);
}

hm_guess hm_expert_guess(const hm_solver *solver, const hm_position *position) {
    hm_guess guess = hm_greedy_guess(solver, position);
    char letter = planned_letter(solver, position);
    if (letter && letter != guess.letter) {
        guess.letter = letter;
        guess.reason = HM_BY_PLAN;
    } else if (guess.reason == HM_MOST_LIKELY && guess.words > 0) {
        guess.letter = commonest_sure_letter(solver, &guess);
    }
    return guess;
}
