#ifndef SERVER_CONTENT_MEANINGS_H
#define SERVER_CONTENT_MEANINGS_H

#include "core/buffer.h"

enum { MEANING_MAX = 160 };

/*
 * Adds the usual meaning of a word or phrase to `meaning`, and to `base` the form that it is the
 * meaning of: "otter" for "otters", and for "otter" too. Returns false, and adds nothing, if
 * data/meanings.tsv has none.
 */
bool meanings_find(const char *folded_word, hm_buffer *base, hm_buffer *meaning);

#endif
