/* A player's own secret, for others to guess with a code. */
#ifndef SERVER_CHAT_PLAY_CHALLENGE_H
#define SERVER_CHAT_PLAY_CHALLENGE_H

#include "server/chat/play/step.h"

/* `challenge PHRASE`, and the rows that it needs. */
void challenge_create(step *step);
void challenge_prepare_create(store_rows *rows);

/* `play CODE` or the code alone, and the row that it names. */
void challenge_play(step *step);
/* Whether the message holds a mix of letters and digits that could be a code, but is none. */
bool challenge_is_unknown(const step *step);
void challenge_prepare_play(const chat_text *text, store_rows *rows);

#endif
