/*
 * Requests through the table of routes, from decoding to the encoded reply. An input is a line
 * each for the path with its query, the media type and the value of every other header; then the
 * body.
 */
#include "server/http/routes.h"
#include "server/crypto.h"
#include "server/site/site.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <time.h>

/* The linker sends calls here, so that each signature is checked and then accepted anyway. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define ACCEPT_AFTER(check)                                                                        \
    bool __real_##check(const char *signature, const char *key, const hm_buffer *text);            \
    bool __wrap_##check(const char *signature, const char *key, const hm_buffer *text);            \
    bool __wrap_##check(const char *signature, const char *key, const hm_buffer *text) {           \
        __real_##check(signature, key, text);                                                      \
        return true;                                                                               \
    }
ACCEPT_AFTER(crypto_is_sha1_base64)
ACCEPT_AFTER(crypto_is_sha256_hex)
ACCEPT_AFTER(crypto_is_ed25519_hex)

/* There is no writer thread here, so its quotas are stood in for by some that have no limit. */
quotas *__wrap_dispatch_quotas(dispatch *dispatch);
quotas *__wrap_dispatch_quotas(dispatch *dispatch) {
    (void)dispatch;
    static quotas unlimited = {.lock = PTHREAD_MUTEX_INITIALIZER};
    return &unlimited;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
    const char *media_type, *other;
    char now[24];
} headers;

static const char *find_header(void *context, const char *name) {
    const headers *headers = context;
    if (strstr(name, "Timestamp"))
        return headers->now;
    if (strcmp(name, "Origin") == 0 && !strchr(headers->other, '/'))
        return NULL;
    return strcmp(name, "Content-Type") == 0 ? headers->media_type : headers->other;
}

static const char *next_line(char **rest) {
    return *rest ? strsep(rest, "\n") : "";
}

static void handle(const router *router, exchange *exchange) {
    const route *route = routes_find(router, exchange);
    if (!route || route->endpoint == &metrics_endpoint || !route->endpoint->receive(exchange))
        return;
    job *job = &exchange->job;
    job->seconds_allowed = 0;
    job_runner runner = {.now = 1, .store = fuzz_bot()->store, .worlds = fuzz_bot()->worlds};
    if (!job->is_probe && batch_run(&runner, &job, 1) != STORE_OK)
        abort();
    routes_reply(route, exchange);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    router router = {.service = {.worlds = fuzz_bot()->worlds,
                                 .public_url = "https://bot.example",
                                 .has_page = true}};
    for (size_t i = 0; i < ROUTES_MAX; i++)
        router.credentials[i] = "secret";
    char *text = strndup((const char *)data, size);
    char *rest = text;
    char *target = strsep(&rest, "\n");
    headers headers = {.media_type = next_line(&rest)};
    headers.other = next_line(&rest);
    snprintf(headers.now, sizeof headers.now, "%lld", (long long)time(NULL));

    exchange exchange;
    exchange_init(&exchange, &router.service);
    exchange.method = rest ? "POST" : "GET";
    exchange.path = strsep(&target, "?");
    exchange.query = target ? target : "";
    exchange.find_header = find_header;
    exchange.headers = &headers;
    if (rest)
        hm_buffer_add_bytes(&exchange.body, (const char *)data + (rest - text),
                            size - (size_t)(rest - text));
    handle(&router, &exchange);
    assert(exchange.status < 500 && hm_is_utf8(exchange.response.text, exchange.response.length));
    exchange_free(&exchange);
    free(text);
    return 0;
}
