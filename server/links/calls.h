/* Calls to a service's HTTP API, with JSON both ways. Many can be under way at once, on one thread.
 */
#ifndef SERVER_LINKS_CALLS_H
#define SERVER_LINKS_CALLS_H

#include "server/links/link.h"

#include <curl/curl.h>

typedef struct calls calls;

typedef struct {
    CURLcode code; /* if it is not CURLE_OK there was no response, and calls_fail says why */
    long status;
    cJSON *json; /* or NULL, if the body is not JSON */
} call_response;

/* All that it points to is copied. */
typedef struct {
    const char *method, *url;
    const char *header; /* one more, such as Authorization; or NULL */
    const char *body;   /* JSON; or NULL */
    long seconds;       /* before it is given up */
    /* Is called once, from calls_wait or calls_free. It may start more calls. May be NULL. */
    void (*done)(void *context, const call_response *response);
    void *context;
    const char *agent; /* the User-Agent; or NULL for none */
} call_request;

/* Returns NULL if there is no memory. */
calls *calls_new(chat_link *link);
/* Ends any that are under way, with CURLE_ABORTED_BY_CALLBACK. */
void calls_free(calls *calls);

/* Returns false, and never calls `done`, if it cannot. */
bool calls_start(calls *calls, const call_request *request);
size_t calls_count(const calls *calls);
/* As link_wait for reading, but it also moves the calls on, and returns when one has ended. */
void calls_wait(calls *calls, int fd, double seconds);
/* Makes one call, and waits for it unless the link is stopping. The caller deletes the JSON. */
call_response calls_make(calls *calls, call_request request);

/* What every connection of a link has: verified TLS, keep-alives, and a limit on connecting. */
CURL *calls_new_handle(const chat_link *link, const char *url);
/* Calls link_fail with the cause of a failed connection, and its mend. It never shows the URL. */
void calls_fail(chat_link *link, CURLcode code);

#endif
