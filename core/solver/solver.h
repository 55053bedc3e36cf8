/* What the strategies share. */
#ifndef CORE_SOLVER_SOLVER_H
#define CORE_SOLVER_SOLVER_H

#include "core/solver/spelling.h"

struct hm_solver {
    const hm_dictionary *dictionary;
    hm_spelling *spelling;       /* NULL only in the copy that hm_solver_reason makes */
    size_t holders[HM_ALPHABET]; /* of each letter, in the whole dictionary */
    hm_plan *plan;               /* NULL until the expert is prepared */
};

hm_guess hm_classic_guess(const hm_solver *solver, const hm_position *position);
hm_guess hm_greedy_guess(const hm_solver *solver, const hm_position *position);
hm_guess hm_expert_guess(const hm_solver *solver, const hm_position *position);

#endif
