/* What the bot says that moves nothing: the rules, and a word in kind for small talk. */
#ifndef SERVER_CHAT_GAMES_TALK_H
#define SERVER_CHAT_GAMES_TALK_H

#include "server/chat/step.h"

void talk_rules(step *step);
void talk_ask_who_guesses(step *step);
/* Whether the bot has an answer on a topic of the lexicon's, and that answer. */
bool talk_knows(const char *topic);
void talk_answer(step *step);
/* Says that a word has not the board's length, or a message is over the limit. */
void talk_other_length(step *step);
void talk_too_long(step *step);
void talk_stranger(step *step);
/* Says which languages are on, and how to choose one. */
void talk_languages(step *step);

#endif
