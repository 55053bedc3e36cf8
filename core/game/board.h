/* Sets of letters and boards, beyond what hangman.h has. */
#ifndef CORE_GAME_BOARD_H
#define CORE_GAME_BOARD_H

#include "core/hangman.h"

/* The set of English's letters, and the set of every letter of any alphabet. */
#define HM_ALL_LETTERS ((hm_letters)((1U << HM_ALPHABET) - 1))
#define HM_ANY_LETTER ((hm_letters)UINT32_MAX)

/* The cells for letters 26 to 31, in alphabets that have so many. No UTF-8 holds these bytes. */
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

#endif
