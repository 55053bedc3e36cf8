/* The sender's record of wins and losses. */
#ifndef SERVER_CHAT_PEOPLE_RECORD_H
#define SERVER_CHAT_PEOPLE_RECORD_H

#include "server/chat/view/say.h"

/* Counts the game that has just ended. */
void record_add(step *step);
/* Takes that back, for a game that the bot guessed, as if it had never ended. */
void record_take_back(step *step);

void record_stats(step *step);

#endif
