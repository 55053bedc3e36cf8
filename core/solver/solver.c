#include "core/solver/solver.h"
#include "core/array.h"
#include "core/sentence.h"
#include "core/solver/foresight.h"

#include <stdlib.h>
#include <string.h>

/* From the weakest to the strongest. */
static const hm_strategy strategies[] = {
    {
        .name = N_("classic"),
        .summary = N_("the most frequent letter in the words that match the hits"),
        .guess = hm_classic_guess,
        .falls_back_on_readings = true,
    },
    {
        .name = N_("greedy"),
        .summary = N_("the letter that is in the most words that still fit"),
        .guess = hm_greedy_guess,
    },
    {
        .name = N_("expert"),
        .summary = N_("the letter that loses the fewest words in the end"),
        .guess = hm_expert_guess,
        .needs_plan = true,
    },
    {
        .name = N_("psychic"),
        .summary = N_("the likeliest letter in the words and phrases that people pick"),
        .guess = hm_psychic_guess,
        .weighs_readings = true,
        .allows_unknown_words = true,
        .needs_english = true,
        .is_slow = true,
        .is_recommended = true,
    },
};

size_t hm_strategy_count(void) {
    return COUNT_OF(strategies);
}

const hm_strategy *hm_strategy_at(size_t index) {
    return &strategies[index];
}

const hm_strategy *hm_strategy_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(strategies); i++)
        if (strcmp(strategies[i].name, name) == 0)
            return &strategies[i];
    return NULL;
}

hm_solver *hm_solver_new(const hm_dictionary *dictionary) {
    hm_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return NULL;
    solver->dictionary = dictionary;
    for (size_t i = 0; i < dictionary->count; i++)
        for (hm_letters left = dictionary->letters[i]; left; left &= left - 1)
            solver->holders[__builtin_ctz(left)]++;
    solver->spelling = hm_spelling_new(dictionary);
    solver->openings = hm_openings_new();
    solver->english = calloc(1, sizeof *solver->english);
    solver->everyday = hm_everyday_new();
    if (solver->spelling && solver->openings && solver->everyday && solver->english)
        return solver;
    hm_solver_free(solver);
    return NULL;
}

void hm_solver_free(hm_solver *solver) {
    if (!solver)
        return;
    hm_spelling_free(solver->spelling);
    hm_plan_free(solver->plan);
    free(solver->openings);
    free(solver->everyday);
    free(solver->english);
    free(solver);
}

hm_solver hm_solver_for_letters(const hm_solver *solver) {
    hm_solver copy = *solver;
    copy.skips_naming = true;
    return copy;
}

const hm_dictionary *hm_solver_dictionary(const hm_solver *solver) {
    return solver->dictionary;
}
