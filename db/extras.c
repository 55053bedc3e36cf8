#include "db/challenges.h"

#include <string.h>

void store_clear_extras(store_extras *extras) {
    memset(extras, 0, offsetof(store_extras, leaders));
}

static void read_leader(void *context, const char *const *columns) {
    store_extras *extras = context;
    store_score *leader = &extras->leaders[extras->leader_count++];
    hm_copy(leader->name, sizeof leader->name, columns[0]);
    leader->played = store_number(columns[1]);
    leader->won = store_number(columns[2]);
}

void store_load_extras(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    store_wants wants = extras->wants;
    store_clear_extras(extras);
    extras->wants = wants;
    if (wants.leaders)
        store_query(store,
                    "SELECT name, played, won FROM scores WHERE room = $1 AND played > 0"
                    " ORDER BY won DESC, played, player LIMIT $2",
                    VALUES(TEXT(rows->conversation_key), NUMBER(STORE_LEADERS_MAX)), read_leader,
                    extras);
    challenges_load(store, rows);
    if (wants.challenge[0])
        results_load(store, rows);
    store->engine->wait(store);
}

void store_save_extras(store *store, const store_rows *rows) {
    const store_score *change = &rows->extras->score_change;
    if (change->played != 0)
        store_execute(
            store,
            "INSERT INTO scores (room, player, name, played, won) VALUES ($1, $2, $3, $4, $5)"
            " ON CONFLICT (room, player) DO UPDATE"
            " SET name = $3, played = scores.played + $4, won = scores.won + $5",
            VALUES(TEXT(rows->conversation_key), TEXT(rows->player_key), TEXT(change->name),
                   NUMBER(change->played), NUMBER(change->won)));
    challenges_save(store, rows);
    results_save(store, rows);
}
