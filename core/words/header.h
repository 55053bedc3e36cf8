/* What headings, and the names of levels and languages, mean. They are in data/xx/headings.tsv. */
#ifndef CORE_WORDS_HEADER_H
#define CORE_WORDS_HEADER_H

#include "core/words/cells.h"

enum { HM_NO_COLUMN = HM_CELLS_MAX, HM_TITLE_ROWS_MAX = 5 };

typedef enum { HM_ROLE_WORD, HM_ROLE_CLUE, HM_ROLE_CATEGORY, HM_ROLE_LEVEL, HM_ROLES } hm_role;

typedef struct {
    size_t columns[HM_ROLES];         /* for each role, or HM_NO_COLUMN */
    const char *levels[HM_CELLS_MAX]; /* for each column, the level that heads it, or NULL */
    bool is_unread[HM_CELLS_MAX];     /* it is known to hold neither words nor clues */
    size_t level_count;
    bool is_likely; /* it would be a header, if it were a table's first row */
    bool is_sure;   /* most of its cells are headings, so its list is a table */
} hm_header;

/* What the row says as a header. Of columns headed by languages, the alphabet's has the words. */
hm_header hm_header_of(const hm_row *row, const hm_alphabet *alphabet);
/* The column with this heading, in any case, or HM_NO_COLUMN. */
size_t hm_header_column(const hm_row *row, const char *heading);
/* "easy", "moderate" or "hard" for any name of theirs, or else NULL. */
const char *hm_header_level(hm_cell cell);
/* Whether it starts as "Week 1" does. */
bool hm_header_is_section(hm_cell cell);
/* Whether it starts or ends as "Spellings for May" or "River words" does. */
bool hm_header_is_title(hm_cell cell);

#endif
