#ifndef SERVER_CHAT_PLAY_SUGGESTIONS_H
#define SERVER_CHAT_PLAY_SUGGESTIONS_H

#include "server/chat/play/step.h"

/* Adds the likely next messages to the reply, for front ends that have buttons. */
void suggestions_add(step *step);

#endif
