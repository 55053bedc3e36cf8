/* The rules that keep one person from wrecking a room's game. */
#ifndef SERVER_CHAT_PEOPLE_ROOM_H
#define SERVER_CHAT_PEOPLE_ROOM_H

#include "server/chat/view/say.h"

/* Who may send a verb in a room. */
typedef enum {
    WHO_ANYONE,
    WHO_STARTED,    /* if the bot is the guesser, only whoever thought of the word */
    WHO_ANSWERS,    /* the same, but anyone else's "no" is taken for the room's talk */
    WHO_GUESSES,    /* anyone but its setter, in their turn, unless the guess is a blocked word */
    WHO_MAY_END,    /* the game's starter, or anyone once it has been still for a while */
    WHO_MAY_SWITCH, /* the same, but anyone may ask for the challenge that is being played */
    WHO_IS_UNSEEN,  /* anyone, where the room does not see the message or its reply */
} room_right;

/* Says why, and returns true, if the sender lacks the right. */
bool room_refuses(step *step, room_right right);
/* The same for a word that the bot would have to repeat in a room, and will not. */
bool room_refuses_word(step *step, const hm_board *word);

bool room_takes_turns(const step *step);

#endif
