/* The accents of a dictionary's words, which the solver knows only as folded letters. */
#ifndef SERVER_CONTENT_SPELLINGS_H
#define SERVER_CONTENT_SPELLINGS_H

#include "core/hangman.h"
#include "server/content/languages.h"

typedef struct spellings spellings;

/*
 * Keeps no pointer into the list. Of words that differ only by their accents, such as "élève" and
 * "élevé", one that is among the language's secrets is taken. Returns NULL if memory runs out.
 */
spellings *spellings_new(const hm_list *dictionary, const language *language);
void spellings_free(spellings *spellings);

/* Adds a word or phrase as UTF-8, with the accents that are known. `spellings` may be NULL. */
void spellings_write(const spellings *spellings, const char *cells, hm_buffer *text);

#endif
