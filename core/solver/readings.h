/* The words that each word of a board may be, and how likely each is, given all the others. */
#ifndef CORE_SOLVER_READINGS_H
#define CORE_SOLVER_READINGS_H

#include "core/solver/solver.h"

/* These bound the work for any board. The likeliest words are taken first. */
enum { HM_READINGS_MAX = 4096, HM_PART_READINGS_MAX = 1024 };

#define HM_UNLISTED UINT32_MAX

typedef struct {
    const char *text; /* as long as the part, and not terminated; NULL stands for unknown words */
    uint32_t number;  /* in hm_english, or HM_UNLISTED */
    float prior;
    float chance;
} hm_candidate_word;

typedef struct {
    hm_part part;
    hm_candidate_word *words; /* the last stands for unknown words */
    size_t count;
} hm_slot;

typedef struct {
    hm_slot slots[HM_PARTS_MAX];
    size_t count;
    hm_candidate_word words[HM_READINGS_MAX];
} hm_readings;

/*
 * Finds the words that fit, with their priors. They point into the position and the solver. The
 * search for a lone word stops early once none can reach the `wanted_chance`, which may be 0.
 */
void hm_readings_gather(hm_readings *readings, const hm_solver *solver, const hm_position *position,
                        double wanted_chance);
/* Sets the chances, which sum to 1 in each slot. */
void hm_readings_weigh(hm_readings *readings, const hm_english *english);

#endif
