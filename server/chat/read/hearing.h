/* Shows the reader a step's message, with all that its sender can see. */
#ifndef SERVER_CHAT_READ_HEARING_H
#define SERVER_CHAT_READ_HEARING_H

#include "server/chat/step.h"

/* Sets the step's text and its intent. */
void hearing_find_intent(step *step);

#endif
