/* What folding text and writing it out again share. */
#ifndef CORE_WORDS_FOLD_H
#define CORE_WORDS_FOLD_H

#include "core/buffer.h"

/*
 * Reads the character at `*text`, composed with any marks that follow it, and moves past them.
 * Returns -1 if the bytes are not UTF-8.
 */
int32_t hm_fold_take(const char **text, const char *end);
/* Adds the folded form of one character. NULL folds it as English does. */
void hm_fold_character(const hm_alphabet *alphabet, int32_t character, hm_buffer *folded);
/* Adds a character as UTF-8. */
void hm_add_character(hm_buffer *text, int32_t character);

#endif
