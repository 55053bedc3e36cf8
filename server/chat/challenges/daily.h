/*
 * The daily word: a challenge that is drawn at random when it is first asked for each day. It is
 * stored, so every server of a database has the same one, and the source gives nothing away.
 */
#ifndef SERVER_CHAT_CHALLENGES_DAILY_H
#define SERVER_CHAT_CHALLENGES_DAILY_H

#include "server/chat/view/say.h"

store_wants daily_needs(const step *step);
void daily_play(step *step);
/* Counts the game that has just ended in the streak, and gives the line to share. */
void daily_finish(step *step);
/* `share` gives that line again, or else says how to share a word. */
void daily_share(step *step);

#endif
