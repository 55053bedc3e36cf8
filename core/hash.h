#ifndef CORE_HASH_H
#define CORE_HASH_H

#include <stdint.h>

/* FNV-1a. Some of its results are stored, so it must not change. It is not cryptographic. */
static inline uint64_t hm_hash(const char *text) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3U;
    return hash ^ hash >> 32;
}

#endif
