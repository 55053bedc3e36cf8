/*
 * A cache of the letters chosen early in a game. Nearly every game begins at one of a few thousand
 * positions, and those are the slowest to solve, since most of the dictionary still fits.
 *
 * A slot holds a position's hash and its letter in one atomic word, so threads can share the table
 * with no lock. A strategy is a pure function, so the cache changes no result.
 */
#include "core/hash.h"
#include "core/solver/solver.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A position is early if it has few guesses, or few letters shown. */
enum { SLOTS = 1 << 15, GUESSES_MAX = 4, SHOWN_MAX = 2, LETTER_MASK = 0xff };

struct hm_openings {
    _Atomic uint64_t slots[SLOTS];
};

hm_openings *hm_openings_new(void) {
    return calloc(1, sizeof(hm_openings));
}

void hm_openings_forget(hm_openings *openings) {
    for (size_t i = 0; i < SLOTS; i++)
        atomic_store_explicit(&openings->slots[i], 0, memory_order_relaxed);
}

static uint64_t hash_of(const hm_strategy *strategy, const hm_position *position) {
    uint64_t rest = (uint64_t)position->guessed << 32 | (uint32_t)position->lives;
    hm_random mixer = {hm_hash(position->board.cells) ^ (uintptr_t)strategy->guess};
    mixer.state = hm_random_next(&mixer) ^ rest;
    return hm_random_next(&mixer);
}

char hm_solver_letter(const hm_solver *solver, const hm_strategy *strategy,
                      const hm_position *position) {
    hm_solver brief = hm_solver_for_letters(solver);
    if (hm_letters_count(position->guessed) > GUESSES_MAX &&
        hm_letters_count(hm_letters_in(position->board.cells)) > SHOWN_MAX)
        return strategy->guess(&brief, position).letter;
    uint64_t hash = hash_of(strategy, position);
    _Atomic uint64_t *slot = &solver->openings->slots[hash % SLOTS];
    uint64_t kept = atomic_load_explicit(slot, memory_order_relaxed);
    if ((kept ^ hash) > LETTER_MASK) {
        kept = (hash & ~(uint64_t)LETTER_MASK) |
               (unsigned char)strategy->guess(&brief, position).letter;
        atomic_store_explicit(slot, kept, memory_order_relaxed);
    }
    return (char)(kept & LETTER_MASK);
}
