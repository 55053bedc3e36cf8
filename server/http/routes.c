#include "server/http/routes.h"
#include "core/array.h"
#include "server/chat/view/reply.h"
#include "server/gateways/gateways.h"
#include "server/site/site.h"

#include <assert.h>
#include <string.h>

static const route routes[] = {
    {"POST", "/webhook", &webhook_gateway},       {"POST", "/imified", &imified_gateway},
    {"POST", "/twilio", &twilio_gateway},         {"POST", "/kannel", &kannel_gateway},
    {"POST", "/slack", &slack_gateway},           {"POST", "/mattermost", &mattermost_gateway},
    {"POST", "/telegram", &telegram_gateway},     {"POST", "/discord", &discord_gateway},
    {"GET", "/", &page_files_endpoint},           {"GET", "/page/*", &page_files_endpoint},
    {"GET", "/api/game", &page_game_endpoint},    {"POST", "/api/message", &page_message_endpoint},
    {"POST", "/api/list", &page_list_endpoint},   {"GET", "/api/winrate", &page_winrate_endpoint},
    {"GET", "/api/text", &page_text_endpoint},    {"GET", "/healthz", &health_endpoint},
    {"GET", "/readyz", &ready_endpoint},          {"GET", "/metrics", &metrics_endpoint},
    {"POST", "/api/leave", &page_leave_endpoint},
};

static_assert(COUNT_OF(routes) <= ROUTES_MAX, "each route needs a place for its credential");

size_t routes_count(void) {
    return COUNT_OF(routes);
}

const route *routes_at(size_t index) {
    return &routes[index];
}

bool routes_is_on(const router *router, const route *route) {
    if (route->endpoint->is_part_of_page)
        return router->service.has_page;
    return !route->endpoint->is_off_without_credential || router->credentials[route - routes];
}

static bool takes_path(const route *route, const char *path) {
    if (strcmp(route->path, "/") == 0)
        return page_is_home(path);
    size_t fixed = strcspn(route->path, "*");
    return strncmp(route->path, path, fixed) == 0 && (route->path[fixed] || !path[fixed]);
}

static bool takes_method(const route *route, const char *method) {
    return strcmp(route->method, strcmp(method, "HEAD") == 0 ? "GET" : method) == 0;
}

const route *routes_find(const router *router, exchange *exchange) {
    for (const route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if (!takes_path(route, exchange->path) || !routes_is_on(router, route))
            continue;
        exchange->credential = router->credentials[route - routes];
        exchange->job.message.medium = route->endpoint->medium;
        double allowed = route->endpoint->seconds_allowed;
        exchange->job.seconds_allowed = allowed > 0 ? allowed : LIMIT_WAIT_SECONDS;
        if (takes_method(route, exchange->method))
            return route;
        exchange_add_header(exchange, "Allow", takes_method(route, "GET") ? "GET, HEAD" : "POST");
        exchange_refuse(exchange, STATUS_WRONG_METHOD, "The method must be %s.", route->method);
        return NULL;
    }
    exchange_refuse(exchange, STATUS_NOT_FOUND, "No such route. Messages go to POST /webhook.");
    return NULL;
}

static void ask_to_slow_down(const endpoint *endpoint, exchange *exchange) {
    const char *plea = endpoint_explain_skip(exchange);
    if (endpoint->understands_429) {
        exchange_add_header(exchange, "Retry-After", "2");
        exchange_refuse(exchange, STATUS_TOO_FAST, "%s", plea);
    } else {
        endpoint->reply(exchange);
    }
}

void routes_reply(const route *route, exchange *exchange) {
    switch (exchange->job.result) {
    case JOB_DONE:
        route->endpoint->reply(exchange);
        break;
    case JOB_FAILED:
        exchange_refuse_for_now(exchange, "the database is unavailable");
        break;
    case JOB_OVERLOADED:
    case JOB_WAITING:
        exchange_refuse_for_now(exchange, "the server is overloaded");
        break;
    case JOB_TOO_FAST:
        ask_to_slow_down(route->endpoint, exchange);
        break;
    case JOB_STOPPING:
        exchange_refuse_for_now(exchange, "the server is stopping");
        break;
    }
}
