#include "db/conversations.h"
#include "db/cells.h"
#include "db/check.h"
#include "db/moves.h"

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

static const char *const conversation_columns[] = {"key",
                                                   "updated",
                                                   "turn",
                                                   "language",
                                                   "alphabet",
                                                   "spelling",
                                                   "mode",
                                                   "lives",
                                                   "strategy",
                                                   "start",
                                                   "question",
                                                   "level",
                                                   "is_phrase",
                                                   "category",
                                                   "moves",
                                                   "starter",
                                                   "starter_name",
                                                   "awaits_word",
                                                   "last_remark",
                                                   "played_before",
                                                   "streak_before",
                                                   "best_before",
                                                   "named",
                                                   "denied",
                                                   "confirmed_answers",
                                                   "prompt_kind",
                                                   "prompt_text",
                                                   "prompt_player",
                                                   "rematch",
                                                   "clue",
                                                   "told",
                                                   "topic",
                                                   "challenge",
                                                   "challenge_place",
                                                   "challenge_size",
                                                   "guesser",
                                                   "started",
                                                   "changed",
                                                   "moved",
                                                   "picks",
                                                   "has_new_settings",
                                                   "settings",
                                                   "daily_day",
                                                   "daily_streak",
                                                   "name",
                                                   "named_by",
                                                   NULL};
static const engine_table conversations = {"conversations", conversation_columns, 1, false};
/* Its starter's `forget me` changes a room without holding its key, and must not be undone. */
static const engine_table rooms = {"conversations", conversation_columns, 1, true};

/* Release 1.0 moves a game on without these, while it shares a database with a later one. */
static void drop_stale(store_conversation *conversation) {
    const hm_game *game = &conversation->match.game;
    if (game->question || conversation->match.confirmed_answers > (int64_t)game->move_count)
        conversation->match.confirmed_answers = 0;
    conversation->match.awaits_word &= game->mode == HM_BOT_GUESSES;
    if (game->mode != HM_PLAYER_GUESSES)
        conversation->match.clue[0] = conversation->match.challenge[0] =
            conversation->match.spelling[0] = '\0';
    if (!conversation->match.named.cells[0])
        return;
    hm_position position = hm_game_position(game);
    if (!game->question || !hm_position_fits(&position, conversation->match.named.cells))
        conversation->match.named = (hm_board){{0}};
}

static void read_lasting(store_lasting *lasting, const char *const *columns) {
    const char *fields = columns[0];
    for (size_t i = 0; *fields && i < STORE_SETTINGS; i++)
        store_read_field(&fields, lasting->settings[i], sizeof lasting->settings[i]);
    lasting->daily_day = store_number(columns[1]);
    lasting->daily_streak = store_number(columns[2]);
    hm_copy(lasting->name, sizeof lasting->name, columns[3]);
    hm_copy(lasting->named_by, sizeof lasting->named_by, columns[4]);
}

/* Empty if nothing has been set. */
static void write_settings(const store_lasting *lasting, hm_buffer *text) {
    for (size_t i = 0; i < STORE_SETTINGS; i++) {
        hm_buffer_add(text, lasting->settings[i]);
        hm_buffer_add_char(text, '\t');
    }
    if (text->length == STORE_SETTINGS)
        hm_buffer_clear(text);
}

static bool read_board(const hm_game *game, hm_board *board, const char *text) {
    return cells_read(game->alphabet, text, strlen(text), board->cells, sizeof board->cells);
}

static void read_conversation(void *context, const char *const *column) {
    store_rows *rows = context;
    store_conversation *conversation = &rows->conversation;
    hm_game *game = &conversation->match.game;
    rows->last_used = store_number(*column++);
    conversation->turn = store_number(*column++);
    hm_copy(conversation->match.language, sizeof conversation->match.language, *column++);
    game->alphabet = cells_alphabet_named(*column++);
    hm_copy(conversation->match.spelling, sizeof conversation->match.spelling, *column++);
    const char *mode = *column++;
    game->mode = mode_named(mode);
    int64_t lives = store_number(*column++);
    game->lives = lives == (int)lives ? (int)lives : 0;
    game->strategy = hm_strategy_named(*column++);
    bool is_whole = read_board(game, &game->start, *column++);
    hm_board question;
    read_board(game, &question, *column++);
    game->question = question.cells[0];
    game->difficulty = hm_difficulty_named(*column++);
    game->is_phrase = store_number(*column++) != 0;
    hm_copy(game->category, sizeof game->category, *column++);
    is_whole &= moves_read(game, *column++);
    hm_copy(conversation->match.starter, sizeof conversation->match.starter, *column++);
    hm_copy(conversation->match.starter_name, sizeof conversation->match.starter_name, *column++);
    conversation->match.awaits_word = store_number(*column++) != 0;
    conversation->last_remark = store_number(*column++);
    conversation->match.record_before.played = store_number(*column++);
    conversation->match.record_before.streak = store_number(*column++);
    conversation->match.record_before.best_streak = store_number(*column++);
    read_board(game, &conversation->match.named, *column++);
    const char *denied = *column++;
    cells_read(game->alphabet, denied, strlen(denied), conversation->match.denied,
               sizeof conversation->match.denied);
    conversation->match.confirmed_answers = store_number(*column++);
    conversation->prompt.kind = (store_prompt_kind)store_number(*column++);
    hm_copy(conversation->prompt.text, sizeof conversation->prompt.text, *column++);
    conversation->prompt.player = store_number(*column++);
    hm_copy(conversation->match.rematch, sizeof conversation->match.rematch, *column++);
    hm_copy(conversation->match.clue, sizeof conversation->match.clue, *column++);
    read_board(game, &conversation->match.told, *column++);
    hm_copy(conversation->match.topic, sizeof conversation->match.topic, *column++);
    hm_copy(conversation->match.challenge, sizeof conversation->match.challenge, *column++);
    conversation->match.challenge_place = store_number(*column++);
    conversation->match.challenge_size = store_number(*column++);
    conversation->match.guesser = store_number(*column++);
    conversation->match.started = store_number(*column++);
    conversation->match.changed = store_number(*column++);
    conversation->match.moved = store_number(*column++);
    hm_copy(conversation->match.picks.cells, sizeof conversation->match.picks.cells, *column++);
    conversation->match.has_new_settings = store_number(*column++) != 0;
    read_lasting(&conversation->lasting, column);

    bool is_known = strcmp(mode, mode_names[game->mode]) == 0 && game->difficulty != HM_LEVELS &&
                    game->alphabet;
    rows->damage = !is_known   ? "this version does not have its kind, level or alphabet"
                   : !is_whole ? "its board or its moves cannot be read"
                               : check_game(game);
    if (rows->damage)
        *conversation =
            (store_conversation){.turn = conversation->turn, .lasting = conversation->lasting};
    else
        drop_stale(conversation);
}

void conversations_load(store *store, store_rows *rows) {
    store->engine->fetch(store, is_in_room(rows) ? &rooms : &conversations,
                         VALUES(TEXT(rows->conversation_key)), read_conversation, rows);
}

#define CELLS(cells) TEXT(cells_write(game->alphabet, cells).text)

void conversations_save(store *store, const store_rows *rows) {
    const store_conversation *conversation = &rows->conversation;
    const store_record *before = &conversation->match.record_before;
    const hm_game *game = &conversation->match.game;
    char question[] = {game->question, '\0'};
    char storage[MOVES_TEXT_SIZE];
    hm_buffer moves = hm_buffer_over(storage, sizeof storage);
    moves_write(game, &moves);
    const store_lasting *lasting = &conversation->lasting;
    hm_buffer settings = HM_BUFFER(sizeof *lasting);
    write_settings(lasting, &settings);
    store->engine->put(
        store, &conversations,
        VALUES(TEXT(rows->conversation_key), NUMBER(rows->now), NUMBER(conversation->turn),
               TEXT(conversation->match.language), TEXT(cells_alphabet_name(game->alphabet)),
               TEXT(conversation->match.spelling), TEXT(mode_names[game->mode]),
               NUMBER(game->lives), TEXT(game->strategy ? game->strategy->name : ""),
               CELLS(game->start.cells), CELLS(question), TEXT(hm_level_of(game->difficulty)->name),
               NUMBER(game->is_phrase), TEXT(game->category), TEXT(moves.text),
               TEXT(conversation->match.starter), TEXT(conversation->match.starter_name),
               NUMBER(conversation->match.awaits_word), NUMBER(conversation->last_remark),
               NUMBER(before->played), NUMBER(before->streak), NUMBER(before->best_streak),
               CELLS(conversation->match.named.cells), CELLS(conversation->match.denied),
               NUMBER(conversation->match.confirmed_answers), NUMBER(conversation->prompt.kind),
               TEXT(conversation->prompt.text), NUMBER(conversation->prompt.player),
               TEXT(conversation->match.rematch), TEXT(conversation->match.clue),
               CELLS(conversation->match.told.cells), TEXT(conversation->match.topic),
               TEXT(conversation->match.challenge), NUMBER(conversation->match.challenge_place),
               NUMBER(conversation->match.challenge_size), NUMBER(conversation->match.guesser),
               NUMBER(conversation->match.started), NUMBER(conversation->match.changed),
               NUMBER(conversation->match.moved), TEXT(conversation->match.picks.cells),
               NUMBER(conversation->match.has_new_settings), TEXT(settings.text),
               NUMBER(lasting->daily_day), NUMBER(lasting->daily_streak), TEXT(lasting->name),
               TEXT(lasting->named_by)));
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
