/* Asks whether a doubtful intent was meant, and keeps its exact command for a yes to take. */
#ifndef SERVER_CHAT_GAMES_ASK_BACK_H
#define SERVER_CHAT_GAMES_ASK_BACK_H

#include "server/chat/step.h"

/* `question` is marked with N_. */
void ask_back_command(step *step, const char *question, const char *command);
/* For any other kind of intent that would move the game. */
void ask_back_move(step *step);
/* Shows the `fix` that gives a board, to be copied or agreed to. */
void ask_back_offer_fix(step *step, const hm_board *board);

#endif
