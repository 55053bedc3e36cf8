/* A cap on each key's messages a minute, in a fixed amount of memory. The caller does the locking.
 */
#ifndef SERVER_DISPATCH_LIMITER_H
#define SERVER_DISPATCH_LIMITER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double refilled_at; /* when the whole allowance will be there again */
} allowance;

/*
 * Takes one from the allowance, if it has one. So many minutes' worth may come in one burst. A rate
 * of 0 allows everything.
 */
bool allowance_take(allowance *allowance, unsigned per_minute, unsigned burst_minutes, double now);

enum { LIMITER_SETS = 8192, LIMITER_WAYS = 4 };

typedef struct {
    struct {
        uint64_t hash;
        allowance allowance;
    } slots[LIMITER_SETS][LIMITER_WAYS];
} limiter;

/* A key that finds no room takes the place of the least busy, which only errs towards allowing. */
allowance *limiter_find(limiter *limiter, const char *key);

#endif
