/* The conversation of the game in which the player guesses. */
#ifndef SERVER_CHAT_PLAY_PLAYER_GUESSES_H
#define SERVER_CHAT_PLAY_PLAYER_GUESSES_H

#include "server/chat/play/turn.h"

/* Each of these returns false, having done nothing, if the message is not its kind. */

/* A letter, or the secret itself. These come before any command. */
bool guessing_take_guess(turn *turn);
/* Any other word that was probably meant as a guess. */
bool guessing_take_bare_word(turn *turn);

void guessing_start(turn *turn, hm_difficulty difficulty, bool is_phrase);

/* The commands. */
void guessing_play(turn *turn);
void guessing_play_level(turn *turn);
void guessing_guess(turn *turn);
void guessing_hint(turn *turn);

void guessing_explain_mistake(turn *turn);
/* Shows the gallows, the board, the lives and the letters tried. */
void guessing_show(turn *turn);
/* Records the result of the game that has just ended, and tells the secret. */
void guessing_finish(turn *turn);

#endif
