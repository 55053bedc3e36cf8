/* Tells a list's caller what was doubtful or refused. `option` is as in hm_list_note. */
#ifndef CORE_WORDS_NOTES_H
#define CORE_WORDS_NOTES_H

#include "core/buffer.h"

void hm_notes_warn(hm_list *list, const char *option, const char *format, ...) HM_PRINTF(3, 4);
void hm_notes_refuse(hm_list *list, const char *option, const char *format, ...) HM_PRINTF(3, 4);

/* Refuses the list, and returns true, if the bytes are of a known format that is not read. */
bool hm_notes_refuse_format(hm_list *list, const char *bytes, size_t length);
/* Why a folded word cannot be played, as a phrase such as "too long". */
const char *hm_notes_fault(const hm_buffer *word);

#endif
