/*
 * The reader: text to an intent. It sees only what the player sees, changes nothing and says
 * nothing. Boards are read by exact code, and everything else through the lexicon and the rules.
 */
#ifndef SERVER_CHAT_READ_READ_H
#define SERVER_CHAT_READ_READ_H

#include "server/chat/read/words.h"
#include "server/chat/text.h"

/* `command` is the name of the command that the text gives exactly, or NULL if it gives none. */
intent read_message(const vocabulary *vocabulary, const chat_text *text, const char *command,
                    const scene *scene);

#endif
