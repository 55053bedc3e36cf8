/* A room's leaderboards. */
#include "db/extras_tables.h"

enum { WEEKS_LEADERS = 5 };

/* Weeks start on Monday, UTC. 1970 began on a Thursday. */
static int64_t week_of(int64_t time) {
    return (time / (INT64_C(24) * 60 * 60) + 3) / 7;
}

static void read_leader(void *context, const char *const *columns) {
    store_board *board = context;
    store_score *leader = &board->leaders[board->count++];
    hm_copy(leader->name, sizeof leader->name, columns[0]);
    leader->played = store_number(columns[1]);
    leader->won = store_number(columns[2]);
    leader->points = store_number(columns[3]);
}

/* The rows of a board, in the room $1 and the week $2. All time has no week, and is given 0. */
#define ALL_TIME " FROM scores WHERE room = $1 AND played > 0 AND $2 = 0"
#define THIS_WEEK " FROM scores WHERE room = $1 AND week = $2 AND week_points > 0"
#define BOARD(rows, points, then)                                                                  \
    {                                                                                              \
        "SELECT name, played, won, " points rows " ORDER BY " points " DESC, " then " LIMIT $3",   \
            "SELECT 1 + (SELECT count(*) FROM (SELECT 1" rows " AND " points " > (SELECT " points  \
            " FROM scores WHERE room = $1 AND player = $4) LIMIT $3) AS ahead)" rows               \
            " AND player = $4"                                                                     \
    }

typedef struct {
    const char *leaders, *own_rank;
} board_queries;

static void load_board(store *store, const store_rows *rows, const board_queries *queries,
                       int64_t week, int most, store_board *board) {
    board->count = 0;
    board->own_rank = 0;
    engine_value room = TEXT(rows->conversation_key);
    store_query(store, queries->leaders, VALUES(room, NUMBER(week), NUMBER(most)), read_leader,
                board);
    store_query(store, queries->own_rank,
                VALUES(room, NUMBER(week), NUMBER(STORE_RANKS_MAX), TEXT(rows->player_key)),
                store_read_number, &board->own_rank);
}

void scores_load(store *store, const store_rows *rows) {
    static const board_queries week = BOARD(THIS_WEEK, "week_points", "player");
    static const board_queries all_time = BOARD(ALL_TIME, "points", "won DESC, played, player");
    load_board(store, rows, &week, week_of(rows->now), WEEKS_LEADERS, &rows->extras->week);
    load_board(store, rows, &all_time, 0, STORE_LEADERS_MAX, &rows->extras->all_time);
}

void scores_save(store *store, const store_rows *rows) {
    const store_score *change = &rows->extras->score_change;
    store_execute(
        store,
        "INSERT INTO scores (room, player, name, played, won, points, week, week_points,"
        " game) VALUES ($1, $2, $3, $4, $5, $6, $7, $6, $8)"
        " ON CONFLICT (room, player) DO UPDATE SET name = $3, won = scores.won + $5,"
        " played = scores.played + CASE WHEN $8 <> 0 AND scores.game = $8 THEN 0 ELSE $4 END,"
        " points = scores.points + $6, week = $7, game = $8,"
        " week_points = $6 + CASE scores.week WHEN $7 THEN scores.week_points ELSE 0 END"
        /* Most wrong guesses change nothing, and would still rewrite the indexes. */
        " WHERE $5 <> 0 OR $6 <> 0 OR $8 = 0 OR (scores.game, scores.name, scores.week) <> ($8, "
        "$3, $7)",
        VALUES(TEXT(rows->conversation_key), TEXT(rows->player_key), TEXT(change->name),
               NUMBER(change->played), NUMBER(change->won), NUMBER(change->points),
               NUMBER(week_of(rows->now)), NUMBER(rows->extras->scored_game)));
}
