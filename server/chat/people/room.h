/* The rules that keep one person from wrecking a room's game. */
#ifndef SERVER_CHAT_PEOPLE_ROOM_H
#define SERVER_CHAT_PEOPLE_ROOM_H

#include "server/chat/step.h"

/* Whether the game is another player's, and has moved too lately for the sender to end it. */
bool room_protects_game(const step *step);
void room_say_protected(step *step);

bool room_takes_turns(const step *step);
/* Says so if it is not the sender's turn to guess. Otherwise notes that they have had it. */
bool room_refuses_turn(step *step);

/* Says so if the intent holds a word that the bot would have to repeat, and will not. */
bool room_refuses_word(step *step);

#endif
