/* A room's leaderboard. A game with unusual lives counts in none. */
#ifndef SERVER_CHAT_PEOPLE_SCORES_H
#define SERVER_CHAT_PEOPLE_SCORES_H

#include "server/chat/view/say.h"

/* Gives the sender a point for each letter that their guess has revealed since `before`. */
void scores_add_guess(step *step, const hm_position *before);
/*
 * Counts the game in which the bot guessed, if its word is known: a point for each letter that it
 * never found in a dictionary's word. `games` is 1, or -1 to take that back.
 */
void scores_add_word(step *step, int games);

void scores_say_if_unranked(step *step);
store_wants scores_needs(const step *step);
void scores_top(step *step);

#endif
