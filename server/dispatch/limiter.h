/* A cap on each key's use of something, in a fixed amount of memory. The caller locks. */
#ifndef SERVER_DISPATCH_LIMITER_H
#define SERVER_DISPATCH_LIMITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A token bucket, kept as a single time. */
typedef struct {
    double refilled_at; /* when the whole allowance will be there again */
} allowance;

/* So much in so many seconds, all of which may come at once. An amount of 0 is no limit. */
typedef struct {
    double amount, seconds;
} rate;

/* Takes the amount, if the allowance has it. More than it can ever hold costs the whole of it. */
bool allowance_take(allowance *allowance, rate rate, size_t amount, double now);

enum { LIMITER_SETS = 8192, LIMITER_WAYS = 4 };

typedef struct {
    struct {
        uint64_t hash;
        allowance allowance;
    } slots[LIMITER_SETS][LIMITER_WAYS];
} limiter;

/* The key's allowance. If its set is full it evicts the least busy key, which then starts
 * afresh: so a full table may allow too much, but never too little. */
allowance *limiter_find(limiter *limiter, const char *key);

#endif
