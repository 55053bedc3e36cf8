/* Asks whether a doubtful command was meant, and keeps it for a yes to take. */
#ifndef SERVER_CHAT_GAMES_PROPOSALS_H
#define SERVER_CHAT_GAMES_PROPOSALS_H

#include "server/chat/view/say.h"

/* Each asks about the step's command. */
void propose_shape(step *step);
void propose_play(step *step);
void propose_answer(step *step);
void propose_fix(step *step);
void propose_letters(step *step);
void propose_word(step *step);

/* Answers a tap on the Yes of a proposal that is not open for the sender. */
void proposals_say_closed(step *step);

#endif
