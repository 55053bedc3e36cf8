/* Knows what people say to be sociable, which neither game should take for a move. */
#ifndef SERVER_CHAT_READ_SMALL_TALK_H
#define SERVER_CHAT_READ_SMALL_TALK_H

#include <stdbool.h>

/* Whether folded text is a stock phrase, a laugh or a noise, whatever its punctuation. */
bool small_talk_is(const char *text);

#endif
