/*
 * Makes one statement over arrays out of many fetches or puts of one row. PostgreSQL spends
 * far longer on starting a statement than on one more row.
 */
#ifndef DB_POSTGRES_BATCH_H
#define DB_POSTGRES_BATCH_H

#include "db/postgres_connection.h"

enum { POSTGRES_BATCH_STATEMENTS_MAX = 16 };

typedef struct {
    const char *sql;
    size_t array_count;
    hm_buffer arrays[ENGINE_COLUMNS_MAX]; /* one a column; a fetch's first has its callbacks */
} postgres_batch_statement;

/* Starts as zeros, but for the connection. */
typedef struct {
    postgres_connection *connection;
    postgres_batch_statement statements[POSTGRES_BATCH_STATEMENTS_MAX];
    size_t statement_count;
    postgres_callbacks callbacks; /* of this transaction's fetches */
} postgres_batch;

/* Call at the start of each transaction. */
void postgres_batch_begin(postgres_batch *batch);
/* Adds a `fetch`, or a `put` if the callback has no reader. */
void postgres_batch_add(postgres_batch *batch, const engine_table *table,
                        const engine_value *values, size_t count, postgres_callback callback);
/* Queues on the connection all that has been added. */
void postgres_batch_flush(postgres_batch *batch);
void postgres_batch_free(postgres_batch *batch);

#endif
