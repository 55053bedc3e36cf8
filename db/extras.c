#include "db/conversations.h"
#include "db/extras_tables.h"

#include <string.h>

void store_clear_extras(store_extras *extras) {
    memset(extras, 0, offsetof(store_extras, week));
}

const store_challenge *store_newest_set(const store_extras *extras) {
    const store_challenge *newest = NULL;
    for (const store_challenge *each = extras->own; each < extras->own + extras->own_count; each++)
        if (!each->is_drawn && (!newest || each->ordinal > newest->ordinal))
            newest = each;
    return newest;
}

/* A stored result stops at the last secret that the player has met. The rest are open. */
static void pad_marks(store_result *result, size_t size) {
    size_t length = strlen(result->marks);
    if (length < size)
        memset(result->marks + length, STORE_MARK_OPEN, size - length);
    result->marks[size] = '\0';
}

static void load_challenge(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    /* The answers come in order, so the challenge's alphabet is known when its moves are read. */
    challenges_load_one(store, rows);
    results_load(store, rows);
    if (extras->wants.first_rank > 0)
        standings_load(store, rows);
    store->engine->wait(store);
    if (store_is_race(&extras->challenge))
        results_load_rival(store, rows);
    extras->has_stored_result = extras->result.marks[0] != '\0';
    pad_marks(&extras->result, (size_t)extras->challenge.size);
    if (!is_in_room(rows))
        extras->senders_result = extras->result;
    pad_marks(&extras->senders_result, (size_t)extras->challenge.size);
}

void store_load_extras(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    store_wants wants = extras->wants;
    store_clear_extras(extras);
    extras->wants = wants;
    if (wants.leaders)
        scores_load(store, rows);
    challenges_load_own(store, rows);
    if (!wants.challenge[0]) {
        store->engine->wait(store);
        if (wants.first_rank > 0 && extras->own_count > 0)
            hm_copy(extras->wants.challenge, STORE_CODE_SIZE, extras->own[0].code);
        const store_challenge *newest = wants.newest_set ? store_newest_set(extras) : NULL;
        if (newest)
            hm_copy(extras->wants.challenge, STORE_CODE_SIZE, newest->code);
    }
    if (extras->wants.challenge[0])
        load_challenge(store, rows);
}

void store_save_extras(store *store, const store_rows *rows) {
    if (rows->extras->score_change.played != 0)
        scores_save(store, rows);
    challenges_save(store, rows);
    results_save(store, rows);
    if (rows->extras->keeps_ranking)
        standings_save(store, rows);
}
