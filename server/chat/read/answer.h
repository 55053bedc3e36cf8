/* Reads a message as an answer to the bot's open question. */
#ifndef SERVER_CHAT_READ_ANSWER_H
#define SERVER_CHAT_READ_ANSWER_H

#include "server/chat/read/text.h"

typedef enum {
    ANSWER_CHATTER,
    ANSWER_BOARD,        /* `board` as it was typed, of any shape */
    ANSWER_PLACES,       /* `board` with the places filled in */
    ANSWER_MISS,         /* `board` as it was */
    ANSWER_MISS_OR_WORD, /* a word such as "no" that would also complete `board` */
    ANSWER_NO_PLACE,
    ANSWER_PLACE_OUT_OF_RANGE, /* `place` */
    ANSWER_PLACE_FILLED,       /* `place` */
    ANSWER_OTHER_LETTER,       /* `letter` is not the one that was asked for */
} answer_kind;

typedef struct {
    answer_kind kind;
    hm_board board;
    hm_fault fault; /* of the board, where there is one */
    long place;
    char letter;
} answer;

answer answer_read(const chat_text *text, const hm_game *game);
bool answer_is_valid(const answer *answer);

/*
 * Whether the text has blanks, and only letters that the bot has asked for. "QUIT_" is then a
 * board, however wrong, and not a command with punctuation.
 */
bool answer_looks_like_board(const char *text, const hm_game *game);

#endif
