/* A language's own names for the commands. docs/languages.md gives the format of commands.tsv. */
#ifndef SERVER_CHAT_READ_ALIASES_H
#define SERVER_CHAT_READ_ALIASES_H

#include "server/chat/text.h"

typedef struct aliases aliases;

/* Returns NULL if memory runs out. */
aliases *aliases_new(const hm_alphabet *alphabet, const char *source);
void aliases_free(aliases *aliases);

/* Puts the text's command, or the keyword that it starts with, into English. */
void aliases_translate(const aliases *aliases, chat_text *text);

#endif
