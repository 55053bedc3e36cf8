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

enum {
    ENGINE_COLUMNS_MAX = 64,
    ENGINE_STATEMENTS_MAX = 128,
    ENGINE_SWEPT_TABLES = 6,
    ENGINE_SQL_MAX = 8192
};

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

typedef struct table_column table_column; /* see columns.h */

/* A table, or some of its columns. Each engine writes its own SQL for `fetch` and `put` from it. */
typedef struct {
    const char *name;
    const char *key[2]; /* the names of the primary key's columns */
    size_t key_count;
    const table_column *columns; /* the others */
    size_t column_count;
    bool is_locked_by_fetch; /* where the engine has locks on rows */
} engine_table;

/* Initialisers for an engine_table's key and columns. */
#define TABLE_KEY(...) .key = {__VA_ARGS__}, .key_count = COUNT_OF(((const char *[]){__VA_ARGS__}))
#define TABLE_COLUMNS(array) .columns = (array), .column_count = COUNT_OF(array)
#define TABLE_COLUMNS_BUT_FIRST(array) .columns = (array) + 1, .column_count = COUNT_OF(array) - 1

typedef struct {
    /* Begins a transaction and locks the keys. Another that names one of them waits. */
    void (*begin)(store *store, const char *const *keys, size_t count);
    /* `sql` is prepared once and known by its address, so it must be static. */
    void (*run)(store *store, const char *sql, const engine_value *values, size_t count,
                engine_reader *reader, void *context);
    /*
     * `fetch` reads a row's columns by its key. `put` writes a row, given its key and then its
     * columns. Consecutive calls may be reordered or merged, so no two may put the same row.
     */
    void (*fetch)(store *store, const engine_table *table, const engine_value *keys, size_t count,
                  engine_reader *reader, void *context);
    void (*put)(store *store, const engine_table *table, const engine_value *values, size_t count);
    /*
     * Locks a message's keys and rows if that needs no waiting, and otherwise sets `is_locked`.
     * NULL if the engine has no locks but the one on the whole database.
     */
    void (*try_lock)(store *store, store_rows *rows);
    void (*set_lock_timeout)(store *store, int milliseconds);
    void (*tidy)(store *store); /* may be NULL */
    store_status (*wait)(store *store);
    store_status (*commit)(store *store);
    /* The number of migrations applied. Fails the transaction if the database is not ours. */
    int (*version)(store *store);
    void (*migrate)(store *store, const char *script, int version);
    /* Called once the schema is up to date. May be NULL. */
    void (*after_migration)(store *store);
    void (*backup)(store *store, const char *path);
    void (*close)(store *store);
} engine;

/* How far the sweep has come through a table. */
typedef struct {
    char keys[2][STORE_KEY_SIZE];
    int halvings; /* how often the step has been halved, to get past a damaged page */
} engine_cursor;

typedef struct {
    char *sql;
    const char *template; /* that table_expand made it from, and for which table; or NULL */
    const engine_table *table;
} engine_kept_sql;

/* The first member of each engine's own state. */
struct store {
    const engine *engine;
    store_access access;
    store_status status; /* of the current transaction */
    char error[STORE_ERROR_SIZE];
    engine_cursor cursors[ENGINE_SWEPT_TABLES];
    bool may_hold_forgotten; /* the write-ahead log may hold a forgotten player's data */
    engine_kept_sql kept[ENGINE_STATEMENTS_MAX];
    size_t kept_count;
};

/* Fails the current transaction, unless it has failed already. */
void store_fail(store *store, store_status status, const char *format, ...) HM_PRINTF(3, 4);
/* Fails it if a database at this version was written by a newer program. */
void store_check_version(store *store, int version);
/* Brings the schema up to date, as part of the current transaction. */
void store_apply_migrations(store *store);
/* A copy of SQL that lasts as long as the store, as `run` needs. NULL fails the transaction. */
const char *store_keep_sql(store *store, const hm_buffer *sql);
int64_t store_number(const char *column);
/* Copies a column's text up to the next tab or line end, and moves past that. */
void store_read_field(const char **text, char *field, size_t size);

static inline void store_query(store *store, const char *sql, const engine_value *values,
                               size_t count, engine_reader *reader, void *context) {
    store->engine->run(store, sql, values, count, reader, context);
}

static inline void store_execute(store *store, const char *sql, const engine_value *values,
                                 size_t count) {
    store_query(store, sql, values, count, NULL, NULL);
}

/* An engine_reader that puts the first column in the int64_t at `context`. */
void store_read_number(void *context, const char *const *columns);

/* Each returns NULL if memory runs out, and otherwise a store whose `status` tells the rest. */
store *sqlite_open(const char *path, store_access access);
store *postgres_open(const char *url, store_access access);

#endif
