/* A whole word that a player gives: a guess, or their own after the bot has lost. */
#ifndef SERVER_CHAT_GAMES_WORDS_H
#define SERVER_CHAT_GAMES_WORDS_H

#include "server/chat/view/say.h"

/* Fits the command's word to the board, whatever its punctuation; or else says why it cannot. */
bool words_fit(step *step, hm_board *word);

#endif
