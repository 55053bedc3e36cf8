/* Copies one database into another. Both are at the same version, so their columns line up. */
#include "db/engine.h"

#include <assert.h>
#include <string.h>

enum { ROWS_PER_ROUND_TRIP = 1000, TABLES_MAX = 16, NAME_SIZE = 64 };

typedef struct {
    store *target;
    const hm_progress *progress;
    char tables[TABLES_MAX][NAME_SIZE];
    size_t table_count;
    const char *table;  /* the one that is being copied... */
    const char *insert; /* ...and its statement, once a row has shown how many columns it has */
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

/* The shipped remarks are there as soon as a server has started, and are no data of anyone's. */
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
            hm_buffer_printf(&sql, "$%zu%s", i, i < count ? ", " : ")");
        copier->insert = store_keep_sql(copier->target, &sql);
    }
    store_execute(copier->target, copier->insert, values, count);
    if (++copier->done % ROWS_PER_ROUND_TRIP == 0) {
        copier->target->engine->wait(copier->target);
        copier->progress->report(copier->progress->context, (size_t)copier->done,
                                 (size_t)copier->total);
    }
}

store_status store_copy(store *source, store *target, const hm_progress *progress, int64_t *rows) {
    copier copier = {.target = target, .progress = progress};
    source->engine->begin(source, NULL, 0);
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
    for (size_t i = 0; i < copier.table_count && target->status == STORE_OK; i++) {
        copier.table = copier.tables[i];
        copier.insert = NULL;
        query_table(source, "SELECT *", copier.table, copy_row, &copier);
    }
    if (source->engine->commit(source) != STORE_OK)
        store_fail(target, STORE_FAILED, "the source failed: %s", source->error);
    *rows = copier.done;
    return target->engine->commit(target);
}
