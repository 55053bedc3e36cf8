/* A conversation's own settings, which outlast its games. */
#ifndef SERVER_CHAT_PEOPLE_SETTINGS_H
#define SERVER_CHAT_PEOPLE_SETTINGS_H

#include "server/chat/view/say.h"

void settings_show(step *step);
void settings_set(step *step);
/* Says which languages are on, and how to choose one. */
void settings_say_languages(step *step);

const char *settings_name_of(store_setting setting);
/* What has been set, or else the default, which is empty if it depends on the game. */
const char *settings_value(const store_conversation *conversation, store_setting setting);

/* The lives that the message asks for, or else those that are set, or else `usual`. */
int settings_lives(const step *step, int usual);
/* Says so if the message asks for a number of lives that no game can have. */
bool settings_refuses_lives(step *step);

#endif
