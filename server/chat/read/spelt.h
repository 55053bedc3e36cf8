/* Finds the words of a message that spell out a whole board: a guess, or the player's own word. */
#ifndef SERVER_CHAT_READ_SPELT_H
#define SERVER_CHAT_READ_SPELT_H

#include "server/chat/read/tokens.h"

/*
 * Makes one token of the words that are most likely to be meant as the word of the game, and
 * returns them as a board. That is empty if there are none. Words that have a meaning of their own,
 * as in "is it hard", are returned but keep it.
 */
hm_board spelt_mark(tokens *tokens, const scene *scene);

#endif
