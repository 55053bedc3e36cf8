/* Tells a list's caller what was doubtful or refused. `option` is as in hm_list_note. */
#ifndef CORE_WORDS_NOTES_H
#define CORE_WORDS_NOTES_H

#include "core/words/cells.h"

void hm_notes_warn(hm_list *list, const char *option, const char *format, ...) HM_PRINTF(3, 4);
/* Returns HM_NO_WORDS, for the caller to return. */
hm_status hm_notes_refuse(hm_list *list, hm_refusal_cause cause, const char *option,
                          const char *format, ...) HM_PRINTF(4, 5);
void hm_notes_set_aside(hm_list *list, size_t line, hm_cell text, hm_aside_cause cause);

/* Whether an entry cannot be a secret, and if so its `cause`. `word` is the entry folded. */
bool hm_notes_find_fault(hm_cell written, const hm_buffer *word, hm_aside_cause *cause);
/* The cause as a phrase, such as "without a letter". */
const char *hm_notes_cause(hm_aside_cause cause);

#endif
