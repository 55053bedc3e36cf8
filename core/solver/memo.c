/* A hash table with linear probing, never more than half full. */
#include "core/solver/memo.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

typedef struct hm_memo_slot {
    uint64_t key;
    hm_finding finding;
} slot;

uint64_t hm_memo_key(const hm_group *group) {
    uint64_t key = (uint64_t)group->lives;
    for (size_t i = 0; i < group->count; i++)
        key += group->words[i]->key;
    return key;
}

/* The slot that holds the key, or the empty one where it belongs. */
static slot *find(const hm_memo *memo, uint64_t key) {
    size_t mask = memo->capacity - 1;
    size_t at = (size_t)key & mask;
    while (memo->slots[at].finding.letter && memo->slots[at].key != key)
        at = (at + 1) & mask;
    return &memo->slots[at];
}

static bool grow(hm_memo *memo) {
    hm_memo grown = *memo;
    grown.capacity = memo->capacity ? 2 * memo->capacity : FIRST_CAPACITY;
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < memo->capacity; i++)
        if (memo->slots[i].finding.letter)
            *find(&grown, memo->slots[i].key) = memo->slots[i];
    free(memo->slots);
    *memo = grown;
    return true;
}

hm_finding hm_memo_get(const hm_memo *memo, uint64_t key) {
    return memo->slots ? find(memo, key)->finding : (hm_finding){0};
}

bool hm_memo_put(hm_memo *memo, uint64_t key, hm_finding finding) {
    if (2 * memo->count >= memo->capacity && !grow(memo))
        return false;
    slot *place = find(memo, key);
    memo->count += !place->finding.letter;
    *place = (slot){key, finding};
    return true;
}

void hm_memo_free(hm_memo *memo) {
    free(memo->slots);
}
