#include "db/postgres_connection.h"

#include <assert.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum {
    BIGINT_OID = 20,
    RESPONSE_TIMEOUT_MS = 15000,
    DEFAULT_LOCK_TIMEOUT_MS = 5000,
    NUMBER_SIZE = 24
};

/*
 * The idle timeout frees the locks of a server that has frozen. Commits are synchronous whatever
 * the database's default, since a reply promises that its move is on disk. Each query is planned
 * once, and must use an index even if its table was empty at the time.
 */
static const char session_settings[] =
    "SELECT set_config('idle_in_transaction_session_timeout', '10s', false),"
    " set_config('lock_timeout', $1::text, false),"
    " set_config('plan_cache_mode', 'force_generic_plan', false),"
    " set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),"
    " set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', "
    "'on'), false)";

/* libpq's own complaints about a URL quote it, or pieces of a password that it took for a host. */
static bool is_well_formed(const char *url) {
    const char *authority = strstr(url, "://") + 3;
    const char *end = authority + strcspn(authority, "@/");
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_parsed = options != NULL;
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (option->val && strcmp(option->keyword, "port") == 0)
            is_parsed = option->val[strspn(option->val, "0123456789,")] == '\0';
    PQconninfoFree(options);
    return is_parsed && !(*end && strchr(end + 1, '@'));
}

void postgres_connection_init(postgres_connection *connection, store *store, const char *url) {
    *connection = (postgres_connection){
        .store = store, .url = strdup(url), .lock_timeout_ms = DEFAULT_LOCK_TIMEOUT_MS};
    if (!connection->url)
        store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    else if (!is_well_formed(url))
        store_fail(store, STORE_FAILED,
                   "its URL is malformed; in a name or password, write @ / %% as %%40 %%2F %%25");
}

static void disconnect(postgres_connection *connection) {
    PQfinish(connection->libpq);
    connection->libpq = NULL;
    connection->prepared_count = connection->callbacks.count = 0;
}

/* It is set on connecting, so this disconnects. */
void postgres_connection_set_lock_timeout(postgres_connection *connection, int milliseconds) {
    connection->lock_timeout_ms = milliseconds;
    disconnect(connection);
}

void postgres_connection_close(postgres_connection *connection) {
    disconnect(connection);
    free(connection->callbacks.all);
    free(connection->url);
}

static void fail_with(postgres_connection *connection, store_status status, const char *message) {
    store_fail(connection->store, status, "%.*s", (int)strcspn(message, "\n"), message);
}

static void ignore_notice(void *context, const char *notice) {
    (void)context;
    (void)notice;
}

void postgres_connection_connect(postgres_connection *connection) {
    connection->is_new = !connection->libpq;
    if (connection->libpq)
        return;
    /* The URL overrides what comes before it. */
    connection->libpq =
        PQconnectdbParams((const char *[]){"connect_timeout", "fallback_application_name", "dbname",
                                           "client_encoding", NULL},
                          (const char *[]){"3", "hangbot", connection->url, "UTF8", NULL}, true);
    const char *encoding = PQparameterStatus(connection->libpq, "server_encoding");
    if (PQstatus(connection->libpq) != CONNECTION_OK ||
        PQsetnonblocking(connection->libpq, true) != 0 || !PQenterPipelineMode(connection->libpq))
        fail_with(connection, STORE_FAILED, PQerrorMessage(connection->libpq));
    else if (encoding && strcmp(encoding, "UTF8") != 0 && strcmp(encoding, "SQL_ASCII") != 0)
        store_fail(connection->store, STORE_FAILED, "its encoding is %s, and must be UTF8",
                   encoding);
    if (connection->store->status != STORE_OK) {
        disconnect(connection);
        return;
    }
    PQsetNoticeProcessor(connection->libpq, ignore_notice, NULL);
    postgres_connection_queue(connection, session_settings,
                              VALUES(NUMBER(connection->lock_timeout_ms)), NULL, NULL);
    postgres_connection_collect(connection, false);
}

/* An old connection may have died while idle, so its failure is reported as a conflict, which
 * the caller retries. That is not safe once the commit has been sent.
 */
static void fail_connection(postgres_connection *connection, bool may_have_committed,
                            const char *message) {
    fail_with(connection, connection->is_new || may_have_committed ? STORE_FAILED : STORE_CONFLICT,
              message);
}

void postgres_connection_add_callback(postgres_connection *connection,
                                      postgres_callbacks *callbacks, postgres_callback callback) {
    if (callbacks->count == callbacks->capacity) {
        size_t capacity = 2 * callbacks->capacity + ENGINE_STATEMENTS_MAX;
        postgres_callback *grown = realloc(callbacks->all, capacity * sizeof *grown);
        if (!grown) {
            fail_with(connection, STORE_FAILED, hm_status_text(HM_NO_MEMORY));
            return;
        }
        callbacks->all = grown;
        callbacks->capacity = capacity;
    }
    callbacks->all[callbacks->count++] = callback;
}

static void expect_result(postgres_connection *connection, int was_sent,
                          postgres_callback callback) {
    if (was_sent)
        postgres_connection_add_callback(connection, &connection->callbacks, callback);
    else
        fail_connection(connection, false, PQerrorMessage(connection->libpq));
}

void postgres_connection_queue_once(postgres_connection *connection, const char *sql) {
    expect_result(connection,
                  PQsendQueryParams(connection->libpq, sql, 0, NULL, NULL, NULL, NULL, 0),
                  (postgres_callback){0});
}

void postgres_connection_queue(postgres_connection *connection, const char *sql,
                               const engine_value *values, size_t count, engine_reader *reader,
                               void *context) {
    assert(count <= ENGINE_COLUMNS_MAX);
    Oid types[ENGINE_COLUMNS_MAX];
    const char *texts[ENGINE_COLUMNS_MAX];
    char numbers[ENGINE_COLUMNS_MAX][NUMBER_SIZE];
    for (size_t i = 0; i < count; i++) {
        types[i] = values[i].text ? InvalidOid : BIGINT_OID;
        texts[i] = values[i].text ? values[i].text : numbers[i];
        if (!values[i].text)
            snprintf(numbers[i], NUMBER_SIZE, "%" PRId64, values[i].number);
    }
    size_t index = 0;
    while (index < connection->prepared_count && connection->prepared[index] != sql)
        index++;
    assert(index < ENGINE_STATEMENTS_MAX);
    char name[NUMBER_SIZE];
    snprintf(name, sizeof name, "s%zu", index);
    if (index == connection->prepared_count) {
        connection->prepared[connection->prepared_count++] = sql;
        expect_result(connection, PQsendPrepare(connection->libpq, name, sql, (int)count, types),
                      (postgres_callback){0});
    }
    expect_result(connection,
                  PQsendQueryPrepared(connection->libpq, name, (int)count, texts, NULL, NULL, 0),
                  (postgres_callback){reader, context});
}

/* Returns why no result will come, or NULL once one can be had without blocking. */
static const char *await_result(PGconn *libpq) {
    while (PQisBusy(libpq)) {
        int unsent = PQflush(libpq);
        if (unsent == 0 && !PQisBusy(libpq))
            break;
        struct pollfd socket = {.fd = PQsocket(libpq),
                                .events = unsent ? POLLIN | POLLOUT : POLLIN};
        if (unsent >= 0 && poll(&socket, 1, RESPONSE_TIMEOUT_MS) == 0)
            return "it has stopped answering";
        if (unsent < 0 || !PQconsumeInput(libpq))
            return PQerrorMessage(libpq);
    }
    return NULL;
}

static PGresult *next_result(postgres_connection *connection, bool is_commit) {
    const char *problem = await_result(connection->libpq);
    if (problem)
        fail_connection(connection, is_commit, problem);
    return problem ? NULL : PQgetResult(connection->libpq);
}

/* A data exception, a constraint violation, a value too large to index, or a trigger's refusal. */
static bool is_rejection(const char *state) {
    return strncmp(state, "22", 2) == 0 || strncmp(state, "23", 2) == 0 ||
           strstr("54000 P0001", state);
}

/*
 * Only the primary message is kept, since the detail can quote a player's row. So can what follows
 * the colon of a rejection.
 */
static void fail_statement(postgres_connection *connection, const PGresult *result,
                           bool is_commit) {
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state || !message || strncmp(state, "57P", 3) == 0) /* the server has gone */
        fail_connection(connection, is_commit,
                        message ? message : PQerrorMessage(connection->libpq));
    /* A serialization failure, a deadlock, or our own time-out on idleness. */
    else if (strstr("40001 40P01 25P03", state))
        fail_with(connection, STORE_CONFLICT, message);
    else if (strcmp(state, "55P03") == 0)
        fail_with(connection, STORE_LOCKED, message);
    else if (strstr("XX001 XX002", state))
        fail_with(connection, STORE_DAMAGED, message);
    else if (is_rejection(state))
        store_fail(connection->store, STORE_REJECTED, "%.*s", (int)strcspn(message, ":\n"),
                   message);
    else
        fail_with(connection, STORE_FAILED, message);
}

static void deliver(const PGresult *result, const postgres_callback *callback) {
    const char *columns[ENGINE_COLUMNS_MAX + 1] = {0};
    for (int row = 0; callback->reader && row < PQntuples(result); row++) {
        for (int column = 0; column < PQnfields(result) && column < ENGINE_COLUMNS_MAX; column++)
            columns[column] = PQgetvalue(result, row, column);
        callback->reader(callback->context, columns);
    }
}

void postgres_connection_collect(postgres_connection *connection, bool is_commit) {
    const store *store = connection->store;
    if (store->status == STORE_OK && !PQpipelineSync(connection->libpq))
        fail_connection(connection, is_commit, PQerrorMessage(connection->libpq));
    for (size_t i = 0; store->status == STORE_OK && i < connection->callbacks.count; i++) {
        PGresult *result = next_result(connection, is_commit);
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK) {
            deliver(result, &connection->callbacks.all[i]);
            PQclear(next_result(connection, is_commit)); /* the NULL that ends each statement */
        } else {
            fail_statement(connection, result, is_commit);
        }
        PQclear(result);
    }
    connection->callbacks.count = 0;
    if (store->status == STORE_OK)
        PQclear(next_result(connection, is_commit)); /* the mark of the sync */
    /* Disconnecting is the only sure way out of a failed pipeline, and it rolls back. */
    if (store->status != STORE_OK)
        disconnect(connection);
}
