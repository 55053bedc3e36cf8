/* What the bot says that moves nothing: the rules, help, and replies to small talk. */
#ifndef SERVER_CHAT_GAMES_TALK_H
#define SERVER_CHAT_GAMES_TALK_H

#include "server/chat/view/say.h"

void talk_rules(step *step);
/* More on the topic that the command names, or else the rules. */
void talk_help(step *step);
/* Answers on the topic that the command names. */
void talk_answer(step *step);
void talk_unknown_code(step *step);
void talk_list_levels(step *step);
bool talk_knows(const char *topic);

#endif
