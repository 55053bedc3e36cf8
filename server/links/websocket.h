/* A WebSocket client for text, which never blocks once it is open. wslay does the framing. */
#ifndef SERVER_LINKS_WEBSOCKET_H
#define SERVER_LINKS_WEBSOCKET_H

#include "server/links/stream.h"

enum { WEBSOCKET_NORMAL = 1000, WEBSOCKET_NOT_UTF8 = 1007, WEBSOCKET_TOO_LARGE = 1009 };
enum { WEBSOCKET_CHUNK_BYTES = 4096 };

typedef struct {
    /* The caller sets these two. */
    void (*take_text)(void *context, const char *text, size_t length);
    void *context;

    stream stream;
    struct wslay_event_context *frames;
    bool is_broken, has_chunk;
} websocket;

/*
 * `url` is ws:// or wss://, with no query; ws:// is only for loopback. Returns false, having called
 * link_fail, if it cannot. Otherwise the websocket must stay where it is until it is closed.
 */
bool websocket_open(websocket *websocket, chat_link *link, const char *url, const char *query);
/* Sends the close code, if it still can, and frees the connection. */
void websocket_close(websocket *websocket, unsigned code);

/*
 * Reads at most WEBSOCKET_CHUNK_BYTES, and passes on the messages that those complete. Returns
 * whether there were any bytes. If so, call it again before waiting on the stream.
 */
bool websocket_receive(websocket *websocket);
/* A peer that has let the socket's buffer fill up counts as gone. */
void websocket_send(websocket *websocket, const char *text);

bool websocket_is_open(const websocket *websocket);
/* The code with which either side closed it; 1006 if neither did. */
unsigned websocket_close_code(const websocket *websocket);

#endif
