#ifndef SERVER_HTTP_LISTENER_H
#define SERVER_HTTP_LISTENER_H

#include "core/buffer.h"

typedef struct {
    char host[256]; /* an IPv6 address is in brackets */
    unsigned port;
    int socket;
    bool is_loopback;
} listener;

/* Reads HOST:PORT. Returns false if it is not of that form. */
bool listener_parse(listener *listener, const char *address);
/* Starts listening, and replaces port 0 with the one that the system chose. */
bool listener_open(listener *listener, hm_buffer *error);

#endif
