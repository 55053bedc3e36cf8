/* The system's random source, for whatever must not be guessed. */
#ifndef SERVER_ENTROPY_H
#define SERVER_ENTROPY_H

#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

static inline uint64_t entropy_draw(void) {
    uint64_t bits = 0;
    /* It fails only on a system without the call, where nothing unguessable can be made. */
    if (getentropy(&bits, sizeof bits) != 0)
        abort();
    return bits;
}

/* From 0 to 1. */
static inline double entropy_fraction(void) {
    return (double)entropy_draw() / (double)UINT64_MAX;
}

#endif
