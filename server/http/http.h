/* The HTTP server, on libmicrohttpd. */
#ifndef SERVER_HTTP_HTTP_H
#define SERVER_HTTP_HTTP_H

#include "server/http/listener.h"
#include "server/http/routes.h"

typedef struct http http;

/* Takes over the listener's socket. Returns NULL if the server cannot start. */
http *http_start(const listener *listener, const router *router);
/* Cuts off clients that are overdue. Call it every second or so. */
void http_enforce_deadlines(http *http);
/* Refuses new messages, answers those that were accepted, and stops. This stops dispatch too. */
void http_stop(http *http);

#endif
