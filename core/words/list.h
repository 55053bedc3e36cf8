/*
 * The stages of reading a word list, which list.c runs in this order: the bytes become text, most
 * of its lines give the layout, and any header gives the columns. Then each row gives its entries.
 */
#ifndef CORE_WORDS_LIST_H
#define CORE_WORDS_LIST_H

#include "core/words/cells.h"

/* encoding.c */

/* Adds a list's bytes to `text`, as UTF-8 whose every line ends with LF; or refuses the list. */
hm_status hm_encoding_decode(hm_list *list, const char *bytes, size_t length, const char *encoding,
                             hm_buffer *text);

/* layout.c */

/* A place in the text, and how its rows are laid out. */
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
    bool has_mid_brackets; /* in several lines, as in "otter (noun) swims" */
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

/* header.c: what headings mean, as data/xx/headings.tsv says. */

enum { HM_NO_COLUMN = HM_CELLS_MAX, HM_TITLE_ROWS_MAX = 5 };

/* What a column holds. HM_ROLE_OTHER is known to be none of those before it. */
typedef enum {
    HM_ROLE_UNKNOWN,
    HM_ROLE_WORD,
    HM_ROLE_CLUE,
    HM_ROLE_CATEGORY,
    HM_ROLE_LEVEL,
    HM_ROLE_OTHER,
} hm_role;

typedef struct {
    uint8_t roles[HM_CELLS_MAX];      /* an hm_role for each column */
    const char *levels[HM_CELLS_MAX]; /* for each column, the level of all its words, or NULL */
    bool is_by_level;                 /* as in "Easy,Medium,Hard", where each column has words */
    bool is_likely;                   /* it would be a header, if it were a table's first row */
    bool is_sure;                     /* most of its cells are headings, so its list is a table */
} hm_header;

/* What the row says as a header. Of columns headed by languages, the alphabet's has the words. */
hm_header hm_header_of(const hm_row *row, const hm_alphabet *alphabet);
/* The first column with the role, or HM_NO_COLUMN. */
size_t hm_header_find(const hm_header *header, hm_role role);
/* The column with this heading, in any case, or HM_NO_COLUMN. */
size_t hm_header_column(const hm_row *row, const char *text);
/* "easy", "moderate" or "hard" for any name of theirs, or else NULL. */
const char *hm_header_level(hm_cell cell);
/* Whether it starts as "Week 1" does. */
bool hm_header_is_section(hm_cell cell);
/* Whether it starts or ends as "Spellings for May" or "River words" does. */
bool hm_header_is_title(hm_cell cell);

/* columns.c */

typedef struct {
    hm_header header;
    hm_row headings; /* with no cells if there is no header */
    bool is_guessed; /* the words' column is one of several, and nothing named it */
} hm_columns;

/*
 * Moves `rows` past any title and header, and notes the choice and its doubts in the list.
 * `columns` starts as zeros. `wanted` is the caller's choice, or NULL.
 */
hm_status hm_columns_choose(hm_columns *columns, hm_rows *rows, const char *wanted, hm_list *list);

#endif
