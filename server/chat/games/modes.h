/* The commands whose sense depends on which game is on, or was played last. */
#ifndef SERVER_CHAT_GAMES_MODES_H
#define SERVER_CHAT_GAMES_MODES_H

#include "server/chat/view/say.h"

/* What differs between the games. Each is a row of functions, and so is having no game. */
typedef struct {
    /* These go by the game that is on. */
    step_function *show;
    step_function *next_step; /* says what to send, after a message that cannot be used */
    step_function *take_yes;  /* a plain yes, when the bot has proposed nothing */
    step_function *give_up;
    step_function *leave; /* says that another game replaces this one. May be NULL */

    /* These go by the last game, even once it has ended. */
    step_function *undo;
    step_function *again;
    step_function *rematch;
    step_function *swap; /* starts a game the other way round */
} mode;

extern const mode no_game_mode, bot_guesses_mode, player_guesses_mode;

/* Handlers. */
void modes_show(step *step);
void modes_next_step(step *step);
void modes_take_yes(step *step);
void modes_take_no(step *step);
void modes_give_up(step *step);
void modes_ask_to_give_up(step *step);
void modes_undo(step *step);
void modes_again(step *step);
void modes_start_over(step *step);
void modes_rematch(step *step);
void modes_swap(step *step);
void modes_my_turn(step *step);

/* Makes way for a new game of the sender's, and says so if one was on. */
void modes_clear_game(step *step);
/* Makes the sender the starter of a room's game. */
void modes_adopt_game(step *step);

#endif
