/* `forget me`. */
#ifndef SERVER_CHAT_PEOPLE_FORGET_H
#define SERVER_CHAT_PEOPLE_FORGET_H

#include "server/chat/view/say.h"

store_wants forget_needs(const step *step);
/* It asks first if other people's results would go, and `forget everything` is the answer. */
void forget_me(step *step);
void forget_everything(step *step);

#endif
