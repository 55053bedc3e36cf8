/* The codes of challenges. */
#ifndef SERVER_CHAT_CODES_H
#define SERVER_CHAT_CODES_H

#include "server/chat/step.h"

void code_write(char code[STORE_CODE_SIZE], uint64_t bits);
/* Reads the folded text up to `end`, as people copy a code. Returns false if it cannot be one. */
bool code_read(char code[STORE_CODE_SIZE], const char *typed, const char *end);
/* Finds what may be a code in `play CODE`, or alone. */
void code_find(char code[STORE_CODE_SIZE], const chat_text *text);
/* Whether the message holds a mix of letters and digits that could be a code, but is none. */
bool code_is_unknown(const step *step);

/* The daily word's code cannot be typed. Each room has its own, and each language. */
void code_write_daily(char code[STORE_CODE_SIZE], const step *step);
static inline bool code_is_daily(const char *code) {
    return code[0] == '-';
}
int64_t code_day(const char *code);

#endif
