/*
 * A link is a connection that the server opens to a chat service, and keeps. Each has a thread of
 * its own, so none can hold up another. It hands its messages to the writer, as a route does.
 *
 * This is what the links share: reconnecting, saying what is wrong, and the bounded queue. All of
 * it is for the link's own thread.
 */
#ifndef SERVER_LINKS_LINK_H
#define SERVER_LINKS_LINK_H

#include "server/request/endpoint.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct chat_link chat_link;

/* A kind of link is one of these, and a row in links.c. */
typedef struct {
    const char *name;            /* for the log and /metrics */
    const char *switch_name;     /* the variable that turns it on; NULL if its credential does */
    const char *credential_name; /* the variable that holds its token or password */
    size_t state_size;           /* of `state`, which starts zeroed and outlives each connection */
    /* Reads its settings before the server starts. Returns what is wrong with them, or NULL. */
    const char *(*read_settings)(chat_link *link);
    /* Connects, and serves for as long as link_should_serve says. */
    void (*connect)(chat_link *link);
    void (*free_state)(chat_link *link); /* may be NULL */
} link_kind;

struct chat_link {
    const link_kind *kind;
    const service *service;
    char *credential;    /* or NULL */
    const char *ca_file; /* a private certificate authority's; or NULL for the system's */
    void *state;
    int wake_fd; /* readable when a message has been answered, or the link is to stop */
    /* The connection has ended. link_fail sets it, and so may a link that ends with no fault. */
    bool is_over;
    /* The link should take no more messages, send the replies that it owes, and say goodbye. */
    atomic_bool is_stopping;
    size_t submitted_count; /* of messages not yet taken back, which outlive a connection */

    /* The rest is link.c's own. */
    pthread_t thread;
    bool has_announced;
    double up_since, pause;
    char last_fault[320];
    pthread_mutex_t lock;
    job *answered, **end_of_answered;
};

/* These three are for the thread that starts the server. link_join waits for the goodbye. */
bool link_start(chat_link *link);
void link_ask_to_stop(chat_link *link);
void link_join(chat_link *link);

bool link_should_serve(const chat_link *link);
/* Waits until `fd`, unless it is -1, has one of these events; the link is woken; or time is up. */
void link_wait(chat_link *link, int fd, short events, double seconds);
/* For a caller that has polled `wake_fd` itself. */
void link_clear_wake(chat_link *link);

/* Logs what the link is connected as, and how to reach it. The first time, it prints that too. */
void link_say_up(chat_link *link, const char *format, ...) HM_PRINTF(2, 3);

typedef enum {
    LINK_LOST,    /* it tries again soon, and then less and less often */
    LINK_BLOCKED, /* someone must fix something elsewhere, so it tries again every few minutes */
    LINK_REFUSED, /* its own settings are wrong, so it stays down */
} link_fault;

/*
 * Ends the connection, unless it is over already. Logs the cause and what to do about it, which
 * must hold no credential, unless the last connection failed in the same way.
 */
void link_fail(chat_link *link, link_fault fault, const char *format, ...) HM_PRINTF(3, 4);
/* Has the next try wait at least so long, as a service may ask. */
void link_pause_for(chat_link *link, double seconds);

/* An empty exchange for a gateway to decode into; or NULL, while the link's queue is full. */
exchange *link_new_exchange(chat_link *link, const endpoint *endpoint);
/* The same with the event as its body, so that it passes the same checks as a webhook's. */
exchange *link_new_json_exchange(chat_link *link, const endpoint *endpoint, const cJSON *event);
/* Queues its message for the writer. */
void link_submit(chat_link *link, exchange *exchange);
/*
 * The next exchange that the writer is done with, or NULL. If its job's result is JOB_DONE, the
 * message is settled: any move is durable, or its sender was too fast. With any other result it may
 * be tried again, since nothing has moved, and its reply says why.
 */
exchange *link_take_answered(chat_link *link);
void link_free_exchange(exchange *exchange);

#endif
