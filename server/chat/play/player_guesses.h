/* The game in which the player guesses. Each function plays the step's intent. */
#ifndef SERVER_CHAT_PLAY_PLAYER_GUESSES_H
#define SERVER_CHAT_PLAY_PLAYER_GUESSES_H

#include "server/chat/play/step.h"

/* player_guesses_start.c */
void player_guesses_play(step *step);
void player_guesses_play_default(step *step);
/* Another game like the last. */
void player_guesses_again(step *step);
/* Gives an INTENT_PLAY its level, if that is to be the default or relative to the last game's. */
void player_guesses_settle_level(step *step);
void player_guesses_explain_levels(step *step);

/* player_guesses.c */
void player_guesses_letters(step *step);
void player_guesses_word(step *step);
void player_guesses_hint(step *step);
void player_guesses_category(step *step);
/* Whether the message, or the words that the reader picked out of it, are the secret. */
bool player_guesses_is_secret(step *step);

#endif
