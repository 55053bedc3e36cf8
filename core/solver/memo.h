/* What the search has learnt about groups. Different guesses often lead to the same group. */
#ifndef CORE_SOLVER_MEMO_H
#define CORE_SOLVER_MEMO_H

#include "core/solver/group.h"

/* The best play that is known for a group. */
typedef struct {
    hm_loss loss;
    char letter;     /* 0 if nothing is known */
    uint8_t breadth; /* of the widest search so far */
} hm_finding;

/* Start from a zeroed memo. */
typedef struct {
    struct hm_memo_slot *slots;
    size_t capacity;
    size_t count;
} hm_memo;

/* Stands for a group's words and lives, whatever the guesses that led to it. */
uint64_t hm_memo_key(const hm_group *group);
hm_finding hm_memo_get(const hm_memo *memo, uint64_t key);
/* Returns false if memory runs out. */
bool hm_memo_put(hm_memo *memo, uint64_t key, hm_finding finding);
void hm_memo_free(hm_memo *memo);

#endif
