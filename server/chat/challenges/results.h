/* Who has solved what, and which challenges a player has open. */
#ifndef SERVER_CHAT_CHALLENGES_RESULTS_H
#define SERVER_CHAT_CHALLENGES_RESULTS_H

#include "server/chat/view/say.h"

/* `results` may have a code, and the first rank to show. */
store_wants results_needs(const step *step);
store_wants results_needs_daily(const step *step);
void results_show(step *step);
/* Has the conversation's result saved, with its name and the time, after a mark has changed. */
void results_note_play(step *step);
/* `remove CODE` removes a challenge, and `remove CODE row ID` one of its results. */
store_wants results_needs_row(const step *step);
void results_remove(step *step);
void results_list_challenges(step *step);

#endif
