/* Who has solved what, and which challenges a player has open. */
#ifndef SERVER_CHAT_CHALLENGES_RESULTS_H
#define SERVER_CHAT_CHALLENGES_RESULTS_H

#include "server/chat/view/say.h"

/* `results` may have a code, and the first rank to show. */
store_wants results_needs(const step *step);
store_wants results_needs_daily(const step *step);
void results_show(step *step);
void results_list_challenges(step *step);

#endif
