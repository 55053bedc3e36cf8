/* The game in which the player guesses. A function that takes only a step is a handler. */
#ifndef SERVER_CHAT_GAMES_PLAYER_GUESSES_H
#define SERVER_CHAT_GAMES_PLAYER_GUESSES_H

#include "server/chat/view/say.h"

/* What kind of game is wanted. */
typedef struct {
    hm_difficulty level;
    bool is_phrase;
    int lives;
    const secrets_topic *topic; /* or NULL */
    size_t length;              /* in letters, or 0 for any */
} player_guesses_wish;

/* player_guesses_start.c */
/* What a command asks for, with the conversation's settings for the rest. */
player_guesses_wish player_guesses_wish_of(const step *step, const command *command);
/* Says what part of the wish it cannot meet. It drops that part, but for a length returns NULL. */
const hm_entry *player_guesses_draw(step *step, player_guesses_wish *wish);
void player_guesses_begin(step *step, hm_difficulty level, int lives, const hm_entry *entry);
/* Ends the announcement of a game. */
void player_guesses_invite(step *step);
void player_guesses_play(step *step);
/* Another game like the last. */
void player_guesses_again(step *step);

/* player_guesses.c */
void player_guesses_letters(step *step);
void player_guesses_word(step *step);
void player_guesses_hint(step *step);
/* Whether a hint would give anything. */
bool player_guesses_has_hint(const store_match *match);
void player_guesses_category(step *step);
/* Tells the secret of the game that has just ended, and records the result if it `counts`. */
void player_guesses_finish(step *step, bool counts);
/* Whether guessing the secret would win. At the evil level, only if it cannot be dodged. */
bool player_guesses_is_settled(step *step);

#endif
