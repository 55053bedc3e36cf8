/*
 * What it takes to play with no typing, where an app has buttons: lengths, places that are picked
 * and then confirmed, a question before giving up, and forms.
 */
#ifndef SERVER_CHAT_GAMES_TAPS_H
#define SERVER_CHAT_GAMES_TAPS_H

#include "server/chat/step.h"

/* Whether the game has moved on since the tap's button was drawn. */
bool taps_is_stale(const step *step);

/* The commands. `tap 2 -3` picks the second place, and drops the third. */
void taps_pick(step *step);
bool taps_pick_takes(const char *argument);
void taps_confirm(step *step);
void taps_ask_to_give_up(step *step);

/* Adds the buttons for the game as it stands. */
void taps_offer(step *step);

#endif
