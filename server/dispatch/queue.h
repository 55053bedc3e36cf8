/* The jobs that wait for the writer, oldest first. The caller does the locking. */
#ifndef SERVER_DISPATCH_QUEUE_H
#define SERVER_DISPATCH_QUEUE_H

#include "server/dispatch/job.h"

enum { QUEUE_BUCKETS = 1 << 15 };

typedef struct {
    job *first, *last;
    size_t length;
    uint16_t lengths[QUEUE_BUCKETS]; /* by a hash of the conversation */
} queue;

/*
 * A conversation may add a job only while it has fewer queued than there are free places. So one
 * takes at most half the queue, two take two thirds, and there is always room for a quiet one until
 * the queue is full.
 */
bool queue_has_room(const queue *queue, const job *job);
void queue_add(queue *queue, job *job);

/* Takes up to `most` jobs that are due. None overtakes an earlier one of its conversation. */
size_t queue_take_batch(queue *queue, job **batch, size_t most, double now);
/* Returns jobs to the front, in their order. */
void queue_put_back(queue *queue, job *const *jobs, size_t count);

#endif
