/* Calls to a service's HTTP API, with JSON both ways. One thread has many under way at once. */
#ifndef SERVER_LINKS_CALLS_H
#define SERVER_LINKS_CALLS_H

#include "server/links/link.h"
#include "server/request/url.h"

#include <curl/curl.h>

typedef struct {
    chat_link *link;
    const char *agent; /* the User-Agent; or NULL for none */
    char base_url[URL_SIZE];
    size_t count; /* of calls under way */
    CURLM *multi;
    struct call *first;
} calls;

typedef struct {
    CURLcode code; /* if it is not CURLE_OK there was no response, and calls_fail says why */
    long status;
    cJSON *json; /* or NULL, if the body is not JSON */
} call_response;

/* Its strings are copied. */
typedef struct {
    const char *path;   /* what follows the base URL */
    const char *body;   /* JSON to POST; or NULL to GET */
    const char *header; /* one more, such as Authorization; or NULL */
    long extra_seconds; /* for a long poll, on top of the usual time limit */
    /* Is called once, from calls_wait or calls_close. */
    void (*done)(void *context, const call_response *response);
    void *context;
} call_request;

/* Joins the two. Returns false unless that makes a URL to which a credential may be sent. */
bool calls_set_base_url(calls *calls, const char *api, const char *path);

/* Returns false, having called link_fail, if it cannot. */
bool calls_open(calls *calls);
/* Ends any calls that are under way, with CURLE_ABORTED_BY_CALLBACK. */
void calls_close(calls *calls);

/* Returns false, and never calls `done`, if it cannot. */
bool calls_start(calls *calls, call_request request);
/* As link_wait for reading, but it also moves the calls on, and returns when one has ended. */
void calls_wait(calls *calls, int fd, double seconds);
/* Makes one call, and waits for it unless the link is stopping. The caller deletes the JSON. */
call_response calls_make(calls *calls, call_request request);
/* Whether the call failed for a reason that may pass: the network, a rate limit or a 5xx. */
bool calls_may_retry(const call_response *response);

/* What every connection of a link has: verified TLS, keep-alives, and a limit on connecting. */
CURL *calls_new_handle(const chat_link *link, const char *url);
/* Calls link_fail with why a connection failed, and what to do. It never shows the URL. */
void calls_fail(chat_link *link, CURLcode code);

#endif
