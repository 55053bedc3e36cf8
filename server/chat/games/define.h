/* `define`: what the last game's word means, or another. */
#ifndef SERVER_CHAT_GAMES_DEFINE_H
#define SERVER_CHAT_GAMES_DEFINE_H

#include "server/chat/view/say.h"

void define_word(step *step);
bool define_knows(const step *step, const char *word);

#endif
