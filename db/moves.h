/*
 * The stored form of a game's moves: a line for each, holding a letter for the kind of move, the
 * move's letter or "-", and its text. "ai______i__" answers I with that board.
 */
#ifndef DB_MOVES_H
#define DB_MOVES_H

#include "core/buffer.h"

enum { MOVES_TEXT_SIZE = HM_MOVES_MAX * (2 * HM_BOARD_MAX + 4) + 1 };

void moves_write(const hm_game *game, hm_buffer *text);
/* Reads them in the game's alphabet. Returns false if the text is not a list of moves. */
bool moves_read(hm_game *game, const char *text);

#endif
