/* Reads the messages that are a board and nothing else, or a keyword and a board. */
#ifndef SERVER_CHAT_READ_EXACT_H
#define SERVER_CHAT_READ_EXACT_H

#include "server/chat/read/intent.h"
#include "server/chat/text.h"

/* Each gives INTENT_NONE if the message is not of its kind. */

/* The whole text as a board for the bot's game, valid or not. */
intent exact_read_board(const chat_text *text, const hm_game *game);
/* Whether that board has blanks, and only letters that the bot has asked for, as "QUIT_" may. */
bool exact_has_blanks(const char *text, const hm_game *game);
/* Whether the text was surely meant as that board, though it is no valid answer. */
bool exact_is_meant_as_board(const char *text, const hm_board *board, const hm_game *game);

/* `hangman: _____`, `new 5`, or with no game on just `_____`. */
intent exact_read_start(const chat_text *text, const scene *scene);
/* `hangman otter`, which gives the word away. */
intent exact_read_own_word(const chat_text *text);
/* `fix` and a board or its lengths. */
intent exact_read_fix(const chat_text *text, const hm_game *game);

#endif
