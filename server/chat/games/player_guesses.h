/* The game in which the player guesses. Each function plays the step's intent. */
#ifndef SERVER_CHAT_GAMES_PLAYER_GUESSES_H
#define SERVER_CHAT_GAMES_PLAYER_GUESSES_H

#include "server/chat/step.h"

/* What kind of game is wanted. */
typedef struct {
    hm_difficulty level;
    bool is_phrase;
    int lives;
    const secrets_topic *topic; /* or NULL */
} player_guesses_wish;

/* player_guesses_start.c */
/* What an INTENT_PLAY asks for, with the conversation's settings for the rest. */
player_guesses_wish player_guesses_wish_of(step *step);
/* If part of the wish cannot be met, it says so and drops that part. */
const hm_entry *player_guesses_draw(step *step, player_guesses_wish *wish);
void player_guesses_begin(step *step, hm_difficulty level, int lives, const hm_entry *entry);
/* Ends the announcement of a game. */
void player_guesses_invite(step *step);
void player_guesses_list_topics(step *step);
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
/* The lives that the next hint takes. */
int player_guesses_hint_cost(const hm_game *game);
void player_guesses_offer_letters(step *step);
void player_guesses_category(step *step);
/* Whether the message, or the words that the reader picked out of it, are the secret. */
bool player_guesses_is_secret(step *step);

#endif
