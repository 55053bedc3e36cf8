/* Loads and saves the rows of a batch of messages. */
#include "core/hash.h"
#include "db/conversations.h"
#include "db/forget.h"
#include "db/tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const table_column player_columns[] = {
    COLUMN(store_player, "name", name),
    COLUMN(store_player, "strategy", strategy),
    COLUMN(store_player, "knows_psychic", knows_psychic),
    COLUMN(store_player, "recent", recent),
    COLUMN(store_player, "setting_played", records[HM_BOT_GUESSES].played),
    COLUMN(store_player, "setting_won", records[HM_BOT_GUESSES].won),
    COLUMN(store_player, "setting_streak", records[HM_BOT_GUESSES].streak),
    COLUMN(store_player, "setting_best", records[HM_BOT_GUESSES].best_streak),
    COLUMN(store_player, "guessing_played", records[HM_PLAYER_GUESSES].played),
    COLUMN(store_player, "guessing_won", records[HM_PLAYER_GUESSES].won),
    COLUMN(store_player, "guessing_streak", records[HM_PLAYER_GUESSES].streak),
    COLUMN(store_player, "guessing_best", records[HM_PLAYER_GUESSES].best_streak),
    COLUMN(store_player, "history", history.results),
    COLUMN(store_player, "history_streak", history.streak),
    COLUMN(store_player, "history_best", history.best_streak),
};
static const engine_table players = {"players", TABLE_KEY("key"), TABLE_COLUMNS(player_columns)};

static void read_player(void *player, const char *const *texts) {
    table_read(&players, player, texts);
}

/* A reply, kept so that it can be given again if the gateway repeats the message. */
typedef struct {
    const char *reply;
    int64_t received;
} delivery;

static const table_column delivery_columns[] = {
    COLUMN(delivery, "reply", reply),
    COLUMN(delivery, "received", received),
};
static const engine_table deliveries = {"deliveries", TABLE_KEY("player", "id"),
                                        TABLE_COLUMNS(delivery_columns)};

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

static void read_delivery(void *context, const char *const *texts) {
    store_rows *rows = context;
    delivery stored;
    table_read(&deliveries, &stored, texts);
    rows->is_repeat = true;
    hm_buffer_add(rows->reply, stored.reply);
}

static void load_delivery(store *store, store_rows *rows, bool is_anonymous) {
    delivery_key key = delivery_key_of(rows, is_anonymous);
    store->engine->fetch(store, &deliveries, VALUES(TEXT(key.player), TEXT(key.id)), read_delivery,
                         rows);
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

static void lock_without_waiting(store *store, store_rows *const *batch, size_t count) {
    store->engine->begin(store, NULL, 0);
    for (size_t i = 0; i < count; i++)
        store->engine->try_lock(store, batch[i]);
    store->engine->wait(store);
}

store_status store_load(store *store, store_rows *const *batch, size_t count) {
    bool skips_locked = false;
    for (size_t i = 0; i < count; i++) {
        clear(batch[i]);
        skips_locked |= batch[i]->may_be_locked && store->engine->try_lock;
    }
    (skips_locked ? lock_without_waiting : lock_all)(store, batch, count);
    for (size_t i = 0; i < count; i++)
        if (!batch[i]->is_locked)
            load(store, batch[i]);
    return store->engine->wait(store);
}

static void save(store *store, store_rows *rows) {
    if (rows->conversation_changed)
        conversations_save(store, rows);
    else
        conversations_note_use(store, rows);
    if (rows->player_changed)
        table_put(store, &players, VALUES(TEXT(rows->player_key)), &rows->player);
    if (rows->delivery_id[0] && !rows->is_repeat) {
        delivery_key key = delivery_key_of(rows, rows->forget_player);
        delivery stored = {.reply = rows->reply->text, .received = rows->now};
        table_put(store, &deliveries, VALUES(TEXT(key.player), TEXT(key.id)), &stored);
    }
}

store_status store_save(store *store, store_rows *const *batch, size_t count) {
    /* These come first, so that PostgreSQL can merge the puts below into one for each table. */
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
