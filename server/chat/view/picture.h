/* The drawings that count the lives. */
#ifndef SERVER_CHAT_VIEW_PICTURE_H
#define SERVER_CHAT_VIEW_PICTURE_H

#include "server/chat/view/reply.h"

/* Adds the picture of this name to a reply, if there is one; with no name, the gallows. */
void picture_draw(reply *reply, const char *name, int lives_left, int lives_at_start);
/* Each life is one stroke, so harder levels start part of the way through. */
int picture_strokes(int lives_left, int lives_at_start);

#endif
