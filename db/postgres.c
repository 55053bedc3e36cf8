/*
 * The PostgreSQL engine, for any number of servers on one database.
 *
 * Statements go into libpq's pipeline, so a batch costs two round trips: one to lock and load, and
 * one to save and commit. Keys are locked as advisory locks, which work for rows that do not exist
 * yet, and in sorted order, so that batches cannot deadlock over them.
 */
#include "core/hash.h"
#include "db/postgres_batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SCRIPT_MAX = 1 << 20 };

typedef struct {
    store base;
    postgres_connection connection;
    postgres_batch batch;
} postgres_store;

static postgres_connection *connection_of(store *store) {
    return &((postgres_store *)store)->connection;
}

static postgres_batch *batch_of(store *store) {
    return &((postgres_store *)store)->batch;
}

static void fetch(store *store, const engine_table *table, const engine_value *keys, size_t count,
                  engine_reader *reader, void *context) {
    postgres_batch_add(batch_of(store), table, keys, count, (postgres_callback){reader, context});
}

static void put(store *store, const engine_table *table, const engine_value *values, size_t count) {
    postgres_batch_add(batch_of(store), table, values, count, (postgres_callback){0});
}

static void run(store *store, const char *sql, const engine_value *values, size_t count,
                engine_reader *reader, void *context) {
    postgres_batch_flush(batch_of(store));
    if (store->status == STORE_OK)
        postgres_connection_queue(connection_of(store), sql, values, count, reader, context);
}

static int compare_hashes(const void *one, const void *other) {
    return memcmp(one, other, sizeof(uint64_t));
}

static uint64_t lock_number(const char *key) {
    return hm_hash(key) >> 1;
}

static void lock_keys(store *store, const char *const *keys, size_t count) {
    uint64_t *hashes = malloc(count * sizeof *hashes);
    hm_buffer list = hm_buffer_growing(SCRIPT_MAX);
    if (hashes) {
        for (size_t i = 0; i < count; i++)
            hashes[i] = lock_number(keys[i]);
        qsort(hashes, count, sizeof *hashes, compare_hashes);
        for (size_t i = 0; i < count; i++)
            if (i == 0 || hashes[i] != hashes[i - 1])
                hm_buffer_printf(&list, "%c%" PRIu64, i ? ',' : '{', hashes[i]);
        hm_buffer_add_char(&list, '}');
    }
    if (!hashes || list.overflowed)
        store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    store_execute(store,
                  "SELECT count(pg_advisory_xact_lock(key)) FROM unnest($1::bigint[]) AS key",
                  VALUES(TEXT(list.text)));
    hm_buffer_free(&list);
    free(hashes);
}

static void note_locked(void *context, const char *const *columns) {
    (void)columns;
    ((store_rows *)context)->is_locked = true;
}

#define ROW_IS_LOCKED(table, key)                                                                  \
    " OR (EXISTS (SELECT FROM " table " WHERE key = " key ") AND NOT EXISTS"                       \
    " (SELECT FROM " table " WHERE key = " key " FOR UPDATE SKIP LOCKED))"

static void try_lock(store *store, store_rows *rows) {
    store_query(store,
                "SELECT 1 WHERE NOT pg_try_advisory_xact_lock($3) OR NOT "
                "pg_try_advisory_xact_lock($4)" ROW_IS_LOCKED("conversations", "$1")
                    ROW_IS_LOCKED("players", "$2"),
                VALUES(TEXT(rows->conversation_key), TEXT(rows->player_key),
                       NUMBER(lock_number(rows->conversation_key)),
                       NUMBER(lock_number(rows->player_key))),
                note_locked, rows);
}

static void set_lock_timeout(store *store, int milliseconds) {
    postgres_connection_set_lock_timeout(connection_of(store), milliseconds);
}

/* At READ COMMITTED each statement sees all that was committed while we waited for the locks. */
static void begin(store *store, const char *const *keys, size_t count) {
    store->status = STORE_OK;
    postgres_batch_begin(batch_of(store));
    postgres_connection_connect(connection_of(store));
    store_execute(store, "BEGIN ISOLATION LEVEL READ COMMITTED", NULL, 0);
    if (count > 0)
        lock_keys(store, keys, count);
}

static store_status wait_for_results(store *store) {
    postgres_batch_flush(batch_of(store));
    postgres_connection_collect(connection_of(store), false);
    return store->status;
}

static store_status commit(store *store) {
    store_execute(store, "COMMIT", NULL, 0);
    postgres_connection_collect(connection_of(store), true);
    return store->status;
}

static int version(store *store) {
    int64_t tables = 0;
    int64_t is_ours = 0;
    int64_t migrations = 0;
#define OUR_SCHEMA "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"
    store_query(store, OUR_SCHEMA, NULL, 0, store_read_number, &tables);
    store_query(store, OUR_SCHEMA " AND tablename = 'hangbot_schema'", NULL, 0, store_read_number,
                &is_ours);
    wait_for_results(store);
    if (is_ours)
        store_query(store, "SELECT max(version) FROM hangbot_schema", NULL, 0, store_read_number,
                    &migrations);
    else if (tables > 0)
        store_fail(store, STORE_FAILED,
                   "it belongs to another program: give Hangbot an empty database or schema");
    wait_for_results(store);
    return (int)migrations;
}

/* The migrations are written for SQLite, and PostgreSQL does not know WITHOUT ROWID. */
static void add_without_sqlite_clause(hm_buffer *out, const char *script) {
    static const char clause[] = ") WITHOUT ROWID;";
    for (const char *found = NULL; (found = strstr(script, clause));
         script = found + strlen(clause))
        hm_buffer_printf(out, "%.*s);", (int)(found - script), script);
    hm_buffer_add(out, script);
}

/* Text compares by its bytes in SQLite, and so it must here, in every column. */
static const char collate_by_bytes[] =
    "FOR uncollated IN SELECT table_name, column_name FROM information_schema.columns"
    " WHERE table_schema = current_schema() AND data_type = 'text' AND collation_name IS NULL"
    " AND table_name IN (SELECT tablename FROM pg_tables) LOOP"
    " EXECUTE format('ALTER TABLE %I ALTER COLUMN %I TYPE text COLLATE \"C\"',"
    " uncollated.table_name, uncollated.column_name); END LOOP;";

/* A pipeline takes one statement at a time, so the script goes as one block. */
static void migrate(store *store, const char *script, int version) {
    hm_buffer block = hm_buffer_growing(SCRIPT_MAX);
    hm_buffer_add(&block, "DO $migration$ DECLARE uncollated record; BEGIN\n");
    add_without_sqlite_clause(&block, script);
    hm_buffer_add(&block, collate_by_bytes);
    hm_buffer_printf(&block,
                     "CREATE TABLE IF NOT EXISTS hangbot_schema (version INTEGER PRIMARY KEY);"
                     "INSERT INTO hangbot_schema VALUES (%d); END $migration$",
                     version);
    postgres_connection_queue_once(connection_of(store), block.text);
    hm_buffer_free(&block);
}

static void backup(store *store, const char *path) {
    (void)path;
    store_fail(store, STORE_FAILED, "PostgreSQL has its own tools for that, such as pg_dump");
}

static void close_store(store *store) {
    postgres_batch_free(batch_of(store));
    postgres_connection_close(connection_of(store));
    free(store);
}

static const engine postgres_engine = {.begin = begin,
                                       .run = run,
                                       .fetch = fetch,
                                       .put = put,
                                       .try_lock = try_lock,
                                       .set_lock_timeout = set_lock_timeout,
                                       .wait = wait_for_results,
                                       .commit = commit,
                                       .version = version,
                                       .migrate = migrate,
                                       .backup = backup,
                                       .close = close_store};

store *postgres_open(const char *url, store_access access) {
    postgres_store *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->base = (store){.engine = &postgres_engine, .access = access};
    self->batch.connection = &self->connection;
    postgres_connection_init(&self->connection, &self->base, url);
    return &self->base;
}
