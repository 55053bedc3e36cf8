/*
 * Rate limits on each IP address that uses the web page. Anyone can get a new visitor's cookie,
 * so a limit on each player would not be enough. Any thread may call these.
 */
#ifndef SERVER_DISPATCH_QUOTAS_H
#define SERVER_DISPATCH_QUOTAS_H

#include "server/dispatch/limiter.h"

#include <pthread.h>
#include <stddef.h>

typedef enum {
    QUOTA_VISITORS, /* who send a message and have no stored conversation */
    QUOTA_MESSAGES, /* by their cost */
    QUOTA_READS,    /* requests that move nothing, by their cost */
    QUOTA_BYTES,    /* of new rows */
    QUOTA_KINDS,
} quota_kind;

typedef struct {
    unsigned rate_limit; /* each quota is a multiple of it; 0 for no limits */
    pthread_mutex_t lock;
    limiter by_address[QUOTA_KINDS];
    limiter counted_visitors;
} quotas;

/* Takes the amount, or returns false if there is not that much left. */
bool quotas_take(quotas *quotas, quota_kind kind, const char *address, size_t amount, double now);
/* Whether quotas_take would succeed. */
bool quotas_have(quotas *quotas, quota_kind kind, const char *address, size_t amount, double now);
/* Takes one of QUOTA_VISITORS, unless this visitor has been counted within the hour. */
bool quotas_take_visitor(quotas *quotas, const char *address, const char *visitor, double now);

/* An ordinary message costs 1, and a long one more. */
size_t quotas_cost_of_reading(size_t bytes);
size_t quotas_cost_of_message(const char *text);

#endif
