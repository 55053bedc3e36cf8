/*
 * Makes one statement over arrays out of many fetches or puts of one row. PostgreSQL spends
 * far longer on starting a statement than on one more row.
 */
#ifndef DB_POSTGRES_GATHER_H
#define DB_POSTGRES_GATHER_H

#include "db/postgres_link.h"

enum { POSTGRES_GATHERED_MAX = 16 };

typedef struct {
    const engine_table *table;
    bool is_fetch;
    hm_buffer array_sql; /* the link knows it by its address, so it lasts as long as the link */
    size_t array_count;
    hm_buffer arrays[ENGINE_COLUMNS_MAX]; /* one for each value; a fetch's last has its errands */
} postgres_gathered;

/* Starts as zeros, but for the link. */
typedef struct {
    postgres_link *link;
    postgres_gathered statements[POSTGRES_GATHERED_MAX];
    size_t statement_count;
    postgres_errands errands; /* of this transaction's fetches */
} postgres_gatherer;

/* Call at the start of each transaction. */
void postgres_gather_begin(postgres_gatherer *gatherer);
/* Takes the engine's `fetch`, or with no reader its `put`. */
void postgres_gather(postgres_gatherer *gatherer, const engine_table *table,
                     const engine_value *values, size_t count, postgres_errand errand);
/* Queues on the link all that has been gathered. */
void postgres_gather_flush(postgres_gatherer *gatherer);
void postgres_gather_free(postgres_gatherer *gatherer);

#endif
