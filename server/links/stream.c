#include "server/links/stream.h"

static int check_for_stop(void *link, curl_off_t to_receive, curl_off_t received,
                          curl_off_t to_send, curl_off_t sent) {
    (void)to_receive, (void)received, (void)to_send, (void)sent;
    return ((const chat_link *)link)->is_stopping;
}

bool stream_open(stream *stream, chat_link *link, const char *address, bool has_tls) {
    hm_buffer url = HM_BUFFER(512);
    hm_buffer_printf(&url, "%s://%s", has_tls ? "https" : "http", address);
    CURL *handle = calls_new_handle(link, url.text);
    *stream = (struct stream){handle, -1};
    CURLcode code = CURLE_OUT_OF_MEMORY;
    if (handle) {
        curl_easy_setopt(handle, CURLOPT_CONNECT_ONLY, 1L);
        curl_easy_setopt(handle, CURLOPT_SSL_ENABLE_ALPN, 0L);
        curl_easy_setopt(handle, CURLOPT_HTTPPROXYTUNNEL, 1L);
        curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
        curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, check_for_stop);
        curl_easy_setopt(handle, CURLOPT_XFERINFODATA, link);
        code = curl_easy_perform(handle);
    }
    if (code == CURLE_OK &&
        (code = curl_easy_getinfo(handle, CURLINFO_ACTIVESOCKET, &stream->fd)) == CURLE_OK)
        return true;
    calls_fail(link, code);
    stream_close(stream);
    return false;
}

void stream_close(stream *stream) {
    curl_easy_cleanup(stream->handle);
    *stream = (struct stream){NULL, -1};
}

long stream_receive(stream *stream, void *bytes, size_t size) {
    size_t count = 0;
    CURLcode code = curl_easy_recv(stream->handle, bytes, size, &count);
    return code == CURLE_AGAIN ? 0 : code == CURLE_OK && count > 0 ? (long)count : STREAM_CLOSED;
}

long stream_send(stream *stream, const void *bytes, size_t length) {
    size_t count = 0;
    CURLcode code = curl_easy_send(stream->handle, bytes, length, &count);
    return code == CURLE_AGAIN || code == CURLE_OK ? (long)count : STREAM_CLOSED;
}
