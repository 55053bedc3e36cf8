/* Who has solved what, and which challenges a player has open. */
#ifndef SERVER_CHAT_CHALLENGES_RESULTS_H
#define SERVER_CHAT_CHALLENGES_RESULTS_H

#include "server/chat/step.h"

/* `results`, with a code or "daily" and then the first rank to show, if the player likes. */
void results_show(step *step);
bool results_takes(const char *argument);
void results_list_challenges(step *step);

#endif
