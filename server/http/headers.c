/*
 * libmicrohttpd has one block of memory for each connection. It reads into the first half. The rest
 * holds a copy of the cookies, a record for each field, and last of all the response's headers: if
 * those do not fit, it closes the connection with no response, though the move has been saved.
 */
#include "server/http/headers.h"
#include "server/limits.h"

#include <assert.h>
#include <string.h>

enum { RECORD_BYTES = 64, SPARE_BYTES = 2048 };

static_assert(LIMIT_HEADER_BYTES + SPARE_BYTES <= LIMIT_CONNECTION_BYTES / 2,
              "the headers must leave room to read the body");
static_assert(LIMIT_COOKIE_BYTES + LIMIT_HEADER_FIELDS * RECORD_BYTES + SPARE_BYTES <=
                  LIMIT_CONNECTION_BYTES / 2,
              "the request must leave room for the response's headers");

static enum MHD_Result add_size(void *total, enum MHD_ValueKind kind, const char *name,
                                const char *value) {
    (void)kind;
    *(size_t *)total += strlen(name) + strlen(": \r\n") + (value ? strlen(value) : 0);
    return MHD_YES;
}

bool headers_allow_query(const char *query) {
    int fields = 1;
    for (const char *at = query; *at; at++)
        fields += *at == '&';
    return fields <= LIMIT_HEADER_FIELDS && strlen(query) <= LIMIT_HEADER_BYTES;
}

bool headers_fit(struct MHD_Connection *connection) {
    size_t size =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    int fields =
        MHD_get_connection_values(connection, MHD_FOOTER_KIND, add_size, &size) +
        MHD_get_connection_values(
            connection, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND, NULL, NULL);
    const char *cookies = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Cookie");
    return size <= LIMIT_HEADER_BYTES && fields <= LIMIT_HEADER_FIELDS &&
           (!cookies || strlen(cookies) <= LIMIT_COOKIE_BYTES);
}
