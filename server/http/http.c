/*
 * libmicrohttpd calls `handle` once with the headers, once for each piece of the body, and once
 * more. A request that holds a message is then suspended, and its job goes to dispatch; when the
 * job is done the connection is resumed, and `handle` is called a last time to respond.
 *
 * A failed allocation can pass for bad JSON, a wrong signature or a missing field, or leave a hole
 * in a response. But each one sets errno, so `handle` clears that, and it is checked before a
 * message is played and before a response is sent. No endpoint has to check for itself.
 */
#include "server/http/http.h"
#include "server/clock.h"
#include "server/http/deadlines.h"
#include "server/http/headers.h"
#include "server/http/raw_refusal.h"
#include "server/log.h"
#include "server/metrics.h"

#include <errno.h>
#include <math.h>
#include <microhttpd.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { SPARE_FILES = 32 };

struct http {
    struct MHD_Daemon *daemon;
    const router *router;
    deadlines deadlines;
    size_t large_body_bytes; /* held by all requests together */
    atomic_bool is_stopping;
    atomic_size_t unanswered; /* messages that were accepted, and whose replies have not gone */
};

typedef struct {
    enum { READING_HEADERS, READING_BODY, DISPATCHED, CLOSED } stage;
    double started;
    const route *route;
    size_t body_length;
    size_t large_body_bytes;
    exchange exchange;
    char query[];
} request;

static deadline *deadline_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static int socket_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static void track_connection(void *context, struct MHD_Connection *connection, void **deadline,
                             enum MHD_ConnectionNotificationCode event) {
    http *http = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED)
        *deadline = deadlines_add(&http->deadlines, socket_of(connection));
    else
        deadlines_remove(&http->deadlines, *deadline);
}

static const char *find_header(void *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static void log_request(const request *request, unsigned status) {
    const route *route = request ? request->route : NULL;
    /* The route's path and method are logged, since the caller's own could hold anything. */
    const char *path = route ? route->path : "-";
    double seconds = request ? clock_seconds() - request->started : 0;
    /* Printing a double would take longer than all the rest. */
    long tenths = lround(seconds * 10000);
    log_write(LOG_INFO, "%s %s %u %ld.%ld ms", route ? route->method : "-", path, status,
              tenths / 10, tenths % 10);
    metrics_count_request(path, status, seconds);
}

static enum MHD_Result refuse_and_close(const request *request, struct MHD_Connection *connection,
                                        unsigned (*send_refusal)(int socket)) {
    log_request(request, send_refusal(socket_of(connection)));
    return MHD_NO;
}

/* This is the only callback that sees the query as it was sent, which signatures cover. */
static void *begin_request(void *context, const char *target, struct MHD_Connection *connection) {
    const http *http = context;
    const char *mark = target ? strchr(target, '?') : NULL;
    const char *query = mark ? mark + 1 : "";
    /* A connection has no deadline if there was no memory for one. */
    request *request = deadline_of(connection) ? malloc(sizeof *request + strlen(query) + 1) : NULL;
    if (!request)
        return NULL;
    request->stage = READING_HEADERS;
    request->started = clock_seconds();
    request->route = NULL;
    request->body_length = request->large_body_bytes = 0;
    memcpy(request->query, query, strlen(query) + 1);
    exchange_init(&request->exchange, &http->router->service);
    request->exchange.query = request->query;
    request->exchange.find_header = find_header;
    request->exchange.headers = connection;
    deadline_set(deadline_of(connection), LIMIT_REQUEST_SECONDS);
    if (!headers_allow_query(query)) {
        refuse_and_close(request, connection, raw_refusal_large_headers);
        request->stage = CLOSED;
    }
    return request;
}

static void end_request(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode reason) {
    (void)reason;
    http *http = context;
    request *request = *state;
    if (!request)
        return;
    if (request->stage == DISPATCHED)
        http->unanswered--;
    deadline_set(deadline_of(connection), LIMIT_IDLE_SECONDS);
    http->large_body_bytes -= request->large_body_bytes;
    exchange_free(&request->exchange);
    free(request);
    *state = NULL;
}

/* Returns NULL if memory has run out, here or in making the exchange's response. */
static struct MHD_Response *make_response(const exchange *exchange) {
    if (errno == ENOMEM || exchange->response.overflowed)
        return NULL;
    /* The body lasts until end_request, which comes after it has been sent. */
    struct MHD_Response *response = MHD_create_response_from_buffer(
        exchange->response.length, exchange->response.text, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return NULL;
    MHD_add_response_header(response, "Content-Type", exchange->media_type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    for (size_t i = 0; i < exchange->response_header_count; i++)
        MHD_add_response_header(response, exchange->response_headers[i].name,
                                exchange->response_headers[i].value);
    if (errno != ENOMEM)
        return response;
    MHD_destroy_response(response);
    return NULL;
}

static enum MHD_Result respond(request *request, struct MHD_Connection *connection) {
    struct MHD_Response *response = make_response(&request->exchange);
    if (!response)
        return refuse_and_close(request, connection, raw_refusal_no_memory);
    log_request(request, request->exchange.status);
    deadline_set(deadline_of(connection), LIMIT_REQUEST_SECONDS);
    enum MHD_Result result = MHD_queue_response(connection, request->exchange.status, response);
    MHD_destroy_response(response);
    return result;
}

static void resume(void *connection) {
    MHD_resume_connection(connection);
}

static enum MHD_Result submit(http *http, request *request, struct MHD_Connection *connection) {
    job *job = &request->exchange.job;
    request->stage = DISPATCHED;
    /* Counted before the check, so that http_stop either waits for this job or prevents it. */
    http->unanswered++;
    if (http->is_stopping) {
        job->result = JOB_STOPPING;
        routes_reply(request->route, &request->exchange);
        return respond(request, connection);
    }
    exchange_release_request(&request->exchange);
    deadline_clear(deadline_of(connection));
    job->done = resume;
    job->context = connection;
    MHD_suspend_connection(connection);
    dispatch_submit(http->router->service.dispatch, job);
    return MHD_YES;
}

static enum MHD_Result refuse_large_body(request *request, struct MHD_Connection *connection) {
    const endpoint *endpoint = request->route ? request->route->endpoint : NULL;
    if (endpoint && endpoint->excuses_large_body &&
        endpoint->excuses_large_body(&request->exchange))
        exchange_respond(&request->exchange, MEDIA_TEXT);
    else
        exchange_refuse(&request->exchange, STATUS_TOO_LARGE,
                        "The body is too large: the limit is %d bytes.", LIMIT_BODY_BYTES);
    return respond(request, connection);
}

/* Large bodies share a fixed amount of memory, so that they cannot crowd out ordinary ones. */
static void take_piece(http *http, request *request, const char *piece, size_t size) {
    hm_buffer *body = &request->exchange.body;
    request->body_length += size;
    if (request->body_length > LIMIT_SMALL_BODY_BYTES && !body->overflowed) {
        body->overflowed = http->large_body_bytes + size > LIMIT_LARGE_BODIES_BYTES;
        request->large_body_bytes += size;
        http->large_body_bytes += size;
    }
    hm_buffer_add_bytes(body, piece, size);
}

static enum MHD_Result take_request(http *http, request *request,
                                    struct MHD_Connection *connection) {
    exchange *exchange = &request->exchange;
    /* Trailers may have come since the first check. */
    if (!headers_fit(connection))
        return refuse_and_close(request, connection, raw_refusal_large_headers);
    if (request->body_length > LIMIT_BODY_BYTES)
        return refuse_large_body(request, connection);
    if (exchange->body.overflowed)
        exchange_refuse_for_now(exchange, "there is no room for a body of this size");
    else if (request->route && request->route->endpoint->receive(exchange) && errno != ENOMEM)
        return submit(http, request, connection);
    return respond(request, connection);
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state) {
    (void)version;
    http *http = context;
    request *request = *state;
    if (!request)
        return refuse_and_close(NULL, connection, raw_refusal_no_memory);
    if (request->stage == CLOSED)
        return MHD_NO;
    exchange *exchange = &request->exchange;
    errno = 0;

    if (request->stage == READING_HEADERS) {
        request->stage = READING_BODY;
        exchange->peer =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
        exchange->method = method;
        exchange->path = path;
        request->route = routes_find(http->router, exchange);
        if (!headers_fit(connection))
            return refuse_and_close(request, connection, raw_refusal_large_headers);
        /*
         * A response now closes the connection, and a client that is still sending may miss it.
         * So a body that is only somewhat too large is read and discarded first.
         */
        unsigned long long declared =
            strtoull(exchange_header(exchange, "Content-Length"), NULL, 10);
        bool is_waiting = find_header(connection, "Expect") != NULL;
        bool is_refused = declared > (is_waiting ? LIMIT_BODY_BYTES : LIMIT_DISCARDED_BYTES);
        return is_refused ? refuse_large_body(request, connection) : MHD_YES;
    }
    if (*piece_size > 0) {
        take_piece(http, request, piece, *piece_size);
        *piece_size = 0;
        return request->body_length <= LIMIT_DISCARDED_BYTES ? MHD_YES : MHD_NO;
    }
    if (request->stage == READING_BODY)
        return take_request(http, request, connection);
    routes_reply(request->route, exchange);
    return respond(request, connection);
}

/* Raises the limit on open files as far as it needs and may. */
static unsigned connections_allowed(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t wanted = LIMIT_CONNECTIONS + SPARE_FILES;
    files.rlim_cur = files.rlim_max < wanted ? files.rlim_max : wanted;
    setrlimit(RLIMIT_NOFILE, &files);
    return (unsigned)(files.rlim_cur / 2 > SPARE_FILES ? files.rlim_cur - SPARE_FILES
                                                       : files.rlim_cur / 2);
}

http *http_start(const listener *listener, const router *router) {
    http *http = calloc(1, sizeof *http);
    if (!http)
        return NULL;
    unsigned connections = connections_allowed();
    http->router = router;
    http->deadlines = (deadlines){.lock = PTHREAD_MUTEX_INITIALIZER, .capacity = connections};
    /* Not epoll: that mode blocks again after a wait that returns exactly 128 events, and stalls.
     */
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, handle, http,
        MHD_OPTION_LISTEN_SOCKET, listener->socket,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)LIMIT_CONNECTION_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, track_connection, http,
        MHD_OPTION_URI_LOG_CALLBACK, begin_request, http,
        MHD_OPTION_NOTIFY_COMPLETED, end_request, http,
        MHD_OPTION_END);
    // clang-format on
    if (http->daemon)
        return http;
    free(http);
    return NULL;
}

void http_enforce_deadlines(http *http) {
    deadlines_enforce(&http->deadlines);
}

/* MHD_stop_daemon aborts if a connection is suspended, and drops replies that are not yet sent. */
void http_stop(http *http) {
    http->is_stopping = true;
    dispatch_stop(http->router->service.dispatch);
    double due = clock_seconds() + LIMIT_STOP_SECONDS;
    while (http->unanswered > 0 && clock_seconds() < due)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    MHD_stop_daemon(http->daemon);
    free(http);
}
