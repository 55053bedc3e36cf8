/* Tells a table from a plain list, and from a single line of words. */
#ifndef CORE_WORDS_LAYOUT_H
#define CORE_WORDS_LAYOUT_H

#include "core/words/rows.h"

/* Returns the rows of the text. A single line of words is first split in place. */
hm_rows hm_layout_rows(char *text, const hm_list_options *options);

#endif
