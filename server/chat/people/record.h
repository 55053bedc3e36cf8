/* The sender's record of wins and losses. */
#ifndef SERVER_CHAT_PEOPLE_RECORD_H
#define SERVER_CHAT_PEOPLE_RECORD_H

#include "server/chat/step.h"

/* Counts the game that has just ended. */
void record_add(step *step);
/* Takes that back, for a game that the bot guessed, as if it had never ended. */
void record_take_back(step *step);

/* The commands. */
void record_stats(step *step);
/* It asks first if other people's results would go, and `forget everything` is the answer. */
void record_forget_me(step *step);
void record_forget_everything(step *step);

#endif
