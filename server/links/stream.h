/* A socket that never blocks, with or without TLS. libcurl opens it and checks the certificate. */
#ifndef SERVER_LINKS_STREAM_H
#define SERVER_LINKS_STREAM_H

#include "server/links/calls.h"

enum { STREAM_CLOSED = -1 };

typedef struct stream {
    CURL *handle;
    int fd; /* TLS may hold bytes back, so receive until there are none before waiting on this */
} stream;

/* `address` is HOST:PORT. Returns false, having called link_fail, if it cannot. */
bool stream_open(stream *stream, chat_link *link, const char *address, bool has_tls);
void stream_close(stream *stream);

/* These return the number of bytes, which is 0 if they would have to wait; or STREAM_CLOSED. */
long stream_receive(stream *stream, void *bytes, size_t size);
long stream_send(stream *stream, const void *bytes, size_t length);

#endif
