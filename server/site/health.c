/* The routes for operators' probes and monitors. */
#include "server/metrics.h"
#include "server/request/token.h"
#include "server/site/site.h"

static void respond_ok(exchange *exchange) {
    hm_buffer_add(exchange_respond(exchange, MEDIA_TEXT), "ok\n");
}

static bool report_alive(exchange *exchange) {
    respond_ok(exchange);
    return false;
}

const endpoint health_endpoint = {.name = "health", .receive = report_alive};

static bool probe_store(exchange *exchange) {
    exchange->job.is_probe = true;
    return true;
}

const endpoint ready_endpoint = {.name = "ready", .receive = probe_store, .reply = respond_ok};

static bool report_metrics(exchange *exchange) {
    if (token_admits(exchange))
        metrics_write(exchange_respond(exchange, "text/plain; version=0.0.4; charset=utf-8"),
                      dispatch_queue_length(exchange->service->dispatch));
    return false;
}

const endpoint metrics_endpoint = {
    .name = "metrics", .credential_name = TOKEN_NAME, .receive = report_metrics};
