/*
 * What the store needs from a database. The SQL is written once, with $1, $2... for values.
 *
 * Statements are run between `begin` and `commit`. An engine may queue them until `wait` or
 * `commit`, so that a batch costs few round trips. After the first failure the rest are skipped,
 * and `wait` or `commit` reports it and rolls the transaction back.
 */
#ifndef DB_ENGINE_H
#define DB_ENGINE_H

#include "core/array.h"
#include "db/store.h"

enum { ENGINE_COLUMNS_MAX = 32, ENGINE_STATEMENTS_MAX = 64, ENGINE_SWEPT_TABLES = 3 };

typedef struct {
    const char *text; /* NULL for a number */
    int64_t number;
} engine_value;

#define TEXT(value) ((engine_value){.text = (value)})
#define NUMBER(value) ((engine_value){.number = (int64_t)(value)})
/* The `values` and `count` arguments of a statement. */
#define VALUES(...) (engine_value[]){__VA_ARGS__}, COUNT_OF(((engine_value[]){__VA_ARGS__}))

/* Called with each row of a result, as text, and then NULL. The text lasts for the call. */
typedef void engine_reader(void *context, const char *const *columns);

typedef void engine_runner(store *store, const char *sql, const engine_value *values, size_t count,
                           engine_reader *reader, void *context);

typedef struct {
    bool has_row_locks; /* it knows SELECT ... FOR UPDATE */
    /* Writers that name the same key wait for each other. */
    void (*begin)(store *store, const char *const *keys, size_t count);
    /* `sql` is prepared once and known by its address, so it must be static. */
    engine_runner *run;
    /*
     * Like `run`, but gathered statements that follow each other may be run in any order, or as
     * one. Each is a SELECT of at most one row, or an INSERT whose VALUES are ($1, $2...).
     * No two write the same row.
     */
    engine_runner *gather;
    store_status (*wait)(store *store);
    store_status (*commit)(store *store);
    /* The number of migrations applied. Fails the transaction if the database is not ours. */
    int (*version)(store *store);
    void (*migrate)(store *store, const char *script, int version);
    /* Called once the schema is up to date. May be NULL. */
    void (*settle)(store *store);
    void (*backup)(store *store, const char *path);
    void (*close)(store *store);
} engine;

/* The first member of each engine's own state. */
struct store {
    const engine *engine;
    store_access access;
    store_status status; /* of the current transaction */
    char error[STORE_ERROR_SIZE];
    char swept_to[ENGINE_SWEPT_TABLES][STORE_KEY_SIZE];
};

/* Fails the current transaction, unless it has failed already. */
void store_fail(store *store, store_status status, const char *format, ...) HM_PRINTF(3, 4);
/* Fails it if a database at this version was written by a newer program. */
void store_check_version(store *store, int version);
int64_t store_number(const char *column);

static inline void store_query(store *store, const char *sql, const engine_value *values,
                               size_t count, engine_reader *reader, void *context) {
    store->engine->run(store, sql, values, count, reader, context);
}

static inline void store_execute(store *store, const char *sql, const engine_value *values,
                                 size_t count) {
    store_query(store, sql, values, count, NULL, NULL);
}

static inline void store_gather_query(store *store, const char *sql, const engine_value *values,
                                      size_t count, engine_reader *reader, void *context) {
    store->engine->gather(store, sql, values, count, reader, context);
}

static inline void store_gather_insert(store *store, const char *sql, const engine_value *values,
                                       size_t count) {
    store->engine->gather(store, sql, values, count, NULL, NULL);
}

/* An engine_reader that puts the first column in the int64_t at `context`. */
void store_read_number(void *context, const char *const *columns);

/* Each returns NULL if memory runs out, and otherwise a store whose `status` tells the rest. */
store *sqlite_open(const char *path, store_access access);
store *postgres_open(const char *url, store_access access);

#endif
