/* A plan: the positions at which the expert departs from greedy. */
#ifndef CORE_SOLVER_PLAN_H
#define CORE_SOLVER_PLAN_H

#include "core/hangman.h"

typedef struct {
    hm_board board; /* of one word */
    char letter;
    hm_letters missed;
} hm_plan_step;

struct hm_plan {
    uint64_t fingerprint; /* of the dictionary that it is for */
    int lives;
    hm_plan_step *steps; /* in the order of hm_plan_compare_steps, once finished */
    size_t count;
    size_t capacity;
};

uint64_t hm_plan_fingerprint(const hm_dictionary *dictionary);
/* Returns false if memory runs out. */
bool hm_plan_add(hm_plan *plan, const hm_plan_step *step);
/* Ends the making of a plan: unless the status is HM_OK, frees it and leaves NULL. */
hm_status hm_plan_keep_if_ok(hm_plan **plan, hm_status status);
/* Orders steps by their positions, for qsort. */
int hm_plan_compare_steps(const void *one, const void *other);
/* The letter to guess, or 0 if the plan leaves the position to greedy. */
char hm_plan_letter(const hm_plan *plan, const hm_board *board, hm_letters missed);

#endif
