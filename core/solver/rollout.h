/*
 * Judges a letter by what happens if it is guessed and greedy plays the rest.
 *
 * Callers only ask whether a letter beats some `limit`, so these stop counting when they reach it.
 * A result below the limit is exact.
 */
#ifndef CORE_SOLVER_ROLLOUT_H
#define CORE_SOLVER_ROLLOUT_H

#include "core/solver/group.h"

/* Whether the group's loss is known without playing it out. If so, this sets `loss`. */
bool hm_loss_is_known(const hm_group *group, hm_loss *loss);

hm_loss hm_rollout_loss(hm_pool *pool, const hm_group *group, char letter, hm_loss limit);
/* The wrong guesses, summed over the group's words. */
uint64_t hm_rollout_misses(hm_pool *pool, const hm_group *group, char letter, uint64_t limit);

#endif
