#ifndef SERVER_DISPATCH_BATCH_H
#define SERVER_DISPATCH_BATCH_H

#include "server/chat/chat.h"
#include "server/dispatch/limiter.h"

typedef enum {
    JOB_DONE,   /* the move, if there was one, is durable */
    JOB_FAILED, /* the database failed */
    JOB_OVERLOADED,
    JOB_TOO_FAST, /* the player, or new visitors together, are over the rate limit */
    JOB_STOPPING,
} job_result;

/* A message on its way to a reply. */
typedef struct job {
    chat_message message;
    bool is_probe;     /* it has no message, and asks only whether the store can commit */
    bool is_unvouched; /* anyone can make up such a player, so new ones share a limit */
    job_result result;
    hm_buffer reply; /* see reply.h; the owner of the job makes it and frees it */
    store_rows rows; /* as the message left them */

    void (*done)(void *context);
    void *context;
    double queued_at;
    struct job *next;
} job;

/* What it takes to play batches. It belongs to one thread. */
typedef struct {
    store *store;
    const chat_world *world;
    hm_random random;
    unsigned newcomers_per_minute; /* 0 for no limit */
    allowance newcomers;
} batch_player;

/*
 * Plays the jobs in one transaction, and sets each one's result. No two of them may share a
 * conversation or a player.
 */
store_status batch_run(batch_player *player, job *const *jobs, size_t count);

#endif
