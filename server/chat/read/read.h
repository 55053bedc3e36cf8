/* The reader: typed text to a command. It sees only what the player sees, and changes nothing. */
#ifndef SERVER_CHAT_READ_READ_H
#define SERVER_CHAT_READ_READ_H

#include "server/chat/message.h"
#include "server/chat/read/intent.h"
#include "server/chat/text.h"

typedef struct {
    command command;
    certainty certainty;
    bool has_mention; /* it names the bot, so even chatter deserves a reply */
    bool has_unknown_word;
    bool is_exact; /* it is a command after a slash */
    chat_text text;
    hm_board candidate; /* words of the message that have the board's shape */
} reading;

void read_message(reading *reading, const chat_world *world, const chat_message *message,
                  const scene *scene);
/* Whether the message, or the words that the reader picked out of it, spell this word. */
bool reading_spells(const reading *reading, const hm_board *word);

/* Whether typed text is in the language of one world, rather than in that of the usual one. */
bool read_prefers(const chat_world *world, const chat_world *usual, const char *typed,
                  situation situation);
/* Whether folded text is this English word, or a name that the world's language has for it. */
bool read_is_called(const chat_world *world, const char *text, const char *english);

#endif
