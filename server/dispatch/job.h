/* A message on its way to a reply. */
#ifndef SERVER_DISPATCH_JOB_H
#define SERVER_DISPATCH_JOB_H

#include "server/chat/chat.h"

enum { JOB_ADDRESS_SIZE = 48 };

typedef enum {
    JOB_DONE,   /* the move, if there was one, is durable */
    JOB_FAILED, /* the database failed */
    JOB_OVERLOADED,
    JOB_TOO_FAST, /* the player, or their address, is over a limit */
    JOB_STOPPING,
    JOB_WAITING, /* it goes back to the queue; its owner never sees this */
} job_result;

typedef struct job {
    chat_message message;
    double seconds_allowed; /* before its caller gives up; 0 for no limit */
    store_rows rows;        /* as the message left them */
    void (*done)(void *context);
    void *context;
    job_result result;
    bool is_probe; /* it has no message, and asks only whether the store can commit */
    char address[JOB_ADDRESS_SIZE]; /* set if anyone can make up such a player: see quotas.h */

    /* Dispatch's own. */
    bool has_moved;
    message_outcome outcome;
    bool has_paid_for_step, has_paid_for_rows; /* once, however often it is run */
    double queued_at, not_before;
    struct job *next;
    struct job *earlier_in_conversation, *earlier_by_player; /* in the same transaction */

    reply reply; /* the owner of the job frees it. It comes last: see exchange_init */
} job;

static inline const char *job_conversation(const job *job) {
    return job->message.room[0] ? job->message.room : job->message.player;
}

static inline const char *job_text(const job *job) {
    return chat_whole_text(&job->message);
}

/* Its caller has given up, and may send it again, so it must move nothing. */
static inline bool job_is_overdue(const job *job, double now) {
    return job->seconds_allowed > 0 && now > job->queued_at + job->seconds_allowed;
}

#endif
