/* How each conversation has done at a challenge. */
#include "db/conversations.h"
#include "db/extras_tables.h"
#include "db/forget.h"
#include "db/tables.h"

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

/* A row holds a store_result, the totals that it is ranked by, and a store_attempt. */
static const table_column result_columns[] = {
    COLUMN(store_result, "name", name),           COLUMN(store_result, "marks", marks),
    COLUMN(store_result, "room", room),           COLUMN(store_result, "id", id),
    COLUMN(store_result, "played_at", played_at),
};
static const engine_table results = {"results", TABLE_KEY("code", "player"),
                                     TABLE_COLUMNS(result_columns)};
static const engine_table results_but_name = {"results", TABLE_COLUMNS_BUT_FIRST(result_columns)};

static const table_column attempt_columns[] = {
    COLUMN(store_attempt, "place", place),
    COLUMN_AS(store_attempt, "moves", game, COLUMN_MOVES),
};
static const engine_table attempts = {"results", TABLE_COLUMNS(attempt_columns)};

static void read_result(void *result, const char *const *texts) {
    table_read(&results, result, texts);
}

static void read_attempt(void *context, const char *const *texts) {
    store_extras *extras = context;
    extras->attempt.game.alphabet = extras->challenge.alphabet;
    const char *damage = table_read(&attempts, &extras->attempt, texts);
    if (damage)
        extras->attempt.place = 0;
}

/*
 * A player's row is under their key, or under its digest if they have been forgotten since. So a
 * statement's first three values are ROW_OF, and KEY_OF_ROW picks whichever key is in use.
 */
#define ROW_OF(code, key) TEXT(code), TEXT(key), TEXT(forget_key_of(key).text)
#define KEY_OF_ROW "coalesce((SELECT player FROM results WHERE code = $1 AND player = $3), $2)"

void results_load(store *store, const store_rows *rows) {
    static const char select_row[] =
        "SELECT {columns} FROM results WHERE code = $1 AND player = " KEY_OF_ROW;
    store_extras *extras = rows->extras;
    const char *code = extras->wants.challenge;
    table_query(store, &results, select_row, VALUES(ROW_OF(code, rows->conversation_key)),
                read_result, &extras->result);
    if (is_in_room(rows))
        table_query(store, &results, select_row, VALUES(ROW_OF(code, rows->player_key)),
                    read_result, &extras->senders_result);
    if (extras->wants.row)
        store_query(store, "SELECT count(*) FROM results WHERE code = $1 AND id = $2",
                    VALUES(TEXT(code), NUMBER(extras->wants.row)), store_read_number,
                    &extras->rows_found);
    extras->attempt.place = 0;
    table_query(store, &attempts, select_row, VALUES(ROW_OF(code, rows->conversation_key)),
                read_attempt, extras);
}

void results_load_rival(store *store, const store_rows *rows) {
    table_query(store, &results,
                "SELECT {columns} FROM results WHERE code = $1 AND played > 0"
                " AND player NOT IN ($2, $3) ORDER BY solved DESC, misses, player LIMIT 1",
                VALUES(ROW_OF(rows->extras->challenge.code, rows->conversation_key)), read_result,
                &rows->extras->rival);
    store->engine->wait(store);
}

void results_fetch(store *store, const char *code, const char *key, store_result *result) {
    store->engine->fetch(store, &results, VALUES(TEXT(code), TEXT(key)), read_result, result);
}

/* A forgotten player's row stays without a name. */
static void save_result(store *store, const char *code, const char *key,
                        const store_result *result) {
    store_total total = store_total_of(result->marks);
    table_execute(store, &results_but_name,
                  "INSERT INTO results (code, player, name, played, solved, misses, {columns})"
                  " VALUES ($1, " KEY_OF_ROW ", $4, $5, $6, $7, {columns $#})"
                  " ON CONFLICT (code, player) DO UPDATE SET played = $5, solved = $6, misses = $7,"
                  " name = CASE results.player WHEN $3 THEN '' ELSE $4 END, " TABLE_UPDATES,
                  VALUES(ROW_OF(code, key), TEXT(result->name), NUMBER(total.played),
                         NUMBER(total.solved), NUMBER(total.misses)),
                  result);
}

/*
 * An id's hundreds count the rows in the order in which they were begun. The rest is random, so
 * that it is unlikely to be that of a removed row, or one that another server is giving.
 */
static void give_id(store *store, const char *code, const char *key, uint64_t entropy) {
    store_execute(store,
                  "UPDATE results SET id = (SELECT max(id) FROM results WHERE code = $1)"
                  " / 100 * 100 + 100 + $4 WHERE code = $1 AND player = " KEY_OF_ROW,
                  VALUES(ROW_OF(code, key), NUMBER(entropy % 100)));
}

static void save_attempt(store *store, const char *key, const store_attempt *attempt) {
    table_execute(store, &attempts,
                  "INSERT INTO results (code, player, {columns}) VALUES ($1, " KEY_OF_ROW
                  ", {columns $#})"
                  " ON CONFLICT (code, player) DO UPDATE SET " TABLE_UPDATES,
                  VALUES(ROW_OF(attempt->code, key)), attempt);
}

/*
 * Notes that the sender has met the room's secret: their open mark becomes shared, and one that
 * they had begun in private, or shared in another room, becomes seen. Every message in the room
 * does this, so it is one statement that needs no row loaded.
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

/* A finished result keeps its name, since the next player may have taken over the device. */
static void rename_all(store *store, const char *key, const char *name) {
    store_execute(store,
                  "UPDATE results SET name = $2 WHERE player = $1"
                  " AND (name = '' OR marks LIKE '%.%' OR marks LIKE '%?%')",
                  VALUES(TEXT(key), TEXT(name)));
}

void results_save(store *store, const store_rows *rows) {
    const store_extras *extras = rows->extras;
    if (extras->result_changed)
        save_result(store, extras->challenge.code, rows->conversation_key, &extras->result);
    if (extras->result_changed && !extras->result.id)
        give_id(store, extras->challenge.code, rows->conversation_key, extras->id_entropy);
    if (extras->removes_row)
        store_execute(store, "DELETE FROM results WHERE code = $1 AND id = $2",
                      VALUES(TEXT(extras->challenge.code), NUMBER(extras->wants.row)));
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
