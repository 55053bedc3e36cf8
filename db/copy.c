/* Copies one database into another. Both are at the same version, so their columns line up. */
#include "db/engine.h"

enum { ROWS_PER_ROUND_TRIP = 1000 };

typedef struct {
    const char *count, *select, *insert;
} table;

#define TABLE(name, values)                                                                        \
    {                                                                                              \
        "SELECT count(*) FROM " name, "SELECT * FROM " name,                                       \
            "INSERT INTO " name " VALUES (" values ")"                                             \
    }
#define FOUR "$1, $2, $3, $4"
#define ELEVEN FOUR ", $5, $6, $7, $8, $9, $10, $11"

static const table tables[] = {
    TABLE("responses", "$1, $2, $3"),
    TABLE("seeded_responses", "$1, $2"),
    TABLE("conversations",
          ELEVEN ", $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25"),
    TABLE("players", ELEVEN ", $12, $13, $14"),
    TABLE("challenges", FOUR),
    TABLE("scores", FOUR ", $5"),
    TABLE("deliveries", FOUR),
};

/* The first tables hold the remarks, which are there as soon as a server has started. */
enum { REMARK_TABLES = 2 };

static void add_number(void *context, const char *const *columns) {
    *(int64_t *)context += store_number(columns[0]);
}

static void require_no_data(store *store) {
    int64_t rows = 0;
    for (size_t i = REMARK_TABLES; i < COUNT_OF(tables); i++)
        store_query(store, tables[i].count, NULL, 0, add_number, &rows);
    store_query(store,
                "SELECT count(*) FROM (SELECT kind, text FROM responses UNION ALL"
                " SELECT kind, text FROM seeded_responses) AS listed"
                " GROUP BY kind, text HAVING count(*) = 1",
                NULL, 0, add_number, &rows);
    if (store->engine->wait(store) == STORE_OK && rows > 0)
        store_fail(store, STORE_FAILED, "the target holds data already");
    store_execute(store, "DELETE FROM responses", NULL, 0);
    store_execute(store, "DELETE FROM seeded_responses", NULL, 0);
}

typedef struct {
    store *target;
    const char *insert;
    const hm_progress *progress;
    int64_t done, total;
} copier;

static void copy_row(void *context, const char *const *columns) {
    copier *copier = context;
    engine_value values[ENGINE_COLUMNS_MAX];
    size_t count = 0;
    for (; columns[count]; count++)
        values[count] = TEXT(columns[count]);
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
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        store_query(source, tables[i].count, NULL, 0, add_number, &copier.total);
    target->engine->begin(target, (const char *[]){"responses"}, 1);
    require_no_data(target);
    for (size_t i = 0; i < COUNT_OF(tables) && target->status == STORE_OK; i++) {
        copier.insert = tables[i].insert;
        store_query(source, tables[i].select, NULL, 0, copy_row, &copier);
    }
    if (source->engine->commit(source) != STORE_OK)
        store_fail(target, STORE_FAILED, "the source failed: %s", source->error);
    *rows = copier.done;
    return target->engine->commit(target);
}
