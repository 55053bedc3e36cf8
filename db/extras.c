#include "db/extras_tables.h"

#include <string.h>

void store_clear_extras(store_extras *extras) {
    memset(extras, 0, offsetof(store_extras, week));
}

void store_load_extras(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    store_wants wants = extras->wants;
    store_clear_extras(extras);
    extras->wants = wants;
    if (wants.leaders)
        scores_load(store, rows);
    challenges_load(store, rows);
    /* The answers come in order, so the challenge's alphabet is known when its moves are read. */
    if (wants.challenge[0])
        results_load(store, rows);
    if (wants.challenge[0] && wants.first_rank > 0)
        standings_load(store, rows);
    store->engine->wait(store);
}

void store_save_extras(store *store, const store_rows *rows) {
    if (rows->extras->score_change.played != 0)
        scores_save(store, rows);
    challenges_save(store, rows);
    results_save(store, rows);
    if (rows->extras->keeps_ranking)
        standings_save(store, rows);
}
