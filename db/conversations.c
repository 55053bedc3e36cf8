#include "db/conversations.h"
#include "db/check.h"
#include "db/tables.h"

static const table_column columns[] = {
    COLUMN(store_rows, "updated", last_used),
    COLUMN(store_rows, "turn", conversation.turn),
    COLUMN(store_rows, "last_remark", conversation.remarks_used),

    COLUMN_AS(store_rows, "prompt_kind", conversation.prompt.kind, COLUMN_INT),
    COLUMN(store_rows, "prompt_text", conversation.prompt.text),
    COLUMN(store_rows, "prompt_player", conversation.prompt.player),

    COLUMN(store_rows, "alphabet", conversation.match.game.alphabet),
    COLUMN_AS(store_rows, "mode", conversation.match.game.mode, COLUMN_MODE),
    COLUMN_AS(store_rows, "level", conversation.match.game.difficulty, COLUMN_LEVEL),
    COLUMN(store_rows, "lives", conversation.match.game.lives),
    COLUMN(store_rows, "strategy", conversation.match.game.strategy),
    COLUMN_AS(store_rows, "start", conversation.match.game.start, COLUMN_BOARD),
    COLUMN(store_rows, "question", conversation.match.game.question),
    COLUMN(store_rows, "is_phrase", conversation.match.game.is_phrase),
    COLUMN(store_rows, "category", conversation.match.game.category),
    COLUMN_AS(store_rows, "moves", conversation.match.game, COLUMN_MOVES),

    COLUMN(store_rows, "language", conversation.match.language),
    COLUMN(store_rows, "started", conversation.match.started),
    COLUMN(store_rows, "changed", conversation.match.changed),
    COLUMN(store_rows, "moved", conversation.match.moved),
    COLUMN(store_rows, "has_new_settings", conversation.match.new_settings),
    COLUMN(store_rows, "starter", conversation.match.starter),
    COLUMN(store_rows, "starter_name", conversation.match.starter_name),

    COLUMN(store_rows, "awaits_word", conversation.match.awaits_word),
    COLUMN(store_rows, "told", conversation.match.told),
    COLUMN(store_rows, "rematch", conversation.match.rematch),
    COLUMN(store_rows, "picks", conversation.match.picks.cells),
    COLUMN(store_rows, "named", conversation.match.named),
    COLUMN_AS(store_rows, "denied", conversation.match.denied, COLUMN_CELLS),
    COLUMN(store_rows, "confirmed_answers", conversation.match.confirmed_answers),
    COLUMN(store_rows, "played_before", conversation.match.record_before.played),
    COLUMN(store_rows, "streak_before", conversation.match.record_before.streak),
    COLUMN(store_rows, "best_before", conversation.match.record_before.best_streak),

    COLUMN(store_rows, "guesser", conversation.match.guesser),
    COLUMN(store_rows, "challenge", conversation.match.challenge),
    COLUMN(store_rows, "challenge_place", conversation.match.challenge_place),
    COLUMN(store_rows, "challenge_size", conversation.match.challenge_size),
    COLUMN(store_rows, "is_race", conversation.match.is_race),
    COLUMN(store_rows, "spelling", conversation.match.spelling),
    COLUMN(store_rows, "clue", conversation.match.clue),
    COLUMN(store_rows, "hidden_clue", conversation.match.hidden_clue),
    COLUMN(store_rows, "topic", conversation.match.topic),

    COLUMN(store_rows, "name", conversation.lasting.name),
    COLUMN(store_rows, "named_by", conversation.lasting.named_by),
    COLUMN_AS(store_rows, "settings", conversation.lasting.settings, COLUMN_SETTINGS),
    COLUMN(store_rows, "daily_day", conversation.lasting.daily_day),
    COLUMN(store_rows, "daily_streak", conversation.lasting.daily_streak),
    COLUMN(store_rows, "daily_time", conversation.lasting.daily_time),
    COLUMN(store_rows, "daily_best", conversation.lasting.daily_best),
};

static const engine_table conversations = {"conversations", TABLE_KEY("key"),
                                           TABLE_COLUMNS(columns)};

/*
 * A room's row is locked as it is read. `forget me` takes a player's name out of rooms without
 * locking their keys, and saving a row that was read before that would put the name back.
 */
static const engine_table rooms = {"conversations", TABLE_KEY("key"), TABLE_COLUMNS(columns),
                                   .is_locked_by_fetch = true};

/* A game that cannot be played is left out, and what outlasts a game is kept. */
static void read_conversation(void *context, const char *const *texts) {
    store_rows *rows = context;
    store_conversation *conversation = &rows->conversation;
    rows->damage = table_read(&conversations, rows, texts);
    if (!rows->damage)
        rows->damage = check_game(&conversation->match.game);
    if (rows->damage)
        *conversation =
            (store_conversation){.turn = conversation->turn, .lasting = conversation->lasting};
}

void conversations_load(store *store, store_rows *rows) {
    store->engine->fetch(store, is_in_room(rows) ? &rooms : &conversations,
                         VALUES(TEXT(rows->conversation_key)), read_conversation, rows);
}

void conversations_save(store *store, store_rows *rows) {
    rows->last_used = rows->now;
    table_put(store, &conversations, VALUES(TEXT(rows->conversation_key)), rows);
}

void conversations_note_use(store *store, const store_rows *rows) {
    enum { WORTH_A_WRITE_SECONDS = 60 * 60 };
    if (rows->last_used != 0 && rows->now > rows->last_used + WORTH_A_WRITE_SECONDS)
        store_execute(store, "UPDATE conversations SET updated = $2 WHERE key = $1",
                      VALUES(TEXT(rows->conversation_key), NUMBER(rows->now)));
}

/* A game that has begun under the new key already is kept, and the two rooms' scores are added. */
void conversations_move(store *store, const char *key, const char *new_key) {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): a statement takes several lines
    static const char *const moves[] = {
        "DELETE FROM conversations WHERE key = $2 AND mode = 'none'"
        " AND EXISTS (SELECT 1 FROM conversations WHERE key = $1)",
        "UPDATE conversations SET key = $2 WHERE key = $1"
        " AND NOT EXISTS (SELECT 1 FROM conversations WHERE key = $2)",
        "INSERT INTO scores (room, player, name, played, won, points, week, week_points, game)"
        " SELECT $2, player, name, played, won, points, week, week_points, game FROM scores"
        " WHERE room = $1 ON CONFLICT (room, player) DO UPDATE SET played = scores.played +"
        " excluded.played, won = scores.won + excluded.won, points = scores.points + "
        "excluded.points",
        "DELETE FROM scores WHERE room = $1 AND room <> $2",
        "UPDATE results SET player = $2 WHERE player = $1"
        " AND code NOT IN (SELECT code FROM results WHERE player = $2)",
    };
    // NOLINTEND(bugprone-suspicious-missing-comma)
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        store_execute(store, moves[i], VALUES(TEXT(key), TEXT(new_key)));
}
