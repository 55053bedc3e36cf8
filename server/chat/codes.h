/* The codes of challenges. */
#ifndef SERVER_CHAT_CODES_H
#define SERVER_CHAT_CODES_H

#include "server/chat/world.h"

enum { CODE_LENGTH = 12 };

/* Makes a code from random bits. It has a digit and a letter, so it is no word and no number. */
void code_write(char code[STORE_CODE_SIZE], uint64_t bits);
/* Takes `length` bytes that are exactly a code, in either case. */
bool code_parse(char code[STORE_CODE_SIZE], const char *text, size_t length);
/* The end of what looks like a code at the start of folded text, whole or in groups; or NULL. */
const char *code_end(const char *text);
/* Reads folded text up to `end`, as people copy a code. Returns false if it cannot be one. */
bool code_read(char code[STORE_CODE_SIZE], const char *typed, const char *end);

/* The daily word's code cannot be typed. Each room has its own, and each language. */
void code_write_daily(char code[STORE_CODE_SIZE], const chat_world *world, const char *room,
                      int64_t day);
static inline bool code_is_daily(const char *code) {
    return code[0] == '-';
}
int64_t code_day(const char *code);

#endif
