/* What a frame means in hangman. */
#ifndef SERVER_CHAT_READ_MOVES_H
#define SERVER_CHAT_READ_MOVES_H

#include "server/chat/read/matcher.h"

typedef enum {
    MOVE_NONE, /* it says nothing about the game, though it may be small talk */
    MOVE_SURE,
    MOVE_DOUBTFUL,
    MOVE_FAULTY,  /* it cannot be played, as place 9 of 7 cannot, and its handler will say why */
    MOVE_INVALID, /* it contradicts itself, and so is no reading at all */
} move_status;

typedef struct {
    move_status status;
    command command;
    int32_t text; /* the span that is to be the command's text; or 0 */
} move;

/* These zero every byte of the move that they do not set, so that two can be compared. */
void moves_of_frame(move *move, const frame *frame, const matches *matches);
void moves_set(move *move, move_status status, verb verb);
void moves_set_talk(move *move, move_status status, const char *topic);

#endif
