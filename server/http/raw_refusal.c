#include "server/http/raw_refusal.h"
#include "server/request/exchange.h"

#include <sys/socket.h>

enum { RESPONSE_SIZE = 512 };

static unsigned send_response(int socket, unsigned status, const char *reason, const char *headers,
                              const hm_buffer *body) {
    hm_buffer response = HM_BUFFER(RESPONSE_SIZE);
    hm_buffer_printf(&response,
                     "HTTP/1.1 %u %s\r\n%sConnection: close\r\nContent-Type: " MEDIA_TEXT
                     "\r\nContent-Length: %zu\r\n\r\n%s",
                     status, reason, headers, body->length, body->text);
    send(socket, response.text, response.length, MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(socket, SHUT_RDWR);
    return status;
}

unsigned raw_refusal_large_headers(int socket) {
    hm_buffer body = HM_BUFFER(RESPONSE_SIZE);
    hm_buffer_printf(&body,
                     "The headers are too large: the limits are %d bytes, of which %d may be "
                     "cookies, and %d headers, cookies and query fields.\n",
                     LIMIT_HEADER_BYTES, LIMIT_COOKIE_BYTES, LIMIT_HEADER_FIELDS);
    return send_response(socket, STATUS_HEADERS_TOO_LARGE, "Request Header Fields Too Large", "",
                         &body);
}

unsigned raw_refusal_no_memory(int socket) {
    hm_buffer body = HM_BUFFER(RESPONSE_SIZE);
    hm_buffer_printf(&body, "Try again shortly: %s.\n", hm_status_text(HM_NO_MEMORY));
    return send_response(socket, STATUS_UNAVAILABLE, "Service Unavailable", "Retry-After: 2\r\n",
                         &body);
}
