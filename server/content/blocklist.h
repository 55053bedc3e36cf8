#ifndef SERVER_CONTENT_BLOCKLIST_H
#define SERVER_CONTENT_BLOCKLIST_H

#include <stdbool.h>

/* Whether a folded word or phrase holds a word of data/blocklist.txt. */
bool blocklist_catches(const char *text);

#endif
