/* A stored game may have been edited, damaged, or written by another version. */
#ifndef DB_CHECK_H
#define DB_CHECK_H

#include "core/hangman.h"

/* Why the rules could not play on from this game, or NULL if they can. */
const char *check_game(const hm_game *game);

/* With more, the moves that a game can take would not fit in its list. */
enum { CHECK_LIVES_MAX = HM_MOVES_MAX - HM_ALPHABET - 2 };

static inline bool check_lives(long lives) {
    return lives >= 1 && lives <= CHECK_LIVES_MAX;
}

#endif
