/* Facts that follow from a conversation's rows, which both playing and drawing need. */
#ifndef SERVER_CHAT_MATCH_H
#define SERVER_CHAT_MATCH_H

#include "core/game/board.h"
#include "db/store.h"

/* The mark of a blank that has been picked as a place of the letter that the bot asks for. */
enum { MATCH_PICKED = 'x' };

/* The board's shape, with that mark in each blank that is picked. */
hm_board match_picks(const store_match *match, const hm_board *board);
/* The board with the bot's letter in each of those. */
hm_board match_picked_board(const store_match *match, const hm_board *board);

/* Whether the game is part of a challenge that has more secrets. */
static inline bool match_has_next(const store_match *match) {
    return match->challenge_place < match->challenge_size;
}

static inline bool match_hides_category(const store_match *match) {
    return match->game.category[0] && !hm_guessing_category(&match->game)[0];
}

/* The lives that the next hint takes. */
static inline int match_hint_cost(const store_match *match) {
    return !match->hidden_clue[0] && !match_hides_category(match);
}

/* For how many days in a row the daily word was solved, up to `day` or the day before it. */
int64_t match_daily_streak(const store_lasting *lasting, int offset, int64_t day);

static inline size_t letters_in_all(const hm_board *board) {
    return hm_count_places(board->cells, HM_BOARD_MAX);
}

#endif
