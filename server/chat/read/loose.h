/* Boards are read by exact code, and everything else through the lexicon and the rules. */
#ifndef SERVER_CHAT_READ_LOOSE_H
#define SERVER_CHAT_READ_LOOSE_H

#include "server/chat/read/words.h"
#include "server/chat/text.h"

/* `command` is the name of the command that the text gives exactly, or NULL if it gives none. */
intent loose_read(const vocabulary *vocabulary, const chat_text *text, const char *command,
                  const scene *scene);

#endif
