/* The table of routes, and a request's way through it. This too knows no HTTP library. */
#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include "server/request/endpoint.h"

enum { ROUTES_MAX = 32 };

typedef struct {
    const char *method; /* GET also takes HEAD */
    const char *path;   /* a last "*" takes whatever follows */
    const endpoint *endpoint;
} route;

size_t routes_count(void);
const route *routes_at(size_t index);

/* Which routes a server has, and their credentials. */
typedef struct {
    service service;
    const char *credentials[ROUTES_MAX]; /* for each route; NULL if it has none */
} router;

bool routes_is_on(const router *router, const route *route);

/* The route for the exchange's method and path. Returns NULL if it has refused the request. */
const route *routes_find(const router *router, exchange *exchange);

/* Responds to an exchange whose job has come back from dispatch. */
void routes_reply(const route *route, exchange *exchange);

#endif
