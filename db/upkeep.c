/* The store's small jobs besides messages and expiry. */
#include "db/engine.h"

store_status store_probe(store *store) {
    store->engine->begin(store, NULL, 0);
    store_execute(store, "UPDATE probes SET count = count + 1", NULL, 0);
    /* No message is to blame if this row is rejected, so the database as a whole has failed. */
    return store->engine->commit(store) == STORE_REJECTED ? STORE_FAILED : store->status;
}

store_status store_last_run(store *store, int64_t *time) {
    *time = 0;
    store->engine->begin(store, NULL, 0);
    store_query(store, "SELECT last_run FROM probes", NULL, 0, store_read_number, time);
    return store->engine->commit(store);
}

store_status store_note_run(store *store, int64_t time) {
    store->engine->begin(store, NULL, 0);
    store_execute(store, "UPDATE probes SET last_run = $1", VALUES(NUMBER(time)));
    return store->engine->commit(store);
}

void store_shorten_lock_timeout(store *store) {
    store->engine->set_lock_timeout(store, STORE_SHORT_LOCK_TIMEOUT_MS);
}

void store_tidy(store *store) {
    if (store->engine->tidy)
        store->engine->tidy(store);
}

store_status store_backup(store *store, const char *path) {
    store->status = STORE_OK;
    store->engine->backup(store, path);
    return store->status;
}
