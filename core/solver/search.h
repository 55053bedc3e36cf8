/* The search for the letter that loses least. */
#ifndef CORE_SOLVER_SEARCH_H
#define CORE_SOLVER_SEARCH_H

#include "core/solver/memo.h"

typedef struct {
    hm_pool pool;
    hm_memo memo;
    int breadth;       /* how many letters to search at each position */
    uint64_t deadline; /* once the pool's work reaches this, nothing new is searched */
    bool is_out_of_memory;
} hm_search;

bool hm_search_has_time(const hm_search *search);
/* The least loss that the search can find. It is never more than greedy's. */
hm_loss hm_search_loss(hm_search *search, const hm_group *group);
/* The same, when `letter` is guessed first. It stops summing once it reaches `limit`. */
hm_loss hm_search_loss_after(hm_search *search, const hm_group *group, char letter, hm_loss limit);
/* The letter that gives the least loss found so far. It does no search. */
char hm_search_best_letter(const hm_search *search, const hm_group *group);

#endif
