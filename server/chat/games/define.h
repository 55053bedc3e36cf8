/* `define`: what the last game's word means, or another. */
#ifndef SERVER_CHAT_GAMES_DEFINE_H
#define SERVER_CHAT_GAMES_DEFINE_H

#include "server/chat/view/say.h"

void define_word(step *step);
/* Whether a bare `define` would give a meaning. */
bool define_knows_last(const chat_world *world, const store_match *match);

#endif
