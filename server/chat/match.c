#include "server/chat/match.h"
#include "server/limits.h"

#include <string.h>

hm_board match_picks(const store_match *match, const hm_board *board) {
    return strlen(match->picks.cells) == strlen(board->cells) ? match->picks
                                                              : hm_board_showing(board->cells, 0);
}

hm_board match_picked_board(const store_match *match, const hm_board *board) {
    hm_board picks = match_picks(match, board);
    hm_board picked = *board;
    for (char *at = picks.cells; (at = strchr(at, MATCH_PICKED)); at++)
        picked.cells[at - picks.cells] = match->game.question;
    return picked;
}

int64_t match_daily_streak(const store_lasting *lasting, int64_t now) {
    return lasting->daily_day >= now / LIMIT_DAY_SECONDS - 1 ? lasting->daily_streak : 0;
}
