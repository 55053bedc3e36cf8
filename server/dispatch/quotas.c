#include "server/dispatch/quotas.h"
#include "db/extras.h"
#include "server/limits.h"

#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE };

/* For each 1 of the rate limit. */
static const rate rates[QUOTA_KINDS] = {
    [QUOTA_VISITORS] = {LIMIT_NEW_VISITOR_MINUTES, (LIMIT_NEW_VISITOR_MINUTES * MINUTE)},
    [QUOTA_MESSAGES] = {LIMIT_ADDRESS_PLAYERS, MINUTE},
    [QUOTA_READS] = {LIMIT_ADDRESS_PLAYERS, MINUTE},
    [QUOTA_BYTES] = {LIMIT_ADDRESS_DAILY_BYTES, LIMIT_DAY_SECONDS},
};

static rate rate_of(const quotas *quotas, quota_kind kind) {
    return (rate){rates[kind].amount * quotas->rate_limit, rates[kind].seconds};
}

bool quotas_take(quotas *quotas, quota_kind kind, const char *address, size_t amount, double now) {
    pthread_mutex_lock(&quotas->lock);
    bool is_taken = allowance_take(limiter_find(&quotas->by_address[kind], address),
                                   rate_of(quotas, kind), amount, now);
    pthread_mutex_unlock(&quotas->lock);
    return is_taken;
}

bool quotas_have(quotas *quotas, quota_kind kind, const char *address, size_t amount, double now) {
    pthread_mutex_lock(&quotas->lock);
    allowance copy = *limiter_find(&quotas->by_address[kind], address);
    pthread_mutex_unlock(&quotas->lock);
    return allowance_take(&copy, rate_of(quotas, kind), amount, now);
}

bool quotas_take_visitor(quotas *quotas, const char *address, const char *visitor, double now) {
    pthread_mutex_lock(&quotas->lock);
    allowance *counted = limiter_find(&quotas->counted_visitors, visitor);
    bool is_admitted = counted->refilled_at > now;
    if (!is_admitted && allowance_take(limiter_find(&quotas->by_address[QUOTA_VISITORS], address),
                                       rate_of(quotas, QUOTA_VISITORS), 1, now)) {
        counted->refilled_at = now + HOUR;
        is_admitted = true;
    }
    pthread_mutex_unlock(&quotas->lock);
    return is_admitted;
}

size_t quotas_cost_of_reading(size_t bytes) {
    return 1 + bytes / LIMIT_BYTES_PER_COST;
}

/* Text of several lines may be a list, and the bot plays each of its secrets for a score. */
size_t quotas_cost_of_message(const char *text) {
    enum { SHORT_SECRET_BYTES = 4 };
    size_t length = strlen(text);
    size_t secrets = strpbrk(text, "\r\n") ? length / SHORT_SECRET_BYTES : 0;
    return quotas_cost_of_reading(length) +
           (secrets < STORE_SECRETS_MAX ? secrets : STORE_SECRETS_MAX);
}
