/* Keeps what can be shown of UTF-8 text that people wrote. */
#ifndef SERVER_CHAT_QUOTE_H
#define SERVER_CHAT_QUOTE_H

#include "db/store.h"

/* A name is cut short, and one that looks like a phone number is left empty. */
void quote_name(char kept[STORE_NAME_SIZE], const char *name);
/* A clue or a category. Returns false if it had to be cut. */
bool quote_prose(char *kept, size_t size, const char *text);

#endif
