/* The reader: typed text to a command. It sees only what the player sees, and changes nothing. */
#ifndef SERVER_CHAT_READ_READ_H
#define SERVER_CHAT_READ_READ_H

#include "server/chat/message.h"
#include "server/chat/read/scene.h"
#include "server/chat/text.h"

/* Only a sure command moves. A doubtful one is proposed, and chatter gets a word in kind. */
typedef enum { SURE, DOUBTFUL, CHATTER } certainty;

typedef struct reading {
    command command;
    certainty certainty;
    bool is_whole;    /* every word was understood */
    bool has_mention; /* it names the bot, so even chatter deserves a reply */
    bool has_letters; /* it is not just digits or blanks */
    hm_board
        candidate; /* a word of the board's shape that it spells, which wins if it is the secret */
    size_t steps;  /* that reading it took */
} reading;

void read_message(reading *reading, const chat_message *message, const scene *seen);

/* Reads as if no game were on. The command starts one for the bot, or else is VERB_NEXT_STEP. */
command read_as_lengths(const chat_message *message, const chat_world *world);

/* Whether more of typed text's words are in the grammar of one world than in that of another. */
bool read_prefers(const chat_world *world, const chat_world *other, const char *typed);

#endif
