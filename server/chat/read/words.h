/* Cuts folded text into words, numbers and symbols, and mends how each is spelt. */
#ifndef SERVER_CHAT_READ_WORDS_H
#define SERVER_CHAT_READ_WORDS_H

#include "server/chat/read/lexicon.h"

/* No move takes more. A longer message is talk, which also bounds the work of reading it. */
enum { WORDS_MAX = 64 };

typedef enum {
    WORD_LISTED, /* the lexicon has it somewhere */
    WORD_OTHER,
    WORD_ODD,  /* in another script, or drawn out beyond recognition */
    WORD_EDGE, /* ends a clause */
    WORD_NUMBER,
    WORD_ORDINAL,
    WORD_LETTER,
    WORD_BOARD,
} word_class;

typedef struct {
    const char *start, *end;      /* as it was typed */
    char text[LEXICON_WORD_SIZE]; /* as the lexicon would write it */
    word_class class;
    long number;
} word;

/* The first and the last are edges that stand for the ends of the message. */
typedef struct {
    word all[WORDS_MAX + 2];
    size_t count;
} words;

/* What it takes to read a language. A word in the dictionary is never taken for a slip. */
typedef struct vocabulary {
    const lexicon *lexicon;
    const hm_dictionary *dictionary;
    const secrets *secrets; /* for the names of their topics; NULL to read no options */
} vocabulary;

/* Returns false if the text has too many. They point into it. */
bool words_split(const vocabulary *vocabulary, const char *text, words *words);

#endif
