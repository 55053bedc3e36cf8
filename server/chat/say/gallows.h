#ifndef SERVER_CHAT_SAY_GALLOWS_H
#define SERVER_CHAT_SAY_GALLOWS_H

#include "core/hangman.h"

/* Adds the picture to a reply. Each life is one stroke, so harder levels start part drawn. */
void gallows_draw(hm_buffer *reply, int lives_left, int lives_at_start);

#endif
