/* The cells of a word list, whose text is UTF-8 in which every line ends with LF. */
#ifndef CORE_WORDS_CELLS_H
#define CORE_WORDS_CELLS_H

#include "core/buffer.h"

enum {
    HM_CELLS_MAX = 64,
    HM_CELL_SIZE = 1024,
    HM_SAMPLE_ROWS = 1000, /* a layout is judged by this many rows */
};

/* A stretch of the text, with any quotes and padding. */
typedef struct {
    const char *start;
    const char *end;
} hm_cell;

typedef struct {
    hm_cell cells[HM_CELLS_MAX];
    size_t count; /* up to the last that is not blank */
} hm_row;

/* The row's cell in that column, which is blank if the row is too short. */
hm_cell hm_cell_at(const hm_row *row, size_t column);
/* The whole of a row that has cells. */
hm_cell hm_row_text(const hm_row *row);
/* The cell without the spaces around it. */
hm_cell hm_cell_trimmed(hm_cell cell);
/* The cell without a bullet, or numbering such as "1." or "(a)". `is_loose` allows "1 " too. */
hm_cell hm_cell_unnumbered(hm_cell cell, bool is_loose);
const char *hm_cell_find(hm_cell cell, const char *text);
bool hm_cell_is_blank(hm_cell cell);
bool hm_cell_starts_with_letter(hm_cell cell);
/* Whether it has a letter of any alphabet, and is not a number such as 1e-5. */
bool hm_cell_is_text(hm_cell cell);
/* Adds the cell as it was written, but unquoted, trimmed, on one line and with no markup. */
void hm_cell_add(hm_cell cell, hm_buffer *text);
/* Replaces `word` with the cell's folded text. */
void hm_cell_fold(hm_cell cell, const hm_alphabet *alphabet, hm_buffer *word);

/* The quote that closes a quoted cell at `start`, or NULL if the cell is not one. */
const char *hm_cells_closing_quote(const char *start);
/* Reads the row of a table that begins at `start`, by RFC 4180, and returns the next row. */
const char *hm_cells_split(const char *start, char separator, hm_row *row);
/* The separator or line end that follows the cell at `start`. */
const char *hm_cells_end(const char *start, char separator);

#endif
