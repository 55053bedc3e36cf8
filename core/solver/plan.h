/* A plan: the positions at which the expert departs from greedy. */
#ifndef CORE_SOLVER_PLAN_H
#define CORE_SOLVER_PLAN_H

#include "core/hangman.h"

/* Where a better letter than the likeliest is known, for one dictionary and number of lives. */
typedef struct hm_plan hm_plan;

typedef struct {
    int lives;               /* from 1 to HM_ALPHABET */
    int breadth;             /* letters searched at each position; HM_ALPHABET finds the optimum */
    const hm_list *everyday; /* words to save before all others, or NULL */
    uint32_t effort;         /* the work allowed for each word of the dictionary; 0 for no limit */
} hm_plan_options;

/*
 * Searches for the fewest words lost, and then for the fewest misses. The plan never loses more
 * than `greedy`, everyday words counting first. On failure it is NULL. `progress` may be NULL.
 */
hm_status hm_plan_search(hm_plan **plan, const hm_dictionary *dictionary,
                         const hm_plan_options *options, const hm_progress *progress);
/* The search for when no shipped plan applies. It takes a few seconds for 100,000 words. */
hm_plan_options hm_plan_quick_options(const hm_dictionary *dictionary, int lives);
/* Adds a plan to `text`, in the form that docs/data.md describes. */
void hm_plan_write(const hm_plan *plan, hm_buffer *text);
/* Reads what hm_plan_write writes, and nothing else. On failure the plan is NULL. */
hm_status hm_plan_parse(hm_plan **plan, const hm_alphabet *alphabet, const char *bytes,
                        size_t length);
/* Whether a written plan's header names this dictionary and these lives. */
bool hm_plan_is_for(const char *text, uint64_t fingerprint, int lives);
/* Releases the plan, which may be NULL. */
void hm_plan_free(hm_plan *plan);

/* Takes over the plan for `expert`. If it is for another dictionary, frees it and returns false. */
bool hm_solver_adopt(hm_solver *solver, hm_plan *plan);

/* ---- Inside a plan ----------------------------------------------------------------------------
 */

typedef struct {
    hm_board board; /* of one word */
    char letter;
    hm_letters missed;
} hm_plan_step;

struct hm_plan {
    uint64_t fingerprint; /* of the dictionary that it is for */
    const hm_alphabet *alphabet;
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
