/*
 * A command is a verb and its typed arguments. It is all that passes from reading to playing.
 *
 * Each has one exact spelling, such as "play hard animals with 8 lives", "2 5" or "fix [_e__]".
 * Buttons, forms, the page and a stored proposal carry that, and so never meet the reader of
 * typed text. command_write and command_parse are each other's inverse.
 */
#ifndef SERVER_CHAT_COMMAND_H
#define SERVER_CHAT_COMMAND_H

#include "server/chat/world.h"

typedef enum {
#define VERB(constant, ...) VERB_##constant,
#include "server/chat/verbs.def"
#undef VERB
    VERB_COUNT
} verb;

/* The arguments that a verb may take, in the order in which they are spelt. */
typedef enum {
    ARG_CODE = 1 << 0,
    ARG_NAME = 1 << 1,
    ARG_LETTERS = 1 << 2,
    ARG_PLACES = 1 << 3,
    ARG_NUMBER = 1 << 4,
    ARG_STRATEGY = 1 << 5,
    ARG_LEVEL = 1 << 6,
    ARG_PHRASE = 1 << 7,
    ARG_TOPIC = 1 << 8,
    ARG_SHAPE = 1 << 9,
    ARG_BOARD = 1 << 10,
    ARG_LENGTH = 1 << 11, /* of a secret, in `number` */
    ARG_LIVES = 1 << 12,
    ARG_ROW = 1 << 13,
    ARG_WORD = 1 << 14,
    ARG_TEXT = 1 << 15,
    ARG_REQUIRED = 1 << 16, /* the verb's first argument may not be left out */

    ARG_WISH = ARG_LEVEL | ARG_PHRASE | ARG_TOPIC | ARG_LENGTH | ARG_LIVES,
} argument;

/* Where a conversation stands for the sender. Each is a bit, so that a verb can list several. */
typedef enum {
    WHEN_IDLE = 1 << 0,        /* there has been no game yet */
    WHEN_BOT_GUESSES = 1 << 1, /* a question is open */
    WHEN_PLAYER_GUESSES = 1 << 2,
    WHEN_OVER = 1 << 3, /* a game has ended */
    WHEN_LOST = 1 << 4, /* the bot has lost, and asked the sender for their word */

    WHEN_PLAYING = WHEN_BOT_GUESSES | WHEN_PLAYER_GUESSES,
    WHEN_ALWAYS = WHEN_IDLE | WHEN_PLAYING | WHEN_OVER | WHEN_LOST,
} situation;

/* From LEVEL_EASY on, these are in the order of hm_difficulty. */
typedef enum {
    LEVEL_USUAL,
    LEVEL_EASY,
    LEVEL_HARDER = LEVEL_EASY + HM_LEVELS, /* than the last game */
    LEVEL_EASIER,
    LEVEL_COUNT
} command_level;

enum { COMMAND_NAME_SIZE = 32, COMMAND_NO_LIVES = -1 /* "with 0 lives" */ };

/* An argument that is left out is zero. */
typedef struct {
    verb verb;
    char code[STORE_CODE_SIZE];
    char name[COMMAND_NAME_SIZE]; /* one folded word: a setting, or something to talk about */
    char letters[HM_LETTERS_MAX + 1];
    size_t place_count;
    int places[HM_BOARD_MAX]; /* counting letters only, from 1. A negative one drops a pick */
    int number;
    const hm_strategy *strategy;
    command_level level;
    bool is_phrase;
    const secrets_topic *topic;
    hm_board board; /* a shape, a board or a word */
    int lives;
    int row;          /* the id of one of a challenge's results */
    const char *text; /* a span of the message as it was typed, which is not terminated */
    size_t text_length;
} command;

/* Adds the command's exact spelling. */
void command_write(const command *command, const hm_alphabet *alphabet, hm_buffer *text);
/* Returns false unless the text is an exact spelling, but for its case and any space at its end. */
bool command_parse(command *command, const chat_world *world, const char *text);

/* Whether its text is a list, which may be longer than any other message. */
static inline bool command_has_list(const command *command) {
    return command->verb == VERB_CHALLENGE || command->verb == VERB_EDIT;
}

/* A verb's names, parted by "|", and its set of arguments. */
const char *command_names_of(verb verb);
unsigned command_arguments_of(verb verb);
/* The first verb that needs no argument, and has folded text as one of its names; or VERB_COUNT. */
verb command_verb_named(const char *text);
/* Returns LEVEL_COUNT for an unknown name. */
command_level command_level_named(const char *name);

#endif
