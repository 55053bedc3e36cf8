/* One request and its response, as a gateway sees them. Nothing here knows the HTTP library. */
#ifndef SERVER_REQUEST_EXCHANGE_H
#define SERVER_REQUEST_EXCHANGE_H

#include "server/dispatch/dispatch.h"
#include "server/request/client.h"

#include <cJSON.h>

enum {
    STATUS_OK = 200,
    STATUS_BAD_REQUEST = 400,
    STATUS_UNAUTHORIZED = 401,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_WRONG_METHOD = 405,
    STATUS_TOO_LARGE = 413,
    STATUS_WRONG_MEDIA_TYPE = 415,
    STATUS_TOO_FAST = 429,
    STATUS_HEADERS_TOO_LARGE = 431,
    STATUS_UNAVAILABLE = 503,
};

#define MEDIA_TEXT "text/plain; charset=utf-8"
#define MEDIA_JSON "application/json"

/* What all the routes of a running server share. */
typedef struct {
    const chat_world *worlds;
    dispatch *dispatch;
    const char *public_url; /* the base URL that callers see, with no last slash; or NULL */
    client_proxies proxies;
    bool has_page;
    bool is_local_trial; /* it listens on loopback, with no sign of being exposed */
} service;

typedef struct {
    const char *name;
    char value[256];
} response_header;

typedef struct {
    const service *service;
    const char *credential; /* the route's, or NULL */

    const struct sockaddr *peer; /* or NULL */
    const char *method;
    const char *path;
    const char *query; /* as it was sent, without the "?"; empty if there is none */
    hm_buffer body;
    const char *(*find_header)(void *headers, const char *name);
    void *headers;
    cJSON *fields; /* see fields.h */

    void *owner;         /* the link that it came by; or NULL */
    hm_buffer long_text; /* holds the message's `long_text` */
    /* What a gateway keeps from the request, for the reply. */
    struct {
        char chat[64], thread[24], message[24], tap[64]; /* the service's own ids */
        char command[40];  /* goes before what the reply suggests typing: "/hangman " */
        bool is_hidden;    /* the tapped message is for one player's eyes */
        hm_buffer address; /* where a link is to send it, such as an XMPP address */
    } reply_to;

    unsigned status;
    const char *media_type;
    hm_buffer response;
    size_t response_header_count;

    /* These come last: see exchange_init. */
    job job;
    response_header response_headers[6];
} exchange;

void exchange_init(exchange *exchange, const service *service);
/* Frees the body and its fields, which are not needed once the message has been taken out. */
void exchange_release_request(exchange *exchange);
void exchange_free(exchange *exchange);

/* The request's header of this name, or "". */
const char *exchange_header(const exchange *exchange, const char *name);
bool exchange_has_media_type(const exchange *exchange, const char *type);

/* Starts a 200 response, and returns the buffer for its body. */
hm_buffer *exchange_respond(exchange *exchange, const char *media_type);
/* Responds with the JSON, and deletes it. */
void exchange_respond_json(exchange *exchange, cJSON *json);
/* Responds with a line that names the cause. Returns false, so that a check can end with it. */
bool exchange_refuse(exchange *exchange, unsigned status, const char *format, ...) HM_PRINTF(3, 4);
/* Refuses with 503, and tells the caller when to try again. */
bool exchange_refuse_for_now(exchange *exchange, const char *cause);
void exchange_add_header(exchange *exchange, const char *name, const char *value);

#endif
