/* A message's text, made regular so that the readers need not care how it was typed. */
#ifndef SERVER_CHAT_TEXT_H
#define SERVER_CHAT_TEXT_H

#include "core/buffer.h"
#include "core/game/board.h"
#include "core/words/alphabets.h"
#include "server/limits.h"

enum { TEXT_SIZE = LIMIT_MESSAGE_BYTES + 1 };

#define TEXT_DIGITS "0123456789"
#define TEXT_LETTERS "abcdefghijklmnopqrstuvwxyz" HM_SPARE_CELLS

typedef struct {
    char whole[TEXT_SIZE];  /* folded and unwrapped, with \_ unescaped and no mention of the bot */
    hm_letters own_letters; /* its letters, less those that only stand in for foreign ones */
    bool has_mention;
    bool is_in_capitals;
    bool is_too_long;
} chat_text;

/* NULL is the English alphabet. */
void text_read(chat_text *text, const hm_alphabet *alphabet, const char *typed);
/* Whether folded text calls the bot by its name, at its start or its end. */
bool text_names_bot(const char *text);

/* A leading slash makes a message exact, as a button's is: "/hint" is never the word HINT. */
static inline bool text_is_exact(const chat_text *text) {
    return text->whole[0] == '/';
}

static inline bool text_is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool text_is_alphanumeric(char character) {
    return hm_is_letter(character) || text_is_digit(character);
}

static inline size_t text_count(const char *text, char character) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == character;
    return count;
}

/* The first letter or digit of the text, or its end. */
const char *text_skip_punctuation(const char *text);

/*
 * If the text starts with this word or phrase, whatever punctuation comes before and between its
 * words, returns what follows it. Otherwise NULL.
 */
const char *text_after(const char *text, const char *phrase);
/* Whether the text is this word or phrase and punctuation. */
bool text_is(const char *text, const char *phrase);
/* Whether it is any of several, parted by "|". */
bool text_is_any(const char *text, const char *phrases);

/* Words that SMS carriers act on themselves. The first kind unsubscribe the sender. */
#define TEXT_SMS_OPT_OUTS "stop|stopall|unsubscribe|cancel|end|quit|revoke|optout"
#define TEXT_SMS_KEYWORDS TEXT_SMS_OPT_OUTS "|start|yes|unstop|help|info"

/* Copies text without the spaces, quotes or backticks that enclose it. */
void text_unwrap(const char *text, char unwrapped[TEXT_SIZE]);

/* Reads the digits at `text`, and moves it past them. The number is capped, and cannot overflow. */
long text_read_number(const char **text);

#endif
