/* The names that the results of challenges show. */
#ifndef SERVER_CHAT_PEOPLE_NAMES_H
#define SERVER_CHAT_PEOPLE_NAMES_H

#include "server/chat/view/say.h"

/* `name` is the sender's own. `set name` is the room's, or in private the sender's too. */
void names_give_own(step *step);
void names_give_chat(step *step);

/* The conversation's, which is empty if it has none. */
const char *names_for_results(const step *step);

#endif
