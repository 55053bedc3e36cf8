#include "server/links/calls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CONNECT_SECONDS = 15, CALL_SECONDS = 20, KEEP_ALIVE_SECONDS = 60, CONNECTIONS_MAX = 256 };

typedef struct call {
    CURL *handle;
    struct curl_slist *headers;
    hm_buffer body;
    call_request request; /* of which only `done` and `context` last */
    struct call *next;
} call;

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
    /* OpenSSL reads the system's folder of authorities as needed, but a bundle all at once. So to
     * save memory the system's bundle is turned off, if there is such a folder. */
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

bool calls_set_base_url(calls *calls, const char *api, const char *path) {
    hm_buffer url = hm_buffer_over(calls->base_url, sizeof calls->base_url);
    int length = (int)strlen(api);
    hm_buffer_printf(&url, "%.*s%s", length - (api[length - 1] == '/'), api, path);
    url_parts parts;
    return !url.overflowed && url_parse(url.text, &parts) && url_may_carry_credential(&parts);
}

bool calls_open(calls *calls) {
    calls->multi = curl_multi_init();
    if (calls->multi)
        curl_multi_setopt(calls->multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)CONNECTIONS_MAX);
    else
        calls_fail(calls->link, CURLE_OUT_OF_MEMORY);
    return calls->multi != NULL;
}

/* A body over the limit ends the call with CURLE_WRITE_ERROR. */
static size_t take_bytes(char *bytes, size_t size, size_t count, void *context) {
    hm_buffer *body = context;
    hm_buffer_add_bytes(body, bytes, size * count);
    return body->overflowed ? 0 : count;
}

bool calls_start(calls *calls, call_request request) {
    hm_buffer url = HM_BUFFER(URL_SIZE + LIMIT_HEADER_BYTES);
    hm_buffer_printf(&url, "%s%s", calls->base_url, request.path);
    call *call = malloc(sizeof *call);
    CURL *handle = call ? calls_new_handle(calls->link, url.text) : NULL;
    if (!handle || curl_multi_add_handle(calls->multi, handle) != CURLM_OK) {
        curl_easy_cleanup(handle);
        free(call);
        return false;
    }
    *call = (struct call){handle, curl_slist_append(NULL, "Content-Type: " MEDIA_JSON),
                          hm_buffer_growing(LIMIT_LINK_BODY_BYTES), request, calls->first};
    if (call->headers && request.header)
        curl_slist_append(call->headers, request.header);
    if (request.body)
        curl_easy_setopt(handle, CURLOPT_COPYPOSTFIELDS, request.body);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, call->headers);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, calls->agent);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT, CALL_SECONDS + request.extra_seconds);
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
    call->request.done(call->request.context, &response);
    cJSON_Delete(response.json);
    free(call);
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
    if (!calls_start(calls, request))
        return (call_response){.code = CURLE_OUT_OF_MEMORY};
    CURL *handle = calls->first->handle;
    while (response.code == CURLE_AGAIN && !calls->link->is_stopping)
        calls_wait(calls, -1, CALL_SECONDS);
    if (response.code == CURLE_AGAIN)
        end_call(calls, handle, CURLE_ABORTED_BY_CALLBACK);
    return response;
}

bool calls_may_retry(const call_response *response) {
    return response->code != CURLE_OK || response->status == STATUS_TOO_FAST ||
           response->status >= 500;
}

void calls_close(calls *calls) {
    while (calls->first)
        end_call(calls, calls->first->handle, CURLE_ABORTED_BY_CALLBACK);
    curl_multi_cleanup(calls->multi);
}
