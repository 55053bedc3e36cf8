/* Reads answers that are given in words and numbers, as opposed to boards. */
#ifndef SERVER_CHAT_READ_SPEECH_H
#define SERVER_CHAT_READ_SPEECH_H

#include "server/chat/read/answer.h"

/* The answer's `fault` is left for the caller to judge. */
answer speech_read(const char *text, const hm_board *board, char question);

bool speech_is_miss_word(const char *text);
bool speech_is_yes_or_no(const char *text);

#endif
