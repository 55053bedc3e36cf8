/*
 * Cuts off clients that are too slow. libmicrohttpd measures only idleness, so a client that
 * drips bytes would keep its connection for ever.
 */
#ifndef SERVER_HTTP_DEADLINES_H
#define SERVER_HTTP_DEADLINES_H

#include <pthread.h>
#include <stddef.h>

typedef struct deadline deadline;

typedef struct {
    pthread_mutex_t lock;
    deadline *first;
    size_t count;
    size_t capacity; /* near this many connections, a new one evicts the longest waiting */
} deadlines;

/* Starts the clock for a new connection. Returns NULL if memory runs out. */
deadline *deadlines_add(deadlines *deadlines, int socket);
/* Call before the socket is closed. */
void deadlines_remove(deadlines *deadlines, deadline *deadline);
void deadlines_enforce(deadlines *deadlines);

/* Gives the client this long from now. */
void deadline_set(deadline *deadline, int seconds);
/* Removes the deadline, while the client is waiting for the server. */
void deadline_clear(deadline *deadline);

#endif
