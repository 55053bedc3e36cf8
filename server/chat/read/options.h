/* What may be added to any way of starting a game: its lives, its topic, and that it is a race. */
#ifndef SERVER_CHAT_READ_OPTIONS_H
#define SERVER_CHAT_READ_OPTIONS_H

#include "server/chat/read/tokens.h"
#include "server/chat/text.h"

/*
 * Takes the options out of a text, and leaves the plain start that it would be without them:
 * "race hard animals with 8 lives" leaves "play hard". Returns false if it has none.
 */
bool options_take(const secrets *secrets, const chat_text *text, const tokens *tokens,
                  const scene *scene, game_options *options, hm_buffer *rest);

#endif
