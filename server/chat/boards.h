/* Reads boards as people type them. */
#ifndef SERVER_CHAT_BOARDS_H
#define SERVER_CHAT_BOARDS_H

#include "core/buffer.h"

typedef enum { BOARD_READ, BOARD_TOO_LONG, BOARD_UNREADABLE } board_reading;

/* The character that stands for a blank in this folded text, or 0 if none does. */
char board_blank_in(const char *text);
/* Whether text with no letter is a row of blanks, and not a face such as ^_^ or :-) */
bool board_is_row_of_blanks(const char *text);
/* Reads folded text as a board of any shape. */
board_reading board_read(const char *text, hm_board *board);
/* Reads it as a board of a known shape, which settles what is a blank and what is punctuation. */
bool board_read_as(const char *text, const hm_board *shape, hm_board *board);
/* Reads it as a whole word of that shape, taking "and" for "&" or the reverse. */
bool board_read_spelt(const char *text, const hm_board *shape, hm_board *word);
/* Reads a word or phrase that is spelt out, so that it has no blanks. */
board_reading board_read_word(const char *text, hm_board *word);
/* Reads lengths in digits, such as "5" or "(3,4)", as a shape. */
board_reading board_read_lengths(const char *text, hm_board *shape);
/* Adds a word of blanks to a shape, after `gap` unless it is the first. False if it has none. */
bool board_add_word(hm_buffer *cells, char gap, long length);
/* The index of the cell that is this place, counting from 1; or -1 if there is no such place. */
int board_cell_of(const char *cells, int place);
/* Where a board starts and ends among other words, as in "yes! _e__ sorry". NULL if none does. */
const char *board_find(const char *text, const char **end);

#endif
