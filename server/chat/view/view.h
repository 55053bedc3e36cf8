/* Draws where things stand, from the rows: the picture, the board, the question and the buttons. */
#ifndef SERVER_CHAT_VIEW_VIEW_H
#define SERVER_CHAT_VIEW_VIEW_H

#include "server/chat/view/say.h"

/* Completes the reply, once the handler has said what happened. */
void view_draw(step *step);

#endif
