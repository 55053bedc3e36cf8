/* Loads and saves the rows of a batch of messages. */
#include "core/hash.h"
#include "db/conversations.h"
#include "db/forget.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const player_columns[] = {"key",
                                             "strategy",
                                             "setting_played",
                                             "setting_won",
                                             "setting_streak",
                                             "setting_best",
                                             "guessing_played",
                                             "guessing_won",
                                             "guessing_streak",
                                             "guessing_best",
                                             "recent",
                                             "history",
                                             "history_streak",
                                             "history_best",
                                             "knows_psychic",
                                             "name",
                                             NULL};
static const engine_table players = {"players", player_columns, 1, false};

#define RECORD_VALUES(record)                                                                      \
    NUMBER((record).played), NUMBER((record).won), NUMBER((record).streak),                        \
        NUMBER((record).best_streak)

static store_record read_record(const char *const *columns) {
    return (store_record){store_number(columns[0]), store_number(columns[1]),
                          store_number(columns[2]), store_number(columns[3])};
}

static void read_player(void *context, const char *const *columns) {
    store_player *player = context;
    hm_copy(player->strategy, sizeof player->strategy, columns[0]);
    player->records[HM_BOT_GUESSES] = read_record(columns + 1);
    player->records[HM_PLAYER_GUESSES] = read_record(columns + 5);
    hm_copy(player->recent, sizeof player->recent, columns[9]);
    hm_copy(player->history.results, sizeof player->history.results, columns[10]);
    player->history.streak = store_number(columns[11]);
    player->history.best_streak = store_number(columns[12]);
    player->knows_psychic = store_number(columns[13]) != 0;
    hm_copy(player->name, sizeof player->name, columns[14]);
}

static void save_player(store *store, const store_rows *rows) {
    const store_player *player = &rows->player;
    store->engine->put(store, &players,
                       VALUES(TEXT(rows->player_key), TEXT(player->strategy),
                              RECORD_VALUES(player->records[HM_BOT_GUESSES]),
                              RECORD_VALUES(player->records[HM_PLAYER_GUESSES]),
                              TEXT(player->recent), TEXT(player->history.results),
                              NUMBER(player->history.streak), NUMBER(player->history.best_streak),
                              NUMBER(player->knows_psychic), TEXT(player->name)));
}

static const char *const delivery_columns[] = {"player", "id", "reply", "received", NULL};
static const engine_table deliveries = {"deliveries", delivery_columns, 2, false};

typedef struct {
    const char *player;
    char id[STORE_KEY_SIZE];
} delivery_key;

/*
 * A message that has its sender forgotten is recorded under a digest. If it were delivered again
 * and not recognised, it would wipe their next game.
 */
static delivery_key delivery_key_of(const store_rows *rows, bool is_anonymous) {
    delivery_key key;
    key.player = is_anonymous ? "-" : rows->player_key;
    hm_buffer id = hm_buffer_over(key.id, sizeof key.id);
    /* Some gateways number each chat's messages from 1. */
    uint64_t room = is_in_room(rows) ? hm_hash(rows->conversation_key) : 0;
    if (is_anonymous)
        hm_buffer_printf(&id, "%" PRIx64,
                         hm_hash(rows->player_key) + 31 * (hm_hash(rows->delivery_id) + 31 * room));
    else if (is_in_room(rows))
        hm_buffer_printf(&id, "%" PRIx64 "#%s", room, rows->delivery_id);
    else
        hm_buffer_add(&id, rows->delivery_id);
    return key;
}

static void read_delivery(void *context, const char *const *columns) {
    store_rows *rows = context;
    rows->is_repeat = true;
    hm_buffer_add(rows->reply, columns[0]);
}

static void load_delivery(store *store, store_rows *rows, bool is_anonymous) {
    delivery_key key = delivery_key_of(rows, is_anonymous);
    store->engine->fetch(store, &deliveries, VALUES(TEXT(key.player), TEXT(key.id)), read_delivery,
                         rows);
}

static void note_challenge(void *context, const char *const *columns) {
    (void)columns;
    ((store_rows *)context)->has_challenge = true;
}

static void clear(store_rows *rows) {
    memset(&rows->conversation, 0, sizeof *rows - offsetof(store_rows, conversation));
    hm_buffer_clear(rows->reply);
}

static void load(store *store, store_rows *rows) {
    conversations_load(store, rows);
    store->engine->fetch(store, &players, VALUES(TEXT(rows->player_key)), read_player,
                         &rows->player);
    if (rows->delivery_id[0]) {
        load_delivery(store, rows, false);
        load_delivery(store, rows, true);
    }
}

static void lock_all(store *store, store_rows *const *batch, size_t count) {
    const char **keys = calloc(2 * count + 1, sizeof *keys);
    for (size_t i = 0; keys && i < count; i++) {
        keys[2 * i] = batch[i]->conversation_key;
        keys[2 * i + 1] = batch[i]->player_key;
    }
    store->engine->begin(store, keys, keys ? 2 * count : 0);
    if (!keys)
        store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    free(keys);
}

static void lock_those_free(store *store, store_rows *const *batch, size_t count) {
    store->engine->begin(store, NULL, 0);
    for (size_t i = 0; i < count; i++)
        store->engine->try_lock(store, batch[i]);
    store->engine->wait(store);
}

store_status store_load(store *store, store_rows *const *batch, size_t count) {
    bool is_wary = false;
    for (size_t i = 0; i < count; i++) {
        clear(batch[i]);
        is_wary |= batch[i]->may_be_locked && store->engine->try_lock;
    }
    (is_wary ? lock_those_free : lock_all)(store, batch, count);
    for (size_t i = 0; i < count; i++)
        if (!batch[i]->is_locked)
            load(store, batch[i]);
    for (size_t i = 0; i < count; i++)
        if (!batch[i]->is_locked && batch[i]->code[0])
            store_query(store, "SELECT 1 FROM challenges WHERE code = $1 AND expires > $2",
                        VALUES(TEXT(batch[i]->code), NUMBER(batch[i]->now)), note_challenge,
                        batch[i]);
    return store->engine->wait(store);
}

static void save(store *store, const store_rows *rows) {
    if (rows->conversation_changed)
        conversations_save(store, rows);
    else
        conversations_note_use(store, rows);
    if (rows->player_changed)
        save_player(store, rows);
    if (rows->delivery_id[0] && !rows->is_repeat) {
        delivery_key delivery = delivery_key_of(rows, rows->forget_player);
        store->engine->put(store, &deliveries,
                           VALUES(TEXT(delivery.player), TEXT(delivery.id),
                                  TEXT(rows->withholds_reply ? "" : rows->reply->text),
                                  NUMBER(rows->now)));
    }
}

store_status store_save(store *store, store_rows *const *batch, size_t count) {
    /* Apart from the rest, which can then be gathered. */
    for (size_t i = 0; i < count; i++)
        if (batch[i]->forget_earlier_deliveries)
            store_execute(store, "DELETE FROM deliveries WHERE player = $1",
                          VALUES(TEXT(batch[i]->player_key)));
    for (size_t i = 0; i < count; i++)
        save(store, batch[i]);
    for (size_t i = 0; i < count; i++)
        if (batch[i]->new_key)
            conversations_move(store, batch[i]->conversation_key, batch[i]->new_key);
    /* Last, so that no other message of the batch writes a forgotten player's room back. */
    for (size_t i = 0; i < count; i++)
        if (batch[i]->forget_player)
            forget_player(store, batch[i]->player_key, batch[i]->now);
    return store->engine->commit(store);
}

store_status store_abandon(store *store) {
    store_fail(store, STORE_CONFLICT, "the transaction was abandoned");
    return store->engine->commit(store);
}
