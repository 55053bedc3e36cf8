/* How each conversation has done at a challenge. */
#include "db/extras_tables.h"
#include "db/forget.h"
#include "db/moves.h"

#include <string.h>

store_total store_total_of(const char *marks) {
    store_total total = {0};
    for (; *marks; marks++) {
        if (*marks < STORE_MARK_LOST)
            continue;
        total.played++;
        total.solved += *marks >= STORE_MARK_SOLVED;
        total.misses +=
            *marks - (*marks >= STORE_MARK_SOLVED ? STORE_MARK_SOLVED : STORE_MARK_LOST);
    }
    return total;
}

static void read_result(void *context, const char *const *columns) {
    store_result *result = context;
    hm_copy(result->name, sizeof result->name, columns[0]);
    hm_copy(result->marks, sizeof result->marks, columns[1]);
    result->room = store_number(columns[2]);
}

static void read_own_result(void *context, const char *const *columns) {
    store_extras *extras = context;
    read_result(&extras->result, columns);
    extras->attempt.game.move_count = 0;
    extras->attempt.game.alphabet = extras->challenge.alphabet;
    if (moves_read(&extras->attempt.game, columns[4]))
        extras->attempt.place = store_number(columns[3]);
}

/* The first three values of each statement, and the key of the row that they find. */
#define ROW_OF(code, key) TEXT(code), TEXT(key), TEXT(forget_key_of(key).text)
#define KEY_OF_ROW "coalesce((SELECT player FROM results WHERE code = $1 AND player = $3), $2)"

void results_load(store *store, const store_rows *rows) {
    static const char one[] = "SELECT name, marks, room, place, moves FROM results WHERE code = $1 "
                              "AND player = " KEY_OF_ROW;
    store_extras *extras = rows->extras;
    const char *code = extras->wants.challenge;
    extras->attempt.place = 0;
    store_query(store, one, VALUES(ROW_OF(code, rows->conversation_key)), read_own_result, extras);
    store_query(store, one, VALUES(ROW_OF(code, rows->player_key)), read_result,
                &extras->senders_result);
}

static void save_result(store *store, const char *code, const char *key,
                        const store_result *result) {
    store_total total = store_total_of(result->marks);
    store_execute(
        store,
        "INSERT INTO results (code, player, name, marks, played, solved, misses, room)"
        " VALUES ($1, " KEY_OF_ROW ", $4, $5, $6, $7, $8, $9) ON CONFLICT (code, player) DO UPDATE"
        " SET name = CASE results.player WHEN $3 THEN '' ELSE $4 END, marks = $5, played = $6, "
        "solved = $7, misses = $8, room = $9",
        VALUES(ROW_OF(code, key), TEXT(result->name), TEXT(result->marks), NUMBER(total.played),
               NUMBER(total.solved), NUMBER(total.misses), NUMBER(result->room)));
}

static void save_attempt(store *store, const char *key, const store_attempt *attempt) {
    hm_buffer moves = HM_BUFFER(MOVES_TEXT_SIZE);
    moves_write(&attempt->game, &moves);
    store_execute(store,
                  "INSERT INTO results (code, player, place, moves) VALUES ($1, " KEY_OF_ROW
                  ", $4, $5)"
                  " ON CONFLICT (code, player) DO UPDATE SET place = $4, moves = $5",
                  VALUES(ROW_OF(attempt->code, key), NUMBER(attempt->place), TEXT(moves.text)));
}

/*
 * Notes that the sender has met the room's secret: their open mark becomes shared, and one that
 * they had begun in private, or shared in another room, becomes seen. No row need be loaded for
 * this, since any message in the room comes to it.
 */
static void mark_shared(store *store, const store_rows *rows) {
    const store_conversation *room = &rows->conversation;
    if (room->match.challenge_place < 1 || room->match.challenge_place > STORE_SECRETS_MAX)
        return;
    char marks[STORE_SECRETS_MAX + 1] = "";
    memset(marks, STORE_MARK_OPEN, (size_t)room->match.challenge_place);
    marks[room->match.challenge_place - 1] = STORE_MARK_SHARED;
#define OLD_MARKS                                                                                  \
    "(CASE results.room WHEN $5 THEN results.marks ELSE replace(results.marks, '+', '-') END || "  \
    "substr($4, length(results.marks) + 1))"
    store_execute(
        store,
        "INSERT INTO results (code, player, marks, room) VALUES ($1, " KEY_OF_ROW ", $4, $5)"
        " ON CONFLICT (code, player) DO UPDATE SET room = $5, marks = substr(" OLD_MARKS
        ", 1, length($4) - 1)"
        " || CASE substr(" OLD_MARKS
        ", length($4), 1) WHEN '?' THEN '-' ELSE '+' END || substr(" OLD_MARKS ", length($4) + 1)"
        " WHERE substr(results.marks, length($4), 1) IN ('', '.', '?')",
        VALUES(ROW_OF(room->match.challenge, rows->player_key), TEXT(marks),
               NUMBER(store_digest(rows->conversation_key))));
}

static void rename_all(store *store, const char *key, const char *name) {
    store_execute(store, "UPDATE results SET name = $2 WHERE player = $1",
                  VALUES(TEXT(key), TEXT(name)));
}

void results_save(store *store, const store_rows *rows) {
    const store_extras *extras = rows->extras;
    if (extras->result_changed)
        save_result(store, extras->challenge.code, rows->conversation_key, &extras->result);
    if (extras->senders_result_changed)
        save_result(store, extras->challenge.code, rows->player_key, &extras->senders_result);
    if (extras->attempt_changed)
        save_attempt(store, rows->conversation_key, &extras->new_attempt);
    if (extras->shares_secret)
        mark_shared(store, rows);
    if (extras->renames_sender)
        rename_all(store, rows->player_key, rows->player.name);
    if (extras->renames_room)
        rename_all(store, rows->conversation_key, rows->conversation.lasting.name);
}
