/* What the strategies share. */
#ifndef CORE_SOLVER_SOLVER_H
#define CORE_SOLVER_SOLVER_H

#include "core/solver/analysis.h"
#include "core/solver/budget.h"
#include "core/solver/english.h"
#include "core/solver/plan.h"
#include "core/solver/spelling.h"

typedef struct hm_openings hm_openings;
typedef struct hm_everyday hm_everyday;
typedef struct hm_shortlist hm_shortlist;

/* Returns NULL if memory runs out. Release it with free. */
hm_openings *hm_openings_new(void);
void hm_openings_forget(hm_openings *openings);

struct hm_solver {
    const hm_dictionary *dictionary;
    hm_spelling *spelling;            /* NULL only in the copy that hm_solver_reason makes */
    uint32_t holders[HM_LETTERS_MAX]; /* how many dictionary words hold each letter */
    hm_plan *plan;                    /* NULL until the expert is prepared */
    hm_openings *openings;
    hm_everyday *everyday;
    hm_english *english; /* empty until it is learnt */
    hm_vocabulary vocabulary;
    bool skips_naming;             /* only in a copy from hm_solver_for_letters */
    const hm_shortlist *shortlist; /* only in a copy that plays on from the shortlist's position */
};

/*
 * The words of English that may fit a board of one word, so that readings of this position and of
 * those that follow from it need search no others. It is drawn from the solver's own shortlist, if
 * any. Returns NULL for any other board, or if memory runs out. Release it with free.
 */
hm_shortlist *hm_shortlist_new(const hm_solver *solver, const hm_position *position);

/* A copy whose guesses have the same letters, but do no extra work for their `word`. */
hm_solver hm_solver_for_letters(const hm_solver *solver);
/* The `word` of a guess by reading, without the work of choosing its letter. */
hm_board hm_psychic_word(const hm_solver *solver, const hm_position *position);
/* The `word` of a guess that is not by reading: psychic's, unless too many words fit. */
hm_board hm_solver_word(const hm_solver *solver, const hm_position *position);

/* The letter of the strategy's guess. Early in a game it may come from the cache in openings.c. */
char hm_solver_letter(const hm_solver *solver, const hm_strategy *strategy,
                      const hm_position *position);

hm_guess hm_classic_guess(const hm_solver *solver, const hm_position *position);
hm_guess hm_greedy_guess(const hm_solver *solver, const hm_position *position);
hm_guess hm_expert_guess(const hm_solver *solver, const hm_position *position);
hm_guess hm_psychic_guess(const hm_solver *solver, const hm_position *position);

#endif
