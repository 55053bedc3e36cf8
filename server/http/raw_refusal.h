/*
 * Refusals for when libmicrohttpd may have no memory to build a response. They go straight to the
 * socket, and shut it.
 */
#ifndef SERVER_HTTP_RAW_REFUSAL_H
#define SERVER_HTTP_RAW_REFUSAL_H

/* Each returns the status that it sent. */
unsigned raw_refusal_large_headers(int socket);
unsigned raw_refusal_no_memory(int socket);

#endif
