/*
 * The writer: one thread that owns the store, and plays the queued messages a batch at a time.
 * Messages that arrive during a commit share the next one. That gives order, durability and
 * group commit with no lock in the game code.
 */
#ifndef SERVER_DISPATCH_DISPATCH_H
#define SERVER_DISPATCH_DISPATCH_H

#include "server/dispatch/batch.h"

typedef struct dispatch dispatch;

typedef struct {
    size_t max_batch;
    unsigned rate_limit; /* each player's messages a minute, and the scale of the quotas; or 0 */
} dispatch_settings;

/* Returns NULL if the thread cannot be started. */
dispatch *dispatch_start(store *store, const chat_world *worlds, dispatch_settings settings);

/* Calls the job's `done` exactly once: after its commit, or at once if it is refused. */
void dispatch_submit(dispatch *dispatch, job *job);

/*
 * Runs a function on the writer between two batches, where it may use the store and change the
 * world, and waits for it. Only the thread that will stop dispatch may call this.
 */
void dispatch_run_task(dispatch *dispatch, void (*task)(void *context), void *context);

size_t dispatch_queue_length(dispatch *dispatch);
quotas *dispatch_quotas(dispatch *dispatch);

/* Finishes the jobs that were accepted, and refuses any more. */
void dispatch_stop(dispatch *dispatch);
void dispatch_free(dispatch *dispatch);

#endif
