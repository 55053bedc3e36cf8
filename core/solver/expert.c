/* Plays to win rather than to hit: follows the plan where it has a step, and greedy elsewhere. */
#include "core/buffer.h"
#include "core/embed.h"
#include "core/solver/plan.h"
#include "core/solver/solver.h"

EMBED(shipped_plan, "data/solver/plan.txt");

/* The search for when the shipped plan does not apply. It takes a few seconds for 100,000 words. */
enum { QUICK_BREADTH = 3, QUICK_EFFORT = 1700, QUICK_WORK_MAX = 500 * 1000 * 1000 };

/* The work allowed for each word. A huge list gets less, so that it does not hold up a server. */
static uint32_t quick_effort(const hm_dictionary *dictionary) {
    size_t affordable = 1 + QUICK_WORK_MAX / (dictionary->count + 1);
    return affordable < QUICK_EFFORT ? (uint32_t)affordable : QUICK_EFFORT;
}

bool hm_solver_adopt(hm_solver *solver, hm_plan *plan) {
    bool is_suited = plan->fingerprint == hm_plan_fingerprint(solver->dictionary);
    hm_plan_free(is_suited ? solver->plan : plan);
    if (is_suited) {
        solver->plan = plan;
        hm_openings_forget(solver->openings);
    }
    return is_suited;
}

hm_status hm_solver_prepare(hm_solver *solver, int lives, const hm_progress *progress) {
    hm_plan *plan = NULL;
    /* A malformed plan is passed over, so that the program that rewrites it can still run. */
    if (hm_plan_parse(&plan, shipped_plan, EMBEDDED_SIZE(shipped_plan)) == HM_NO_MEMORY)
        return HM_NO_MEMORY;
    if (!plan || plan->lives != lives)
        hm_plan_free(plan);
    else if (hm_solver_adopt(solver, plan))
        return HM_OK;

    hm_plan_options options = {
        .lives = lives, .breadth = QUICK_BREADTH, .effort = quick_effort(solver->dictionary)};
    hm_status status = hm_plan_search(&plan, solver->dictionary, &options, progress);
    if (status == HM_OK)
        hm_solver_adopt(solver, plan);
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
