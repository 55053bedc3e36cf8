/* Reads a message as the player's guess at the bot's secret. */
#ifndef SERVER_CHAT_READ_GUESS_H
#define SERVER_CHAT_READ_GUESS_H

#include "core/hangman.h"

bool guess_read_letter(const char *text, hm_move *guess);
/* A word of the secret's shape. The secret itself is taken however it is punctuated. */
bool guess_read_word(const char *text, const hm_game *game, hm_move *guess);
/* Whether the text is something that people say without meaning it as a guess. */
bool guess_is_stock_chat(const char *text);

#endif
