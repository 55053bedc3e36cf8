/* A connection to PostgreSQL in pipeline mode, which is made again whenever it has been lost. */
#ifndef DB_POSTGRES_LINK_H
#define DB_POSTGRES_LINK_H

#include "db/engine.h"

#include <libpq-fe.h>

/* What to do with a result that is still to come. */
typedef struct {
    engine_reader *reader;
    void *context;
} postgres_errand;

typedef struct {
    postgres_errand *all;
    size_t count, capacity;
} postgres_errands;

/* Failures go to the store, through store_fail. */
typedef struct {
    store *store;
    char *url;
    PGconn *connection; /* NULL while there is none */
    bool is_fresh;      /* it was made for the current transaction */
    int patience;       /* for a lock, in milliseconds */
    const char *prepared[ENGINE_STATEMENTS_MAX];
    size_t prepared_count;
    postgres_errands errands;
} postgres_link;

void postgres_link_init(postgres_link *link, store *store, const char *url);
void postgres_link_set_patience(postgres_link *link, int milliseconds);
void postgres_link_close(postgres_link *link);

void postgres_link_add_errand(postgres_link *link, postgres_errands *errands,
                              postgres_errand errand);

/* Call at the start of each transaction. */
void postgres_link_connect(postgres_link *link);
void postgres_link_queue(postgres_link *link, const char *sql, const engine_value *values,
                         size_t count, engine_reader *reader, void *context);
/* Queues a statement that is not worth preparing, and need not be static. */
void postgres_link_queue_once(postgres_link *link, const char *sql);
/* Sends all that is queued, and hands out the results. After a failure, nothing stays locked. */
void postgres_link_collect(postgres_link *link, bool is_commit);

#endif
