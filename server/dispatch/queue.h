/* The jobs that wait for the writer, oldest first. The caller does the locking. */
#ifndef SERVER_DISPATCH_QUEUE_H
#define SERVER_DISPATCH_QUEUE_H

#include "server/dispatch/batch.h"

typedef struct {
    job *first, *last;
    size_t length;
} queue;

void queue_add(queue *queue, job *job);

/*
 * Takes up to `most` jobs, no two of which share a player or a room. A job never overtakes an
 * earlier one with which it shares either.
 */
size_t queue_take_batch(queue *queue, job **batch, size_t most);

#endif
