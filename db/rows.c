/* Loads and saves the rows of a batch of messages. */
#include "core/hash.h"
#include "db/check.h"
#include "db/forget.h"
#include "db/moves.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const mode_names[] = {[HM_NO_GAME] = "none",
                                         [HM_BOT_GUESSES] = "bot_guesses",
                                         [HM_PLAYER_GUESSES] = "player_guesses"};

static hm_mode mode_named(const char *name) {
    for (size_t mode = 0; mode < COUNT_OF(mode_names); mode++)
        if (strcmp(mode_names[mode], name) == 0)
            return (hm_mode)mode;
    return HM_NO_GAME;
}

static const char *const conversation_columns[] = {
    "key",           "updated",           "turn",        "mode",
    "lives",         "strategy",          "start",       "question",
    "level",         "is_phrase",         "category",    "moves",
    "starter",       "starter_name",      "awaits_word", "last_remark",
    "played_before", "streak_before",     "best_before", "named",
    "denied",        "confirmed_answers", "prompt_kind", "prompt_text",
    "prompt_player", "rematches_psychic", NULL};
static const engine_table conversations = {"conversations", conversation_columns, 1, false};
/* Its starter's `forget me` deletes a room without holding its key, and must not be undone. */
static const engine_table rooms = {"conversations", conversation_columns, 1, true};

/* Release 1.0 moves a game on without these, while it shares a database with a later one. */
static void drop_stale_naming(store_conversation *conversation) {
    const hm_game *game = &conversation->game;
    if (game->question || conversation->confirmed_answers > (int64_t)game->move_count)
        conversation->confirmed_answers = 0;
    conversation->awaits_word &= game->mode == HM_BOT_GUESSES;
    if (!conversation->named.cells[0])
        return;
    hm_position position = hm_game_position(game);
    if (!game->question || !hm_position_fits(&position, conversation->named.cells))
        conversation->named = (hm_board){{0}};
}

static void read_conversation(void *context, const char *const *column) {
    store_rows *rows = context;
    store_conversation *conversation = &rows->conversation;
    hm_game *game = &conversation->game;
    column++; /* only the sweep reads `updated` */
    conversation->turn = store_number(*column++);
    const char *mode = *column++;
    game->mode = mode_named(mode);
    int64_t lives = store_number(*column++);
    game->lives = lives == (int)lives ? (int)lives : 0;
    game->strategy = hm_strategy_named(*column++);
    bool is_whole = hm_copy(game->start.cells, sizeof game->start.cells, *column++);
    game->question = **column++;
    game->difficulty = hm_difficulty_named(*column++);
    game->is_phrase = store_number(*column++) != 0;
    hm_copy(game->category, sizeof game->category, *column++);
    is_whole &= moves_read(game, *column++);
    hm_copy(conversation->starter, sizeof conversation->starter, *column++);
    hm_copy(conversation->starter_name, sizeof conversation->starter_name, *column++);
    conversation->awaits_word = store_number(*column++) != 0;
    conversation->last_remark = store_number(*column++);
    conversation->record_before.played = store_number(*column++);
    conversation->record_before.streak = store_number(*column++);
    conversation->record_before.best_streak = store_number(*column++);
    hm_copy(conversation->named.cells, sizeof conversation->named.cells, *column++);
    hm_copy(conversation->denied, sizeof conversation->denied, *column++);
    conversation->confirmed_answers = store_number(*column++);
    conversation->prompt.kind = (store_prompt_kind)store_number(*column++);
    hm_copy(conversation->prompt.text, sizeof conversation->prompt.text, *column++);
    conversation->prompt.player = store_number(*column++);
    conversation->rematches_psychic = store_number(*column) != 0;

    bool is_known = strcmp(mode, mode_names[game->mode]) == 0 && game->difficulty != HM_LEVELS;
    rows->damage = !is_known   ? "this version does not have its kind or level"
                   : !is_whole ? "its board or its moves cannot be read"
                               : check_game(game);
    if (rows->damage)
        *conversation = (store_conversation){.turn = conversation->turn};
    else
        drop_stale_naming(conversation);
}

static void save_conversation(store *store, const store_rows *rows) {
    const store_conversation *conversation = &rows->conversation;
    const store_record *before = &conversation->record_before;
    const hm_game *game = &conversation->game;
    char question[] = {game->question, '\0'};
    char storage[MOVES_TEXT_SIZE];
    hm_buffer moves = hm_buffer_over(storage, sizeof storage);
    moves_write(game, &moves);
    store->engine->put(
        store, &conversations,
        VALUES(TEXT(rows->conversation_key), NUMBER(rows->now), NUMBER(conversation->turn),
               TEXT(mode_names[game->mode]), NUMBER(game->lives),
               TEXT(game->strategy ? game->strategy->name : ""), TEXT(game->start.cells),
               TEXT(question), TEXT(hm_level_of(game->difficulty)->name), NUMBER(game->is_phrase),
               TEXT(game->category), TEXT(moves.text), TEXT(conversation->starter),
               TEXT(conversation->starter_name), NUMBER(conversation->awaits_word),
               NUMBER(conversation->last_remark), NUMBER(before->played), NUMBER(before->streak),
               NUMBER(before->best_streak), TEXT(conversation->named.cells),
               TEXT(conversation->denied), NUMBER(conversation->confirmed_answers),
               NUMBER(conversation->prompt.kind), TEXT(conversation->prompt.text),
               NUMBER(conversation->prompt.player), NUMBER(conversation->rematches_psychic)));
}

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
}

static void save_player(store *store, const store_rows *rows) {
    const store_player *player = &rows->player;
    store->engine->put(store, &players,
                       VALUES(TEXT(rows->player_key), TEXT(player->strategy),
                              RECORD_VALUES(player->records[HM_BOT_GUESSES]),
                              RECORD_VALUES(player->records[HM_PLAYER_GUESSES]),
                              TEXT(player->recent), TEXT(player->history.results),
                              NUMBER(player->history.streak), NUMBER(player->history.best_streak),
                              NUMBER(player->knows_psychic)));
}

static bool is_in_room(const store_rows *rows) {
    return strcmp(rows->conversation_key, rows->player_key) != 0;
}

static const char *const delivery_columns[] = {"player", "id", "reply", "received", NULL};
static const engine_table deliveries = {"deliveries", delivery_columns, 2, false};

typedef struct {
    const char *player;
    char id[STORE_KEY_SIZE];
} delivery_key;

static delivery_key delivery_key_of(const store_rows *rows) {
    bool is_anonymous = rows->wants.anonymous_delivery;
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

static void read_secret(void *context, const char *const *columns) {
    hm_board *secret = context;
    if (hm_is_playable(columns[0]))
        hm_copy(secret->cells, sizeof secret->cells, columns[0]);
}

static void read_leader(void *context, const char *const *columns) {
    store_rows *rows = context;
    store_score *leader = &rows->leaders[rows->leader_count++];
    hm_copy(leader->name, sizeof leader->name, columns[0]);
    leader->played = store_number(columns[1]);
    leader->won = store_number(columns[2]);
}

static void load_wanted(store *store, store_rows *rows) {
    if (rows->wants.leaders)
        store_query(store,
                    "SELECT name, played, won FROM scores WHERE room = $1 AND played > 0"
                    " ORDER BY won DESC, played, player LIMIT $2",
                    VALUES(TEXT(rows->conversation_key), NUMBER(STORE_LEADERS_MAX)), read_leader,
                    rows);
    if (rows->wants.challenge_code[0])
        store_query(store, "SELECT secret FROM challenges WHERE code = $1 AND expires > $2",
                    VALUES(TEXT(rows->wants.challenge_code), NUMBER(rows->now)), read_secret,
                    &rows->challenge_secret);
    if (rows->wants.challenge_count)
        store_query(store, "SELECT count(*) FROM challenges WHERE owner = $1 AND expires > $2",
                    VALUES(TEXT(rows->player_key), NUMBER(rows->now)), store_read_number,
                    &rows->challenge_count);
}

static void clear(store_rows *rows) {
    memset(&rows->conversation, 0, sizeof *rows - offsetof(store_rows, conversation));
    hm_buffer_clear(rows->reply);
}

static void load(store *store, store_rows *rows) {
    store->engine->fetch(store, is_in_room(rows) ? &rooms : &conversations,
                         VALUES(TEXT(rows->conversation_key)), read_conversation, rows);
    store->engine->fetch(store, &players, VALUES(TEXT(rows->player_key)), read_player,
                         &rows->player);
    if (rows->delivery_id[0]) {
        delivery_key delivery = delivery_key_of(rows);
        store->engine->fetch(store, &deliveries, VALUES(TEXT(delivery.player), TEXT(delivery.id)),
                             read_delivery, rows);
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
        if (!batch[i]->is_locked)
            load_wanted(store, batch[i]);
    return store->engine->wait(store);
}

static void save(store *store, const store_rows *rows) {
    if (rows->conversation_changed)
        save_conversation(store, rows);
    if (rows->player_changed)
        save_player(store, rows);
    if (rows->delivery_id[0] && !rows->is_repeat) {
        delivery_key delivery = delivery_key_of(rows);
        store->engine->put(store, &deliveries,
                           VALUES(TEXT(delivery.player), TEXT(delivery.id), TEXT(rows->reply->text),
                                  NUMBER(rows->now)));
    }
}

static void save_extras(store *store, const store_rows *rows) {
    const store_score *change = &rows->score_change;
    if (change->played != 0)
        store_execute(
            store,
            "INSERT INTO scores (room, player, name, played, won) VALUES ($1, $2, $3, $4, $5)"
            " ON CONFLICT (room, player) DO UPDATE"
            " SET name = $3, played = scores.played + $4, won = scores.won + $5",
            VALUES(TEXT(rows->conversation_key), TEXT(rows->player_key), TEXT(change->name),
                   NUMBER(change->played), NUMBER(change->won)));
    const store_challenge *challenge = &rows->new_challenge;
    if (challenge->code[0])
        store_execute(
            store, "INSERT INTO challenges (code, owner, secret, expires) VALUES ($1, $2, $3, $4)",
            VALUES(TEXT(challenge->code), TEXT(rows->player_key), TEXT(challenge->secret.cells),
                   NUMBER(challenge->expires)));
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
        save_extras(store, batch[i]);
    /* Last, so that no other message of the batch writes a forgotten player's room back. */
    for (size_t i = 0; i < count; i++)
        if (batch[i]->forget_player)
            forget_player(store, batch[i]->player_key, batch[i]->now);
    return store->engine->commit(store);
}
