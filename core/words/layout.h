/* Finds the layout of most of a list's lines, and goes through its rows by it. */
#ifndef CORE_WORDS_LAYOUT_H
#define CORE_WORDS_LAYOUT_H

#include "core/words/cells.h"

typedef struct {
    const char *next;
    size_t lines_passed;
    const char *mark; /* what parts a word from the rest of its line, or NULL */
    char separator;   /* of a table's or a grid's cells, or 0 */
    bool is_grid;     /* every cell is a word */
    bool is_numbered; /* every line starts with a number, even a bare one */
    bool is_hunspell;
    bool is_of_words; /* most entries are single words */
    bool is_one_line;
    bool has_headed_terms; /* as in a glossary in Markdown */

    /* The last row that was read: */
    size_t line;
    bool opens_block; /* it is the first, or follows a blank line */
} hm_rows;

hm_rows hm_layout_rows(const char *text, const hm_list_options *options);
/* Reads on to the next row that is not blank, a comment or a rule. Returns false at the end. */
bool hm_rows_next(hm_rows *rows, hm_row *row);
/* Whether the row that was just read is a title, or heads a section. */
bool hm_rows_is_heading(const hm_rows *rows, const hm_row *row);

static inline bool hm_rows_are_table(const hm_rows *rows) {
    return rows->separator && !rows->is_grid;
}

#endif
