#include "server/links/calls.h"
#include "server/request/url.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CONNECT_SECONDS = 15, KEEP_ALIVE_SECONDS = 60, CONNECTIONS_MAX = 256 };

typedef struct call {
    CURL *handle;
    struct curl_slist *headers;
    hm_buffer body;
    call_request request;
    struct call *next;
} call;

struct calls {
    chat_link *link;
    CURLM *multi;
    call *first;
    size_t count;
    bool is_closing;
};

CURL *calls_new_handle(const chat_link *link, const char *url) {
    CURL *handle = curl_easy_init();
    if (!handle)
        return NULL;
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(handle, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(handle, CURLOPT_TCP_KEEPIDLE, (long)KEEP_ALIVE_SECONDS);
    /* Loopback may be sent a credential in the clear, so that must not go by way of a proxy. */
    const char *after_scheme = strstr(url, "://");
    hm_buffer host = HM_BUFFER(64);
    if (after_scheme)
        hm_buffer_add_bytes(&host, after_scheme + 3, strcspn(after_scheme + 3, "/"));
    if (url_is_loopback_host(host.text))
        curl_easy_setopt(handle, CURLOPT_PROXY, "");
    /* OpenSSL reads the system's folder of authorities as needed, but its bundle all at once. */
    char *ca_folder = NULL;
    curl_easy_getinfo(handle, CURLINFO_CAPATH, &ca_folder);
    if (link->ca_file || ca_folder)
        curl_easy_setopt(handle, CURLOPT_CAINFO, link->ca_file);
    return handle;
}

void calls_fail(chat_link *link, CURLcode code) {
    if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE)
        link_fail(link, LINK_BLOCKED,
                  "the server's certificate is not trusted for that name. If its authority is your "
                  "own, set HANGBOT_CA_FILE");
    else
        link_fail(link, LINK_LOST, "no connection: %s. Trying again", curl_easy_strerror(code));
}

calls *calls_new(chat_link *link) {
    calls *calls = calloc(1, sizeof *calls);
    if (!calls || !(calls->multi = curl_multi_init())) {
        free(calls);
        return NULL;
    }
    calls->link = link;
    curl_multi_setopt(calls->multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)CONNECTIONS_MAX);
    return calls;
}

/* A body over the limit ends the call with CURLE_WRITE_ERROR. */
static size_t take_bytes(char *bytes, size_t size, size_t count, void *context) {
    hm_buffer *body = context;
    hm_buffer_add_bytes(body, bytes, size * count);
    return body->overflowed ? 0 : count;
}

bool calls_start(calls *calls, const call_request *request) {
    call *call = calls->is_closing ? NULL : calloc(1, sizeof *call);
    CURL *handle = call ? calls_new_handle(calls->link, request->url) : NULL;
    if (!handle || curl_multi_add_handle(calls->multi, handle) != CURLM_OK) {
        curl_easy_cleanup(handle);
        free(call);
        return false;
    }
    *call = (struct call){handle, curl_slist_append(NULL, "Content-Type: " MEDIA_JSON),
                          hm_buffer_growing(LIMIT_LINK_BODY_BYTES), *request, calls->first};
    if (call->headers && request->header)
        curl_slist_append(call->headers, request->header);
    if (request->body)
        curl_easy_setopt(handle, CURLOPT_COPYPOSTFIELDS, request->body);
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, call->headers);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, request->agent);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT, request->seconds);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &call->body);
    calls->first = call;
    calls->count++;
    return true;
}

static void end_call(calls *calls, CURL *handle, CURLcode code) {
    call **place = &calls->first;
    while ((*place)->handle != handle)
        place = &(*place)->next;
    call *call = *place;
    *place = call->next;
    calls->count--;
    call_response response = {
        code, 0,
        code == CURLE_OK ? cJSON_ParseWithLength(call->body.text, call->body.length) : NULL};
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &response.status);
    curl_multi_remove_handle(calls->multi, handle);
    curl_easy_cleanup(handle);
    curl_slist_free_all(call->headers);
    hm_buffer_free(&call->body);
    if (call->request.done)
        call->request.done(call->request.context, &response);
    cJSON_Delete(response.json);
    free(call);
}

size_t calls_count(const calls *calls) {
    return calls->count;
}

void calls_wait(calls *calls, int fd, double seconds) {
    struct curl_waitfd watched[] = {{calls->link->wake_fd, CURL_WAIT_POLLIN, 0},
                                    {fd, CURL_WAIT_POLLIN, 0}};
    int count = 0;
    curl_multi_poll(calls->multi, watched, fd < 0 ? 1 : 2,
                    (int)ceil(1000 * fmax(0, fmin(seconds, KEEP_ALIVE_SECONDS))), NULL);
    link_clear_wake(calls->link);
    curl_multi_perform(calls->multi, &count);
    for (const CURLMsg *ended = NULL; (ended = curl_multi_info_read(calls->multi, &count));)
        end_call(calls, ended->easy_handle, ended->data.result);
}

static void keep_response(void *context, const call_response *response) {
    call_response *kept = context;
    *kept =
        (call_response){response->code, response->status, cJSON_Duplicate(response->json, true)};
}

call_response calls_make(calls *calls, call_request request) {
    call_response response = {.code = CURLE_AGAIN};
    request.done = keep_response;
    request.context = &response;
    if (!calls_start(calls, &request))
        return (call_response){.code = CURLE_OUT_OF_MEMORY};
    CURL *handle = calls->first->handle;
    while (response.code == CURLE_AGAIN && !link_is_stopping(calls->link))
        calls_wait(calls, -1, (double)request.seconds);
    if (response.code == CURLE_AGAIN)
        end_call(calls, handle, CURLE_ABORTED_BY_CALLBACK);
    return response;
}

void calls_free(calls *calls) {
    if (!calls)
        return;
    calls->is_closing = true;
    while (calls->first)
        end_call(calls, calls->first->handle, CURLE_ABORTED_BY_CALLBACK);
    curl_multi_cleanup(calls->multi);
    free(calls);
}
