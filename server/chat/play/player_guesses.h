/* The conversation of the game in which the player guesses. */
#ifndef SERVER_CHAT_PLAY_PLAYER_GUESSES_H
#define SERVER_CHAT_PLAY_PLAYER_GUESSES_H

#include "server/chat/play/step.h"

/* Each of these returns false, having done nothing, if the message is not its kind. */

/* A letter, or the secret itself. These come before any command. */
bool player_guesses_take_guess(step *step);
/* Any other word that was probably meant as a guess. */
bool player_guesses_take_bare_word(step *step);

void player_guesses_start(step *step, hm_difficulty difficulty, bool is_phrase);

/* The commands. */
void player_guesses_play(step *step);
void player_guesses_play_level(step *step);
void player_guesses_guess(step *step);
void player_guesses_hint(step *step);

void player_guesses_explain_mistake(step *step);
/* Shows the gallows, the board, the lives and the letters tried. */
void player_guesses_show(step *step);
/* Records the result of the game that has just ended, and tells the secret. */
void player_guesses_finish(step *step);

#endif
