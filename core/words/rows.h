/* Finds the entry in each row of a decoded word list, whether a plain list or a table. */
#ifndef CORE_WORDS_ROWS_H
#define CORE_WORDS_ROWS_H

#include "core/hangman.h"

typedef struct {
    const char *next;
    char separator;      /* 0 in a plain list */
    size_t line;         /* where the last row that was read ends */
    bool has_more_cells; /* whether that row has text after its first cell */
} hm_rows;

/* `text` is UTF-8 in which every line ends with LF. */
hm_rows hm_rows_of(const char *text, hm_list_format format);

/* Replaces `entry` with that of the next row, which may be empty. Returns false at the end. */
bool hm_rows_next(hm_rows *rows, hm_buffer *entry);

#endif
