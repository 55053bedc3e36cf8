/* What differs between the games. Each is a row of functions, and so is having no game on. */
#ifndef SERVER_CHAT_GAMES_MODES_H
#define SERVER_CHAT_GAMES_MODES_H

#include "server/chat/step.h"

typedef struct {
    situation situation;
    void (*show)(step *step);      /* `board` */
    void (*next_step)(step *step); /* says what to send, after a message that cannot be used */
    void (*take_yes)(step *step);  /* a plain yes, when the bot has offered nothing */
    void (*give_up)(step *step);
    void (*start_over)(step *step);    /* leaves this game for another of its kind */
    void (*leave)(step *step);         /* says that another game replaces this one. May be NULL */
    void (*close_reply)(step *step);   /* ends every reply */
    void (*offer_buttons)(step *step); /* where each sends one message, and nothing asks first */

    /* These go by the last game, even once it has ended. */
    void (*undo)(step *step);
    void (*again)(step *step);
    void (*rematch)(step *step);
    void (*swap)(step *step); /* starts a game the other way round */
} mode;

extern const mode no_game_mode, bot_guesses_mode, player_guesses_mode;

/* The mode of the game that is on, and that of the current or last game. */
const mode *modes_current(const step *step);
const mode *modes_last(const step *step);

/* Makes the sender the starter of a room's game. */
void modes_adopt_game(step *step);
/* Makes way for a new game of the sender's, and says so if one was on. */
void modes_clear_game(step *step);

#endif
