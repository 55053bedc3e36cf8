/* The words that the bot does not repeat. */
#ifndef SERVER_CONTENT_BLOCKLIST_H
#define SERVER_CONTENT_BLOCKLIST_H

#include "server/content/languages.h"

typedef struct {
    const hm_alphabet *alphabet;
    char *words; /* folded. NULL if memory ran out. The owner frees it */
} blocklist;

blocklist blocklist_of(const language *language, const hm_alphabet *alphabet);

/* Whether a folded word or phrase holds a word of the list. */
bool blocklist_catches(const blocklist *list, const char *text);
/* The same for UTF-8 as it was written: a name or a clue. */
bool blocklist_catches_prose(const blocklist *list, const char *text);
/* The same, and adds the word that it caught to `word`, as UTF-8. */
bool blocklist_names(const blocklist *list, const char *text, hm_buffer *word);

#endif
