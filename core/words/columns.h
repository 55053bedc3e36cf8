/* Chooses the columns that hold a list's words, clues, categories and levels. */
#ifndef CORE_WORDS_COLUMNS_H
#define CORE_WORDS_COLUMNS_H

#include "core/words/header.h"
#include "core/words/layout.h"

typedef struct {
    hm_header roles; /* the words are in the columns that have `levels`, which may be "" */
    hm_row header;   /* with no cells if there is none */
    bool is_guessed; /* the words' column is one of several, and nothing named it */
} hm_columns;

/*
 * Moves `rows` past any title and header, and notes the choice and its doubts in the list.
 * `wanted` is the caller's choice, or NULL. Returns false if the list is refused.
 */
bool hm_columns_choose(hm_columns *columns, hm_rows *rows, const char *wanted, hm_list *list);

#endif
