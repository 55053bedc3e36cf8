/*
 * Refusals for when libmicrohttpd may have no memory to build a response. They go straight to the
 * socket, and shut it.
 */
#ifndef SERVER_HTTP_LAST_WORD_H
#define SERVER_HTTP_LAST_WORD_H

/* Each returns the status that it sent. */
unsigned last_word_large_headers(int socket);
unsigned last_word_no_memory(int socket);

#endif
