/* What the strategies fall back on when no dictionary word fits. */
#ifndef CORE_SOLVER_SPELLING_H
#define CORE_SOLVER_SPELLING_H

#include "core/words/dictionary.h"

typedef struct hm_spelling hm_spelling;

/* Learns from the dictionary and nothing else. Returns NULL if memory runs out. */
hm_spelling *hm_spelling_new(const hm_dictionary *dictionary);
void hm_spelling_free(hm_spelling *spelling);

/* The chance that each letter is behind some blank of one word; 0 for those already guessed. */
void hm_spelling_chances(const hm_spelling *spelling, const hm_part *part, hm_letters guessed,
                         double chances[HM_LETTERS_MAX]);

#endif
