/* The bot's account of its own play. */
#ifndef SERVER_CHAT_GAMES_INSIGHT_H
#define SERVER_CHAT_GAMES_INSIGHT_H

#include "server/chat/view/say.h"
#include "server/content/readings.h"

enum { INSIGHT_EXAMPLES = 5 };

typedef struct {
    size_t fitting;
    size_t denied;        /* words that would fit too, had the player not said no to them */
    readings_denied lost; /* their chance, if all words are equally likely */
    size_t count;
    const char *words[INSIGHT_EXAMPLES];
} insight_examples;

/* How many words fit and, unless they are too many to visit, a few from across the alphabet. */
insight_examples insight_fitting_words(const chat_world *world, const store_match *match);
/* Whether the dictionary may still have the player's word. */
bool insight_is_known(const chat_world *world, const store_match *match);

void insight_why(step *step);
void insight_odds(step *step);

#endif
