/*
 * The calls that carry a link's replies, each kept until the service has taken it or the link gives
 * up. They go out side by side, but one at a time to each chat, so that a chat's stay in order.
 */
#ifndef SERVER_LINKS_OUTBOX_H
#define SERVER_LINKS_OUTBOX_H

#include "server/links/calls.h"

typedef struct outgoing {
    char *path, *body;
    int64_t chat;
    int tries;
    double added_at, not_before;
    bool is_under_way, is_behind_another;
    struct outbox *outbox;
    struct outgoing *next;
} outgoing;

typedef struct outbox {
    calls *calls;
    size_t calls_max; /* under way at once */
    /* Judges each response: returns the seconds until the next try, or 0 if there is to be none. */
    double (*retry_after)(const outgoing *call, const call_response *response);
    size_t count;
    outgoing *first;
} outbox;

/*
 * Copies a call in. `chat` is 0 if its order does not matter. A chat that is far behind loses its
 * oldest waiting call, so that it cannot fill the outbox.
 */
void outbox_add(outbox *outbox, const char *path, const char *body, int64_t chat);
/* Starts the calls that are due, and returns when the next will be, which may be HUGE_VAL. */
double outbox_send(outbox *outbox);
/* Drops them all. None may be under way. */
void outbox_clear(outbox *outbox);

#endif
