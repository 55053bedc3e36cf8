#include "db/postgres_link.h"

#include <assert.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { BIGINT_OID = 20, SILENCE_MAX_MS = 15000, PATIENCE_MS = 5000, NUMBER_SIZE = 24 };

/*
 * A server that freezes must not keep its locks. A reply
 * promises that its move is on disk, whatever the database's default. Plans are made once, and
 * must use the keys even though the tables were empty at the time.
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

void postgres_link_init(postgres_link *link, store *store, const char *url) {
    *link = (postgres_link){.store = store, .url = strdup(url), .patience = PATIENCE_MS};
    if (!link->url)
        store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    else if (!is_well_formed(url))
        store_fail(store, STORE_FAILED,
                   "its URL is malformed; in a name or password, write @ / %% as %%40 %%2F %%25");
}

static void disconnect(postgres_link *link) {
    PQfinish(link->connection);
    link->connection = NULL;
    link->prepared_count = link->errands.count = 0;
}

/* The next connection will have it. */
void postgres_link_set_patience(postgres_link *link, int milliseconds) {
    link->patience = milliseconds;
    disconnect(link);
}

void postgres_link_close(postgres_link *link) {
    disconnect(link);
    free(link->errands.all);
    free(link->url);
}

static void fail_with(postgres_link *link, store_status status, const char *message) {
    store_fail(link->store, status, "%.*s", (int)strcspn(message, "\n"), message);
}

static void ignore_notice(void *context, const char *notice) {
    (void)context;
    (void)notice;
}

void postgres_link_connect(postgres_link *link) {
    link->is_fresh = !link->connection;
    if (link->connection)
        return;
    /* The URL overrides what comes before it. */
    link->connection =
        PQconnectdbParams((const char *[]){"connect_timeout", "fallback_application_name", "dbname",
                                           "client_encoding", NULL},
                          (const char *[]){"3", "hangbot", link->url, "UTF8", NULL}, true);
    const char *encoding = PQparameterStatus(link->connection, "server_encoding");
    if (PQstatus(link->connection) != CONNECTION_OK ||
        PQsetnonblocking(link->connection, true) != 0 || !PQenterPipelineMode(link->connection))
        fail_with(link, STORE_FAILED, PQerrorMessage(link->connection));
    else if (encoding && strcmp(encoding, "UTF8") != 0 && strcmp(encoding, "SQL_ASCII") != 0)
        store_fail(link->store, STORE_FAILED, "its encoding is %s, and must be UTF8", encoding);
    if (link->store->status != STORE_OK) {
        disconnect(link);
        return;
    }
    PQsetNoticeProcessor(link->connection, ignore_notice, NULL);
    postgres_link_queue(link, session_settings, VALUES(NUMBER(link->patience)), NULL, NULL);
    postgres_link_collect(link, false);
}

/* An old connection may have died unnoticed, and until the commit is sent a new one can start over.
 */
static void fail_connection(postgres_link *link, bool may_have_committed, const char *message) {
    fail_with(link, link->is_fresh || may_have_committed ? STORE_FAILED : STORE_CONFLICT, message);
}

void postgres_link_add_errand(postgres_link *link, postgres_errands *errands,
                              postgres_errand errand) {
    if (errands->count == errands->capacity) {
        size_t capacity = 2 * errands->capacity + ENGINE_STATEMENTS_MAX;
        postgres_errand *grown = realloc(errands->all, capacity * sizeof *grown);
        if (!grown) {
            fail_with(link, STORE_FAILED, hm_status_text(HM_NO_MEMORY));
            return;
        }
        errands->all = grown;
        errands->capacity = capacity;
    }
    errands->all[errands->count++] = errand;
}

static void expect_result(postgres_link *link, int was_sent, postgres_errand errand) {
    if (was_sent)
        postgres_link_add_errand(link, &link->errands, errand);
    else
        fail_connection(link, false, PQerrorMessage(link->connection));
}

void postgres_link_queue_once(postgres_link *link, const char *sql) {
    expect_result(link, PQsendQueryParams(link->connection, sql, 0, NULL, NULL, NULL, NULL, 0),
                  (postgres_errand){0});
}

void postgres_link_queue(postgres_link *link, const char *sql, const engine_value *values,
                         size_t count, engine_reader *reader, void *context) {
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
    while (index < link->prepared_count && link->prepared[index] != sql)
        index++;
    assert(index < ENGINE_STATEMENTS_MAX);
    char name[NUMBER_SIZE];
    snprintf(name, sizeof name, "s%zu", index);
    if (index == link->prepared_count) {
        link->prepared[link->prepared_count++] = sql;
        expect_result(link, PQsendPrepare(link->connection, name, sql, (int)count, types),
                      (postgres_errand){0});
    }
    expect_result(link,
                  PQsendQueryPrepared(link->connection, name, (int)count, texts, NULL, NULL, 0),
                  (postgres_errand){reader, context});
}

/* Returns why no result will come, or NULL once one can be had without blocking. */
static const char *await_result(PGconn *connection) {
    while (PQisBusy(connection)) {
        int unsent = PQflush(connection);
        if (unsent == 0 && !PQisBusy(connection))
            break;
        struct pollfd socket = {.fd = PQsocket(connection),
                                .events = unsent ? POLLIN | POLLOUT : POLLIN};
        if (unsent >= 0 && poll(&socket, 1, SILENCE_MAX_MS) == 0)
            return "it has stopped answering";
        if (unsent < 0 || !PQconsumeInput(connection))
            return PQerrorMessage(connection);
    }
    return NULL;
}

static PGresult *next_result(postgres_link *link, bool is_commit) {
    const char *problem = await_result(link->connection);
    if (problem)
        fail_connection(link, is_commit, problem);
    return problem ? NULL : PQgetResult(link->connection);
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
static void fail_statement(postgres_link *link, const PGresult *result, bool is_commit) {
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    /* A serialization failure, a deadlock, or our own time-out on idleness. */
    if (state && message && strstr("40001 40P01 25P03", state))
        fail_with(link, STORE_CONFLICT, message);
    else if (state && message && strcmp(state, "55P03") == 0)
        fail_with(link, STORE_LOCKED, message);
    else if (state && message && strstr("XX001 XX002", state))
        fail_with(link, STORE_DAMAGED, message);
    else if (state && message && is_rejection(state))
        store_fail(link->store, STORE_REJECTED, "%.*s", (int)strcspn(message, ":\n"), message);
    else if (!state || !message || strncmp(state, "57P", 3) == 0)
        fail_connection(link, is_commit, message ? message : PQerrorMessage(link->connection));
    else
        fail_with(link, STORE_FAILED, message);
}

static void deliver(const PGresult *result, const postgres_errand *errand) {
    const char *columns[ENGINE_COLUMNS_MAX + 1] = {0};
    for (int row = 0; errand->reader && row < PQntuples(result); row++) {
        for (int column = 0; column < PQnfields(result) && column < ENGINE_COLUMNS_MAX; column++)
            columns[column] = PQgetvalue(result, row, column);
        errand->reader(errand->context, columns);
    }
}

void postgres_link_collect(postgres_link *link, bool is_commit) {
    const store *store = link->store;
    if (store->status == STORE_OK && !PQpipelineSync(link->connection))
        fail_connection(link, is_commit, PQerrorMessage(link->connection));
    for (size_t i = 0; store->status == STORE_OK && i < link->errands.count; i++) {
        PGresult *result = next_result(link, is_commit);
        ExecStatusType status = PQresultStatus(result);
        if (status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK) {
            deliver(result, &link->errands.all[i]);
            PQclear(next_result(link, is_commit)); /* the NULL that ends each statement */
        } else {
            fail_statement(link, result, is_commit);
        }
        PQclear(result);
    }
    link->errands.count = 0;
    if (store->status == STORE_OK)
        PQclear(next_result(link, is_commit)); /* the mark of the sync */
    /* Hanging up is the one way out of a failed pipeline that always works, and it rolls back. */
    if (store->status != STORE_OK)
        disconnect(link);
}
