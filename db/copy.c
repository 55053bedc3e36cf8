/*
 * Copies one database into another. So that their columns line up, the source is migrated inside
 * a transaction, which is rolled back at the end: its file keeps the schema that it had.
 */
#include "db/engine.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum { ROWS_PER_ROUND_TRIP = 1000, TABLES_MAX = 16, NAME_SIZE = 64 };

typedef struct {
    store *target;
    const hm_progress *progress;
    char tables[TABLES_MAX][NAME_SIZE];
    size_t table_count;
    const char *table;  /* the one that is being copied... */
    const char *insert; /* ...and its statement, once a row has shown how many columns it has */
    int64_t accepted;   /* of its rows, by the target */
    int64_t done, total;
} copier;

static void add_table(void *context, const char *const *columns) {
    copier *copier = context;
    assert(copier->table_count < TABLES_MAX);
    hm_copy(copier->tables[copier->table_count++], NAME_SIZE, columns[0]);
}

static void add_number(void *context, const char *const *columns) {
    *(int64_t *)context += store_number(columns[0]);
}

static void query_table(store *store, const char *start, const char *table, engine_reader *reader,
                        void *context) {
    hm_buffer sql = HM_BUFFER(ENGINE_SQL_MAX);
    hm_buffer_printf(&sql, "%s FROM %s", start, table);
    store_query(store, store_keep_sql(store, &sql), NULL, 0, reader, context);
}

/* The shipped remarks are there as soon as a server has started, so they do not count as data. */
static void require_no_data(const copier *copier) {
    store *target = copier->target;
    int64_t rows = 0;
    for (size_t i = 0; i < copier->table_count; i++)
        if (!strstr(copier->tables[i], "responses"))
            query_table(target, "SELECT count(*)", copier->tables[i], add_number, &rows);
    store_query(target,
                "SELECT count(*) FROM (SELECT kind, text FROM responses UNION ALL"
                " SELECT kind, text FROM seeded_responses) AS listed"
                " GROUP BY kind, text HAVING count(*) = 1",
                NULL, 0, add_number, &rows);
    if (target->engine->wait(target) == STORE_OK && rows > 0)
        store_fail(target, STORE_FAILED, "the target holds data already");
    store_execute(target, "DELETE FROM responses", NULL, 0);
    store_execute(target, "DELETE FROM seeded_responses", NULL, 0);
    target->engine->wait(target);
}

static void copy_row(void *context, const char *const *columns) {
    copier *copier = context;
    engine_value values[ENGINE_COLUMNS_MAX];
    size_t count = 0;
    for (; columns[count]; count++)
        values[count] = TEXT(columns[count]);
    if (!copier->insert) {
        hm_buffer sql = HM_BUFFER(ENGINE_SQL_MAX);
        hm_buffer_printf(&sql, "INSERT INTO %s VALUES (", copier->table);
        for (size_t i = 1; i <= count; i++)
            hm_buffer_printf(&sql, "$%zu%s", i, i < count ? ", " : ") RETURNING 1");
        copier->insert = store_keep_sql(copier->target, &sql);
    }
    store_query(copier->target, copier->insert, values, count, add_number, &copier->accepted);
    if (++copier->done % ROWS_PER_ROUND_TRIP == 0) {
        copier->target->engine->wait(copier->target);
        copier->progress->report(copier->progress->context, (size_t)copier->done,
                                 (size_t)copier->total);
    }
}

/* Takes a row that starts with how many of its columns make its key, and adds those. */
static void add_key(void *context, const char *const *columns) {
    hm_buffer *key = context;
    for (int64_t i = 1; i <= store_number(columns[0]); i++) {
        hm_buffer_add(key, i > 1 ? ", '" : "'");
        /* The key may itself be what is wrong, so it is escaped for the terminal. */
        for (const unsigned char *at = (const unsigned char *)columns[i]; *at; at++)
            hm_buffer_printf(key, *at >= ' ' && *at <= '~' ? "%c" : "\\x%02x", *at);
        hm_buffer_add_char(key, '\'');
    }
}

/* Results come in order, so the row that failed is the first that was not accepted. */
static void name_failed_row(store *source, const copier *copier) {
    hm_buffer sql = HM_BUFFER(ENGINE_SQL_MAX);
    hm_buffer_printf(&sql,
                     "SELECT (SELECT max(pk) FROM pragma_table_info($1)), * FROM %s"
                     " LIMIT 1 OFFSET $2",
                     copier->table);
    hm_buffer key = HM_BUFFER(STORE_ERROR_SIZE / 2);
    store_query(source, store_keep_sql(source, &sql),
                VALUES(TEXT(copier->table), NUMBER(copier->accepted)), add_key, &key);
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    hm_buffer_printf(&error, "row %" PRId64 " of %s (%s): %s", copier->accepted + 1, copier->table,
                     key.text, copier->target->error);
    hm_copy(copier->target->error, STORE_ERROR_SIZE, error.text);
}

static void copy_table(store *source, copier *copier, const char *table) {
    copier->table = table;
    copier->insert = NULL;
    copier->accepted = 0;
    query_table(source, "SELECT *", table, copy_row, copier);
    if (copier->target->engine->wait(copier->target) == STORE_REJECTED)
        name_failed_row(source, copier);
}

store_status store_copy(store *source, store *target, const hm_progress *progress, int64_t *rows) {
    copier copier = {.target = target, .progress = progress};
    source->engine->begin(source, NULL, 0);
    store_apply_migrations(source);
    /* The source lists its own tables, so that a new one cannot be left behind. */
    store_query(source,
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'probes'"
                " AND name NOT LIKE 'sqlite%' LIMIT $1",
                VALUES(NUMBER(TABLES_MAX)), add_table, &copier);
    if (copier.table_count == TABLES_MAX)
        store_fail(source, STORE_FAILED, "it has tables that are not Hangbot's");
    for (size_t i = 0; i < copier.table_count; i++)
        query_table(source, "SELECT count(*)", copier.tables[i], add_number, &copier.total);
    target->engine->begin(target, (const char *[]){"responses"}, 1);
    require_no_data(&copier);
    for (size_t i = 0; i < copier.table_count && target->status == STORE_OK; i++)
        copy_table(source, &copier, copier.tables[i]);
    bool was_read = source->status == STORE_OK;
    store_abandon(source);
    if (!was_read)
        store_fail(target, STORE_FAILED, "the source failed: %s", source->error);
    *rows = copier.done;
    return target->engine->commit(target);
}
