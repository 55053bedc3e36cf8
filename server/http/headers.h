/* The limits on a request's headers, which make sure that its response can be sent. */
#ifndef SERVER_HTTP_HEADERS_H
#define SERVER_HTTP_HEADERS_H

#include <microhttpd.h>
#include <stdbool.h>

/* libmicrohttpd stalls on a query with more fields than it has room for, so check that first. */
bool headers_allow_query(const char *query);
/* Whether those that have arrived, with the query and any trailers, are within the limits. */
bool headers_fit(struct MHD_Connection *connection);

#endif
