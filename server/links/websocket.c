#include "server/links/websocket.h"
#include "server/clock.h"
#include "server/entropy.h"
#include "server/request/url.h"

#include <nettle/base64.h>
#include <nettle/sha1.h>
#include <poll.h>
#include <string.h>
#include <wslay/wslay.h>

enum { HANDSHAKE_SECONDS = 15 };

/* ---- The handshake, as in RFC 6455, section 4 ------------------------------------------------ */

static bool is_accepted(const char *head, const char *key) {
    static const char name[] = "\r\nSec-WebSocket-Accept:";
    hm_buffer text = HM_BUFFER(64);
    hm_buffer_printf(&text, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    struct sha1_ctx hash;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&hash);
    sha1_update(&hash, text.length, (const uint8_t *)text.text);
    sha1_digest(&hash, sizeof digest, digest);
    char expected[BASE64_ENCODE_RAW_LENGTH(sizeof digest)];
    base64_encode_raw(expected, sizeof digest, digest);
    const char *value = strcasestr(head, name);
    if (!value || strncmp(head, "HTTP/1.1 101", 12) != 0)
        return false;
    value += strlen(name);
    return strncmp(value + strspn(value, " \t"), expected, sizeof expected) == 0;
}

static bool shake_hands(stream *stream, chat_link *link, const url_parts *url, const char *query) {
    uint64_t nonce[] = {entropy_draw(), entropy_draw()};
    char key[BASE64_ENCODE_RAW_LENGTH(sizeof nonce) + 1] = {0};
    base64_encode_raw(key, sizeof nonce, (const uint8_t *)nonce);
    hm_buffer text = HM_BUFFER(LIMIT_HEADER_BYTES);
    hm_buffer_printf(&text, "GET %s?%s HTTP/1.1\r\nHost: %s", url->path[0] ? url->path : "/", query,
                     url->host);
    if (!url_has_usual_port(url))
        hm_buffer_printf(&text, ":%u", url->port);
    hm_buffer_printf(&text,
                     "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                     "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
                     key);
    if (stream_send(stream, text.text, text.length) != (long)text.length)
        return false;

    /* A byte at a time, since the first frame may follow at once. */
    hm_buffer_clear(&text);
    double end = clock_seconds() + HANDSHAKE_SECONDS;
    while (text.length < 4 || memcmp(text.text + text.length - 4, "\r\n\r\n", 4) != 0) {
        char byte = 0;
        long count = stream_receive(stream, &byte, 1);
        if (count < 0 || text.overflowed || clock_seconds() > end || link->is_stopping)
            return false;
        if (count > 0)
            hm_buffer_add_char(&text, byte);
        else
            link_wait(link, stream->fd, POLLIN, end - clock_seconds());
    }
    return is_accepted(text.text, key);
}

/* ---- What wslay calls ------------------------------------------------------------------------ */

/* Turns a stream's result into wslay's. */
static ssize_t report(websocket *websocket, long count) {
    if (count <= 0)
        wslay_event_set_error(websocket->frames,
                              count == 0 ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
    return count > 0 ? count : -1;
}

static ssize_t receive_bytes(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags,
                             void *context) {
    (void)frames, (void)flags;
    websocket *websocket = context;
    size = size < WEBSOCKET_CHUNK_BYTES ? size : WEBSOCKET_CHUNK_BYTES;
    long count = websocket->has_chunk ? 0 : stream_receive(&websocket->stream, bytes, size);
    websocket->has_chunk |= count > 0;
    return report(websocket, count);
}

static ssize_t send_bytes(wslay_event_context_ptr frames, const uint8_t *bytes, size_t length,
                          int flags, void *context) {
    (void)frames, (void)flags;
    websocket *websocket = context;
    return report(websocket, stream_send(&websocket->stream, bytes, length));
}

static int make_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t length, void *context) {
    (void)frames, (void)context;
    return getentropy(mask, length);
}

static void take_message(wslay_event_context_ptr frames,
                         const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)frames;
    websocket *websocket = context;
    if (message->opcode == WSLAY_TEXT_FRAME && message->msg_length > 0)
        websocket->take_text(websocket->context, (const char *)message->msg, message->msg_length);
}

/* ---- The connection -------------------------------------------------------------------------- */

bool websocket_open(websocket *websocket, chat_link *link, const char *url, const char *query) {
    static const struct wslay_event_callbacks callbacks = {receive_bytes, send_bytes, make_mask,
                                                           .on_msg_recv_callback = take_message};
    hm_buffer as_http = HM_BUFFER(URL_SIZE), address = HM_BUFFER(URL_SIZE);
    if (strncmp(url, "ws", 2) == 0)
        hm_buffer_printf(&as_http, "http%s", url + 2);
    url_parts parts;
    if (as_http.overflowed || !url_parse(as_http.text, &parts) ||
        !url_may_carry_credential(&parts)) {
        link_fail(link, LINK_BLOCKED, "the service named a WebSocket that is not a wss:// URL");
        return false;
    }
    hm_buffer_printf(&address, "%s:%u", parts.host, parts.port);
    if (!stream_open(&websocket->stream, link, address.text, parts.is_https))
        return false;
    if (!shake_hands(&websocket->stream, link, &parts, query) ||
        wslay_event_context_client_init(&websocket->frames, &callbacks, websocket) != 0) {
        link_fail(link, LINK_LOST, "the server did not open a WebSocket. Trying again");
        stream_close(&websocket->stream);
        return false;
    }
    wslay_event_config_set_max_recv_msg_length(websocket->frames, LIMIT_LINK_BODY_BYTES);
    websocket->is_broken = false;
    return true;
}

static void flush(websocket *websocket) {
    websocket->is_broken |=
        wslay_event_send(websocket->frames) != 0 || wslay_event_want_write(websocket->frames);
}

bool websocket_receive(websocket *websocket) {
    websocket->has_chunk = false;
    if (wslay_event_recv(websocket->frames) != 0)
        websocket->is_broken = true;
    else
        flush(websocket); /* the answer to a ping or a close */
    return websocket->has_chunk;
}

void websocket_send(websocket *websocket, const char *text) {
    struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)text, strlen(text)};
    websocket->is_broken |= wslay_event_queue_msg(websocket->frames, &message) != 0;
    flush(websocket);
}

bool websocket_is_open(const websocket *websocket) {
    return !websocket->is_broken && wslay_event_want_read(websocket->frames);
}

unsigned websocket_close_code(const websocket *websocket) {
    return wslay_event_get_close_received(websocket->frames)
               ? wslay_event_get_status_code_received(websocket->frames)
               : wslay_event_get_status_code_sent(websocket->frames);
}

void websocket_close(websocket *websocket, unsigned code) {
    if (websocket_is_open(websocket) &&
        wslay_event_queue_close(websocket->frames, (uint16_t)code, NULL, 0) == 0)
        flush(websocket);
    wslay_event_context_free(websocket->frames);
    stream_close(&websocket->stream);
}
