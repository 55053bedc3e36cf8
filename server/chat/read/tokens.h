/* Looks a message's words up in the lexicon, and gives the meaning of each phrase among them. */
#ifndef SERVER_CHAT_READ_TOKENS_H
#define SERVER_CHAT_READ_TOKENS_H

#include "server/chat/read/words.h"

typedef struct {
    meaning meaning;
    const char *name; /* its heading's argument */
    long from, to;    /* the numbers that the argument gives; `to` is `from` if it gives one */
    char letter;      /* the one that it holds, or 0 */
    bool is_plain;
    const char *start, *end; /* as it was typed */
} token;

typedef struct {
    token all[WORDS_MAX];
    size_t count;
} tokens;

/* They point into the folded text. Too long a text is one token of talk. */
void tokens_read(const vocabulary *vocabulary, const char *text, const scene *scene,
                 tokens *tokens);

bool tokens_hold(const tokens *tokens, meanings wanted);

#endif
