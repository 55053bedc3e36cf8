/* Finds the lexicon's word behind one that is drawn out, or has one slip of the thumb. */
#ifndef SERVER_CHAT_READ_RESPELL_H
#define SERVER_CHAT_READ_RESPELL_H

#include "server/chat/read/words.h"

/* Mends "noooo" to "no" and "secnod" to "second". Returns WORD_LISTED, WORD_OTHER or WORD_ODD. */
word_class respell(const vocabulary *vocabulary, char text[LEXICON_WORD_SIZE]);

#endif
