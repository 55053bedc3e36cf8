/* Psychic's look ahead on short words, where the likeliest letter can spend a life that it needs.
 */
#ifndef CORE_SOLVER_FORESIGHT_H
#define CORE_SOLVER_FORESIGHT_H

#include "core/solver/readings.h"

/* Returns NULL if memory runs out. Release it with free. */
hm_everyday *hm_everyday_new(void);

/* Whether the word is short, and more dictionary words fit it than the few lives that are left. */
bool hm_is_worth_looking_ahead(const hm_part *part, const hm_position *position);

/*
 * The letters that lose least by the end of the game, for a board of one word. They are all of
 * `open` if there is no need to look ahead, or if `favourite` loses nothing.
 */
hm_letters hm_safest_letters(const hm_solver *solver, const hm_slot *slot,
                             const hm_position *position, hm_letters open, char favourite);

#endif
