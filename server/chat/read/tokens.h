/* Cuts folded text into words, numbers, symbols and drawn boards, and mends how each is spelt. */
#ifndef SERVER_CHAT_READ_TOKENS_H
#define SERVER_CHAT_READ_TOKENS_H

#include "server/chat/read/grammar.h"
#include "server/chat/read/scene.h"

/* No move takes more. The rest of a longer message is one token, which nothing but @rest matches.
 */
enum { TOKENS_MAX = 64 };

typedef enum {
    TOKEN_WORD,
    TOKEN_LETTER,
    TOKEN_NUMBER,
    TOKEN_BOARD,
    TOKEN_BREAK,
    TOKEN_SYMBOL
} token_kind;

typedef struct {
    token_kind kind;
    word_id word;
    bool is_listed;      /* the grammar has it just as it was typed */
    int32_t value;       /* of a number, or a letter's cell */
    uint16_t start, end; /* in the text. Tokens that are respelt from one word share these */
} token;

typedef struct {
    const char *text;
    size_t count;
    token all[TOKENS_MAX + 1];
} tokens;

void tokens_read(tokens *tokens, const scene *scene, const char *text);

#endif
