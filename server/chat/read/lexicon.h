/* The phrases of a language and what each means. The head of data/en/lexicon.txt gives the format.
 */
#ifndef SERVER_CHAT_READ_LEXICON_H
#define SERVER_CHAT_READ_LEXICON_H

#include "server/chat/read/intent.h"

/* The lexicon writes these in lower case, and describes each where it lists its phrases. */
// clang-format off
#define MEANINGS(X) \
    X(UNKNOWN) X(TALK) X(BREAK) X(NOISE) X(GLUE) X(MENTION) \
    X(COMMAND) X(OFFER) X(CHAT) X(LEAVE) X(YES) X(NO) X(HEDGE) \
    X(NUMBER) X(ORDINAL) X(SUFFIX) X(LETTER) X(SPELT) \
    X(PLACES) X(MIDDLE) X(BESIDE) X(NOT_PLACE) X(IN_WORD) X(COUNT) X(BLANKS) \
    X(MISTAKE) X(ALSO) X(FIX) X(LENGTH) X(WORDS) X(EACH) X(NEW) \
    X(ME) X(YOU) X(GUESSES) X(PICKS) X(BOT_GUESSES) X(PLAYER_GUESSES) \
    X(PLAY) X(LEVEL) X(HARDER) X(PHRASE) X(LIVES) X(RACE) X(TRY) X(SOLVE) \
    /* These are found by their spelling, not listed. */ \
    X(BOARD) X(NAMED) X(WORD) X(BARE_WORD) X(MISFIT) X(QUESTION)
// clang-format on

#define MEANING_CONSTANT(name) MEANS_##name,
typedef enum { MEANINGS(MEANING_CONSTANT) MEANING_COUNT } meaning;

/* A set of meanings. */
typedef uint64_t meanings;
#define M(name) (UINT64_C(1) << MEANS_##name)

static inline bool meanings_hold(meanings set, meaning meaning) {
    return set >> meaning & 1U;
}

enum { LEXICON_WORD_SIZE = 24, LEXICON_PHRASE_WORDS = 10 };

/* A heading, which holds for the phrases under it. */
typedef struct {
    meaning meaning;
    const char *argument; /* "" if it has none */
    unsigned situations;
    bool is_plain;      /* such a phrase is plainly about the game */
    bool needs_privacy; /* it does not count if it is overheard */
    bool needs_room;    /* it counts only then */
    bool needs_offer;   /* it counts only when the bot has asked back */
} lexicon_section;

/* One word of a phrase. */
typedef struct {
    const char *choices; /* parted by "/" */
    bool is_optional;
    bool is_context; /* it must be there, but is no part of the token */
} lexicon_element;

typedef struct {
    lexicon_section section;
    size_t before; /* the elements of context that come first */
    size_t count;
    lexicon_element elements[LEXICON_PHRASE_WORDS];
} lexicon_phrase;

/* A word or slot, and a phrase that starts with it. */
typedef struct {
    char word[LEXICON_WORD_SIZE];
    const lexicon_phrase *phrase; /* NULL if the word stands elsewhere in its phrase */
    long rank;                    /* that phrase's place under its heading, from 1 */
} lexicon_entry;

typedef struct {
    const lexicon_entry *first, *end;
} lexicon_entries;

typedef struct lexicon lexicon;

/* Returns NULL, with the line and the cause in `error`, if the language's is malformed. */
lexicon *lexicon_new(const language *language, const hm_alphabet *alphabet, hm_buffer *error);
void lexicon_free(lexicon *lexicon);

/* The entries for a word, which are none if the lexicon has it nowhere. */
lexicon_entries lexicon_find(const lexicon *lexicon, const char *word);
/* The entries for all the words that start with a prefix, in order. */
lexicon_entries lexicon_starting(const lexicon *lexicon, const char *prefix);

#endif
