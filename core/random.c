#include "core/hangman.h"

#include <assert.h>

/* SplitMix64. */
uint64_t hm_random_next(hm_random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

size_t hm_random_below(hm_random *random, size_t bound) {
    assert(bound > 0);
    /* Draws from the last, partial run of `bound` values would favour small numbers. */
    uint64_t whole_runs = UINT64_MAX - UINT64_MAX % bound;
    uint64_t draw = hm_random_next(random);
    while (draw >= whole_runs)
        draw = hm_random_next(random);
    return (size_t)(draw % bound);
}
