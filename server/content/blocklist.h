#ifndef SERVER_CONTENT_BLOCKLIST_H
#define SERVER_CONTENT_BLOCKLIST_H

#include <stdbool.h>

/* Whether a folded word or phrase holds a word of data/blocklist.txt. */
bool blocklist_catches(const char *text);
/* The same for UTF-8 as it was written: a name or a clue. */
bool blocklist_catches_prose(const char *text);

#endif
