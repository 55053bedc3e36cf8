/* Checks a command against its verb's row in verbs.def, and runs the row's handler. */
#ifndef SERVER_CHAT_VERBS_H
#define SERVER_CHAT_VERBS_H

#include "server/chat/step.h"

/* Whether the verb is for this situation. */
bool verbs_suits(verb verb, situation situation);
/* The English sentence that explains the verb, or NULL. */
const char *verbs_help(verb verb);
/* The extras that the step's command needs. */
store_wants verbs_needs(const step *step);
/* Plays the step's command, proposes it if it is doubtful, or says why it cannot be played. */
void verbs_play(step *step);

#endif
