/* A stored game may have been edited, damaged, or written by another version. */
#ifndef DB_CHECK_H
#define DB_CHECK_H

#include "core/hangman.h"

/* Why the rules could not play on from this game, or NULL if they can. */
const char *check_game(const hm_game *game);

#endif
