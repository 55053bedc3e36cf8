/* A player's own secret, for others to guess with a code. */
#ifndef SERVER_CHAT_PLAY_CHALLENGE_H
#define SERVER_CHAT_PLAY_CHALLENGE_H

#include "server/chat/play/step.h"

/* `challenge PHRASE`, and the rows that it needs. */
void challenge_create(step *step);
void challenge_prepare_create(const char *argument, store_rows *rows);

/* `play CODE`. Returns false, having done nothing, if there is no such challenge. */
bool challenge_take_code(step *step);
void challenge_prepare_play(const char *argument, store_rows *rows);

#endif
