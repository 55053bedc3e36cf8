/* How each conversation has done at a challenge. */
#include "db/extras_tables.h"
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

static void read_standing(void *context, const char *const *columns) {
    store_extras *extras = context;
    store_result *standing = &extras->standings[extras->standing_count++];
    read_result(standing, columns);
    standing->is_own = store_number(columns[3]) != 0;
}

void results_load(store *store, const store_rows *rows) {
    static const char one[] =
        "SELECT name, marks, room, place, moves FROM results WHERE code = $1 AND player = $2";
    store_extras *extras = rows->extras;
    const char *code = extras->wants.challenge;
    extras->attempt.place = 0;
    store_query(store, one, VALUES(TEXT(code), TEXT(rows->conversation_key)), read_own_result,
                extras);
    store_query(store, one, VALUES(TEXT(code), TEXT(rows->player_key)), read_result,
                &extras->senders_result);
    if (extras->wants.first_rank == 0)
        return;
    store_query(store,
                "SELECT name, marks, room, CASE player WHEN $2 THEN 1 ELSE 0 END FROM results"
                " WHERE code = $1 AND played > 0 ORDER BY solved DESC, misses, player"
                " LIMIT $3 OFFSET $4",
                VALUES(TEXT(code), TEXT(rows->conversation_key), NUMBER(STORE_STANDINGS_MAX),
                       NUMBER(extras->wants.first_rank - 1)),
                read_standing, extras);
    store_query(store,
                "SELECT count(*) FROM (SELECT 1 FROM results WHERE code = $1 AND played > 0"
                " ORDER BY solved DESC, misses, player LIMIT $2) AS best",
                VALUES(TEXT(code), NUMBER(STORE_RANKS_MAX)), store_read_number,
                &extras->player_count);
}

static void save_result(store *store, const char *code, const char *key,
                        const store_result *result) {
    store_total total = store_total_of(result->marks);
    store_execute(store,
                  "INSERT INTO results (code, player, name, marks, played, solved, misses, room)"
                  " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (code, player) DO UPDATE"
                  " SET name = $3, marks = $4, played = $5, solved = $6, misses = $7, room = $8",
                  VALUES(TEXT(code), TEXT(key), TEXT(result->name), TEXT(result->marks),
                         NUMBER(total.played), NUMBER(total.solved), NUMBER(total.misses),
                         NUMBER(result->room)));
}

static void save_attempt(store *store, const char *key, const store_attempt *attempt) {
    hm_buffer moves = HM_BUFFER(MOVES_TEXT_SIZE);
    moves_write(&attempt->game, &moves);
    store_execute(store,
                  "INSERT INTO results (code, player, place, moves) VALUES ($1, $2, $3, $4)"
                  " ON CONFLICT (code, player) DO UPDATE SET place = $3, moves = $4",
                  VALUES(TEXT(attempt->code), TEXT(key), NUMBER(attempt->place), TEXT(moves.text)));
}

void results_save(store *store, const store_rows *rows) {
    const store_extras *extras = rows->extras;
    if (extras->result_changed)
        save_result(store, extras->challenge.code, rows->conversation_key, &extras->result);
    if (extras->senders_result_changed)
        save_result(store, extras->challenge.code, rows->player_key, &extras->senders_result);
    if (extras->attempt_changed)
        save_attempt(store, rows->conversation_key, &extras->new_attempt);
    if (extras->name_changed)
        store_execute(store, "UPDATE results SET name = $2 WHERE player = $1",
                      VALUES(TEXT(rows->conversation_key), TEXT(extras->result.name)));
}
