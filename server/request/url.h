/* A URL, taken apart. */
#ifndef SERVER_REQUEST_URL_H
#define SERVER_REQUEST_URL_H

#include "core/buffer.h"

enum { URL_SIZE = 512 };

typedef struct {
    bool is_https;
    char host[256];
    unsigned port; /* the scheme's own, if none is written */
    const char *path;
} url_parts;

/* Returns false unless it is an http or https URL with no user, query or fragment. */
bool url_parse(const char *url, url_parts *parts);
bool url_has_usual_port(const url_parts *parts);
/* Whether the host, which may have a port after it, is this machine. */
bool url_is_loopback_host(const char *host);
/* Whether what is sent there is encrypted, or stays on this machine. */
bool url_may_carry_credential(const url_parts *parts);
/* Adds "https://host", and ":port" if asked. */
void url_add_origin(hm_buffer *out, const url_parts *parts, bool with_port);

#endif
