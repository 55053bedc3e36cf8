#include "server/http/deadlines.h"
#include "server/clock.h"
#include "server/limits.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>

/* Room for the connections that have been cut off, but not yet closed. */
enum { SPARE_FRACTION = 16 };

struct deadline {
    int socket;
    _Atomic double set_at, due;
    deadline *next, **link;
};

void deadline_set(deadline *deadline, int seconds) {
    if (!deadline)
        return;
    double now = clock_seconds();
    deadline->set_at = now;
    deadline->due = now + seconds;
}

void deadline_clear(deadline *deadline) {
    if (deadline)
        deadline->set_at = deadline->due = INFINITY;
}

/* The socket is libmicrohttpd's to close, which it does on finding it shut. */
static void cut_off(deadline *deadline) {
    shutdown(deadline->socket, SHUT_RDWR);
    deadline_clear(deadline);
}

static void evict_longest_waiting(const deadlines *deadlines) {
    deadline *longest = NULL;
    for (deadline *at = deadlines->first; at; at = at->next)
        if (at->set_at < (longest ? longest->set_at : INFINITY))
            longest = at;
    if (longest)
        cut_off(longest);
}

deadline *deadlines_add(deadlines *deadlines, int socket) {
    deadline *added = malloc(sizeof *added);
    if (!added)
        return NULL;
    pthread_mutex_lock(&deadlines->lock);
    if (deadlines->count++ >= deadlines->capacity - deadlines->capacity / SPARE_FRACTION)
        evict_longest_waiting(deadlines);
    *added = (deadline){.socket = socket, .next = deadlines->first, .link = &deadlines->first};
    deadline_set(added, LIMIT_REQUEST_SECONDS);
    if (added->next)
        added->next->link = &added->next;
    deadlines->first = added;
    pthread_mutex_unlock(&deadlines->lock);
    return added;
}

void deadlines_remove(deadlines *deadlines, deadline *deadline) {
    if (!deadline)
        return;
    pthread_mutex_lock(&deadlines->lock);
    *deadline->link = deadline->next;
    if (deadline->next)
        deadline->next->link = deadline->link;
    deadlines->count--;
    pthread_mutex_unlock(&deadlines->lock);
    free(deadline);
}

void deadlines_enforce(deadlines *deadlines) {
    double now = clock_seconds();
    pthread_mutex_lock(&deadlines->lock);
    for (deadline *at = deadlines->first; at; at = at->next)
        if (at->due < now)
            cut_off(at);
    pthread_mutex_unlock(&deadlines->lock);
}
