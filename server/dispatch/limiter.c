#include "server/dispatch/limiter.h"
#include "core/hash.h"

bool allowance_take(allowance *allowance, rate rate, size_t amount, double now) {
    if (rate.amount == 0)
        return true;
    double each = rate.seconds / rate.amount;
    double cost = (double)amount < rate.amount ? (double)amount * each : rate.seconds;
    double owed = allowance->refilled_at > now ? allowance->refilled_at - now : 0;
    /* The margin keeps rounding from taking the last message of a burst. */
    if (owed + cost > rate.seconds + each / 1000)
        return false;
    allowance->refilled_at = now + owed + cost;
    return true;
}

allowance *limiter_find(limiter *limiter, const char *key) {
    uint64_t hash = hm_hash(key);
    size_t set = hash % LIMITER_SETS;
    size_t idlest = 0;
    for (size_t way = 0; way < LIMITER_WAYS; way++) {
        if (limiter->slots[set][way].hash == hash)
            return &limiter->slots[set][way].allowance;
        if (limiter->slots[set][way].allowance.refilled_at <
            limiter->slots[set][idlest].allowance.refilled_at)
            idlest = way;
    }
    limiter->slots[set][idlest].hash = hash;
    limiter->slots[set][idlest].allowance = (allowance){0};
    return &limiter->slots[set][idlest].allowance;
}
