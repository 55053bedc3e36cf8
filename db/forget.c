/*
 * `forget me`. A busy player may have hundreds of thousands of stored replies, so those go a step
 * at a time, and the `forgotten` table says whose are left.
 */
#include "db/forget.h"
#include "core/hash.h"

#include <inttypes.h>
#include <stdlib.h>

uint64_t forget_digest_of(const char *key) {
    return key[0] == '-' ? strtoull(key + 1, NULL, 16) : hm_hash(key);
}

forgotten_key forget_key_of(const char *key) {
    forgotten_key result;
    hm_buffer text = hm_buffer_over(result.text, sizeof result.text);
    hm_buffer_printf(&text, "-%" PRIx64, hm_hash(key));
    return result;
}

static void delete_some_replies(store *store, const char *player_key, int64_t asked) {
    store_execute(store,
                  "DELETE FROM deliveries WHERE player = $1 AND id IN"
                  " (SELECT id FROM deliveries WHERE player = $1 AND received <= $2 LIMIT $3)",
                  VALUES(TEXT(player_key), NUMBER(asked), NUMBER(STORE_STEP_ROWS)));
    store_execute(store,
                  "DELETE FROM forgotten WHERE player = $1 AND NOT EXISTS"
                  " (SELECT 1 FROM deliveries WHERE player = $1 AND received <= $2)",
                  VALUES(TEXT(player_key), NUMBER(asked)));
    store->may_hold_forgotten = true;
}

void forget_player(store *store, const char *player_key, int64_t now) {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): one statement takes several lines
    static const char *const deletions[] = {
        "DELETE FROM players WHERE key = $1",
        "DELETE FROM conversations WHERE key = $1",
        "DELETE FROM rankings WHERE conversation = $1",
        "UPDATE conversations SET starter = '', starter_name = '' WHERE starter = $1 AND starter "
        "<> ''",
        "UPDATE results SET name = '' WHERE player IN (SELECT key FROM conversations WHERE "
        "named_by = $1 AND named_by <> '')",
        "UPDATE conversations SET name = '', named_by = '' WHERE named_by = $1 AND named_by <> ''",
        "DELETE FROM challenges WHERE owner = $1",
        "DELETE FROM managers WHERE player = $1",
        "DELETE FROM scores WHERE player = $1",
    };
    // NOLINTEND(bugprone-suspicious-missing-comma)
    for (size_t i = 0; i < COUNT_OF(deletions); i++)
        store_execute(store, deletions[i], VALUES(TEXT(player_key)));
    store_execute(store, "UPDATE results SET player = $2, name = '' WHERE player = $1",
                  VALUES(TEXT(player_key), TEXT(forget_key_of(player_key).text)));
    store_execute(store,
                  "INSERT INTO forgotten (player, asked) VALUES ($1, $2)"
                  " ON CONFLICT (player) DO UPDATE SET asked = $2",
                  VALUES(TEXT(player_key), NUMBER(now)));
    delete_some_replies(store, player_key, now);
}

typedef struct {
    char player[STORE_KEY_SIZE];
    int64_t asked;
} request;

static void read_request(void *context, const char *const *columns) {
    request *request = context;
    hm_copy(request->player, sizeof request->player, columns[0]);
    request->asked = store_number(columns[1]);
}

store_status store_forget_more(store *store, bool *found_any) {
    request next = {0};
    store->engine->begin(store, NULL, 0);
    /* At random, so that one whose rows are damaged cannot hold up the rest. */
    store_query(store, "SELECT player, asked FROM forgotten ORDER BY random() LIMIT 1", NULL, 0,
                read_request, &next);
    *found_any = store->engine->wait(store) == STORE_OK && next.player[0];
    if (*found_any)
        delete_some_replies(store, next.player, next.asked);
    return store->engine->commit(store);
}
