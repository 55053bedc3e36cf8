/* Goes through the rows of a word list, whether it is a table or a plain list. */
#ifndef CORE_WORDS_ROWS_H
#define CORE_WORDS_ROWS_H

#include "core/words/lines.h"

typedef struct {
    const char *next;
    size_t line;      /* where the last row that was read ends */
    char separator;   /* 0 in a plain list */
    hm_lines lines;   /* of a plain list */
    bool is_one_line; /* that was split, so that its rows all have the same `line` */
} hm_rows;

/* Reads on to the next row that is not blank, a comment or a rule. Returns false at the end. */
bool hm_rows_next(hm_rows *rows, hm_row *row);

#endif
