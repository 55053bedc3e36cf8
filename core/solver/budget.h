/* A budget of work, with which a server bounds the time that one message can take. */
#ifndef CORE_SOLVER_BUDGET_H
#define CORE_SOLVER_BUDGET_H

#include "core/hangman.h"

/*
 * The most work that a guess at the position takes, counted alike on every machine. Looking up a
 * word of the board is 1. Going by spelling is up to 5 for each cell, so the worst board is 401.
 * For a guess by reading it is an estimate, and more while few letters have been guessed.
 */
size_t hm_solver_work(const hm_solver *solver, const hm_strategy *strategy,
                      const hm_position *position);
/* Takes that work from `work_left`, which may be NULL. Returns false if too little is left. */
bool hm_solver_pay(const hm_solver *solver, const hm_strategy *strategy,
                   const hm_position *position, size_t *work_left);

/*
 * Plays as hm_play does, and takes the hm_solver_work of each guess from `work_left`. Returns
 * false, with no outcome, at a guess for which too little is left. NULL sets no limit. To save
 * work, a game within a limit may have no `named_at`.
 */
bool hm_play_within(const hm_solver *solver, const hm_strategy *strategy, int lives,
                    const char *word, size_t *work_left, hm_outcome *outcome);

#endif
