#include "server/chat/match.h"
#include "server/chat/timezone.h"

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

/*
 * Moving to a time zone further east can skip a date. So the last daily word also counts for the
 * date that it was played on in the new zone.
 */
int64_t match_daily_streak(const store_lasting *lasting, int offset, int64_t day) {
    bool is_unbroken =
        lasting->daily_day >= day - 1 || timezone_day(offset, lasting->daily_time) >= day - 1;
    return is_unbroken ? lasting->daily_streak : 0;
}
