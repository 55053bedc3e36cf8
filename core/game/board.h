/* Sets of letters and boards, beyond what hangman.h has. */
#ifndef CORE_GAME_BOARD_H
#define CORE_GAME_BOARD_H

#include "core/hangman.h"

/* Those of English, and those of any alphabet. */
#define HM_ALL_LETTERS ((hm_letters)((1U << HM_ALPHABET) - 1))
#define HM_ANY_LETTER ((hm_letters)UINT32_MAX)

/* The cells for letters 26 to 31. No UTF-8 holds these bytes. */
#define HM_SPARE_CELLS "\370\371\372\373\374\375"

/* Whether a cell is a place for a letter, as opposed to a space, digit or punctuation. */
static inline bool hm_is_place(char cell) {
    return cell == HM_BLANK || hm_is_letter(cell);
}

/* Whether folded text can be a board: letters or printable ASCII, short enough, with a place. */
bool hm_is_board(const char *text);
/* How many places the first `length` cells hold, or the whole text if it is shorter. */
size_t hm_count_places(const char *text, size_t length);
/* Orders texts by their shape alone, as strcmp would order the shapes. */
int hm_compare_shapes(const char *one, const char *other);

/* The position after the first `move_count` moves. */
hm_position hm_game_position_after(const hm_game *game, size_t move_count);
/* Whether a move of the game was a guess at the whole word, and wrong. */
bool hm_guessing_is_wrong_word(const hm_game *game, const hm_move *move);

#endif
