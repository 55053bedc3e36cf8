/* The store's work besides messages: probes, expiry and backups. */
#include "db/engine.h"

store_status store_probe(store *store) {
    store->engine->begin(store, NULL, 0);
    store_execute(store, "UPDATE probes SET count = count + 1", NULL, 0);
    return store->engine->commit(store);
}

/*
 * An index on time would cost every move a second write. So each step instead walks on through a
 * few keys, from where the last one stopped, and deletes the old rows among them.
 */
#define SWEEP(table, key, time)                                                                    \
    {                                                                                              \
        "SELECT max(" key ") FROM (SELECT " key " FROM " table " WHERE " key " > $1 ORDER BY " key \
        " LIMIT $2) AS step",                                                                      \
            "DELETE FROM " table " WHERE " key " > $1 AND " key " <= $2 AND " time " <= $3"        \
    }

static const struct {
    const char *find_end, *delete_old;
} sweeps[ENGINE_SWEPT_TABLES] = {
    SWEEP("conversations", "key", "updated"),
    SWEEP("deliveries", "player", "received"),
    SWEEP("challenges", "code", "expires"),
};

static void read_key(void *context, const char *const *columns) {
    hm_copy(context, STORE_KEY_SIZE, columns[0]);
}

store_status store_sweep(store *store, store_cutoffs cutoffs) {
    const int64_t times[ENGINE_SWEPT_TABLES] = {cutoffs.conversations, cutoffs.deliveries,
                                                cutoffs.challenges};
    /* Past the last key the end is empty, which deletes nothing and starts the walk again. */
    char ends[ENGINE_SWEPT_TABLES][STORE_KEY_SIZE] = {{0}};
    store->engine->begin(store, NULL, 0);
    for (size_t i = 0; i < ENGINE_SWEPT_TABLES; i++)
        store_query(store, sweeps[i].find_end,
                    VALUES(TEXT(store->cursors[i].keys[0]), NUMBER(STORE_SWEEP_KEYS)), read_key,
                    ends[i]);
    if (store->engine->wait(store) != STORE_OK)
        return store->status;
    for (size_t i = 0; i < ENGINE_SWEPT_TABLES; i++)
        store_execute(store, sweeps[i].delete_old,
                      VALUES(TEXT(store->cursors[i].keys[0]), TEXT(ends[i]), NUMBER(times[i])));
    store_status status = store->engine->commit(store);
    for (size_t i = 0; status == STORE_OK && i < ENGINE_SWEPT_TABLES; i++)
        hm_copy(store->cursors[i].keys[0], STORE_KEY_SIZE, ends[i]);
    return status;
}

store_status store_backup(store *store, const char *path) {
    store->status = STORE_OK;
    store->engine->backup(store, path);
    return store->status;
}
