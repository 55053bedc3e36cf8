/*
 * An input is all that a WebSocket server sends: its answer to the handshake, and then frames. Only
 * an answer that accepts the bot's key opens the connection, and nothing is read past its end.
 */
#include "server/links/websocket.h"
#include "server/log.h"
#include "tests/fuzz/fuzz.h"

/* What accepts a key of all zeros. */
#define ACCEPT "ICX+Yqv66kxgM0FcWaLWlFLwTAI="

static const uint8_t *unread, *end;

/* The linker sends calls here, so that there is no socket and the key is always the same. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(stream_open) __wrap_stream_open;
__typeof__(stream_receive) __wrap_stream_receive;
__typeof__(stream_send) __wrap_stream_send;
int __wrap_getentropy(void *bytes, size_t size);

bool __wrap_stream_open(stream *stream, chat_link *link, const char *address, bool has_tls) {
    (void)stream, (void)link, (void)address, (void)has_tls;
    return true;
}

long __wrap_stream_receive(stream *stream, void *bytes, size_t size) {
    (void)stream;
    size_t count = size < (size_t)(end - unread) ? size : (size_t)(end - unread);
    memcpy(bytes, unread, count);
    unread += count;
    return count > 0 ? (long)count : STREAM_CLOSED;
}

long __wrap_stream_send(stream *stream, const void *bytes, size_t length) {
    (void)stream, (void)bytes;
    return (long)length;
}

int __wrap_getentropy(void *bytes, size_t size) {
    memset(bytes, 0, size);
    return 0;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void check_text(void *context, const char *text, size_t length) {
    (void)context;
    assert(memchr(text, '\0', length) || hm_is_utf8(text, length));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    log_set_level("error");
    unread = data;
    end = data + size;
    chat_link link = {.kind = &(link_kind){.name = "fuzz"}};
    websocket websocket = {.take_text = check_text};
    if (!websocket_open(&websocket, &link, "ws://127.0.0.1", ""))
        return 0;
    size_t head = (size_t)(unread - data);
    assert(memmem(data, head, ACCEPT, strlen(ACCEPT)));
    assert(memmem(data, size, "\r\n\r\n", 4) == unread - 4);
    while (websocket_is_open(&websocket))
        websocket_receive(&websocket);
    websocket_close(&websocket, WEBSOCKET_NORMAL);
    return 0;
}
