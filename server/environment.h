#ifndef SERVER_ENVIRONMENT_H
#define SERVER_ENVIRONMENT_H

#include <stdlib.h>

/* The variable's value, or the fallback if it is unset or empty. */
static inline const char *environment_get(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && value[0] ? value : fallback;
}

#endif
