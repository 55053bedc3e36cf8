/* The likely next moves, as buttons, which each front end lays out in its own way. */
#ifndef SERVER_CHAT_VIEW_BUTTONS_H
#define SERVER_CHAT_VIEW_BUTTONS_H

#include "server/chat/step.h"

enum { BUTTON_TEXT_SIZE = 64 };

/*
 * What a button that opens a form has in place of a command, before the code of its language. The
 * gateway opens the form, and sends the chat a command only once that is filled in.
 */
#define BUTTON_GUESS_FORM "form guess"
#define BUTTON_WORD_FORM "form word"
#define BUTTON_CHALLENGE_FORM "form challenge"

void buttons_draw(step *step);

#endif
