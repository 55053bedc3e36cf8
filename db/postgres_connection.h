/* A connection to PostgreSQL in pipeline mode, which is made again whenever it has been lost. */
#ifndef DB_POSTGRES_CONNECTION_H
#define DB_POSTGRES_CONNECTION_H

#include "db/engine.h"

#include <libpq-fe.h>

/* What to do with a result that is still to come. */
typedef struct {
    engine_reader *reader;
    void *context;
} postgres_callback;

typedef struct {
    postgres_callback *all;
    size_t count, capacity;
} postgres_callbacks;

/* Failures go to the store, through store_fail. */
typedef struct {
    store *store;
    char *url;
    PGconn *libpq; /* NULL while there is none */
    bool is_new;   /* it was made for the current transaction */
    int lock_timeout_ms;
    const char *prepared[ENGINE_STATEMENTS_MAX];
    size_t prepared_count;
    postgres_callbacks callbacks; /* one for each queued statement, in order */
} postgres_connection;

void postgres_connection_init(postgres_connection *connection, store *store, const char *url);
void postgres_connection_set_lock_timeout(postgres_connection *connection, int milliseconds);
void postgres_connection_close(postgres_connection *connection);

void postgres_connection_add_callback(postgres_connection *connection,
                                      postgres_callbacks *callbacks, postgres_callback callback);

/* Call at the start of each transaction. */
void postgres_connection_connect(postgres_connection *connection);
void postgres_connection_queue(postgres_connection *connection, const char *sql,
                               const engine_value *values, size_t count, engine_reader *reader,
                               void *context);
/* Queues a statement that is not worth preparing, and need not be static. */
void postgres_connection_queue_once(postgres_connection *connection, const char *sql);
/* Sends all that is queued, and hands out the results. After a failure, nothing stays locked. */
void postgres_connection_collect(postgres_connection *connection, bool is_commit);

#endif
