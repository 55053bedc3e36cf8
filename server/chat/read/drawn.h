/* Reads the boards that players draw, which are the same in every language. */
#ifndef SERVER_CHAT_READ_DRAWN_H
#define SERVER_CHAT_READ_DRAWN_H

#include "server/chat/read/moves.h"

/* How surely a whole message is a board that answers the bot's question. */
typedef enum {
    DRAWN_NOT,
    DRAWN_PERHAPS, /* it is no valid answer, but was meant as one unless it can be read otherwise */
    DRAWN_AS_WORD, /* it is a valid answer, but has no blank, and so may be an ordinary word too */
    DRAWN_SURELY,
} drawn_answer;

drawn_answer drawn_read_answer(move *move, const char *text, const scene *scene);
/* A whole message of blanks, or where the bot is addressed of lengths, that starts a game. */
bool drawn_read_start(move *move, const char *text, const scene *scene);

/*
 * Reads the board that a frame has: within a sentence, or all that follows a keyword. If it is only
 * a shape, this sets that and returns true. Otherwise it sets the move.
 */
bool drawn_read(move *move, hm_board *shape, const char *text, const frame *frame,
                const scene *scene);
/* A fix is doubtful if it would both reshape the game and end it. An empty board asks for one. */
void drawn_read_fix(move *move, const scene *scene, const hm_board *board);
/* The shape of a word that is spelt out, in whole or in part. */
bool drawn_read_own_word(const char *text, hm_board *shape);

#endif
