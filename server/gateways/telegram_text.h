/* What a Telegram user typed, from what their app made of it. */
#ifndef SERVER_GATEWAYS_TELEGRAM_TEXT_H
#define SERVER_GATEWAYS_TELEGRAM_TEXT_H

#include "server/request/exchange.h"

enum { TELEGRAM_NAME_SIZE = 32 + 1 };

/* Takes the bot's username, in place of HANGBOT_TELEGRAM_BOT. Any thread may call it. */
void telegram_learn_name(const char *name);

/* Sets the message's text. Returns false if it was for someone else, as "/play@other_bot" is. */
bool telegram_read_text(exchange *exchange, const char *text);

#endif
