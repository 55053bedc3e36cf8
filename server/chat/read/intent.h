/* What the reader is shown, and what it makes of a message. */
#ifndef SERVER_CHAT_READ_INTENT_H
#define SERVER_CHAT_READ_INTENT_H

#include "server/chat/command.h"

/* All that the sender can see, which is all that the reader may know. It holds no secret. */
typedef struct {
    situation situation;
    hm_position position;    /* of the current or last game */
    const hm_game *bot_game; /* that game, if the bot is its guesser; otherwise NULL */
    hm_board named;          /* what the bot has said that it thinks the word is, or empty */
    bool is_bystander;       /* the word that the bot is guessing is another player's */
    bool is_addressed;       /* the message came by the bot's own command or name */
    bool is_overheard;       /* it was said in a room, and may be for anyone */
    bool is_in_room;
    bool hears_all;     /* that room sends the bot all its talk */
    bool has_challenge; /* its code is that of an open challenge */
    bool has_long_list; /* it sets a challenge, and so may be longer than other messages */

    /* What the bot's last reply asked of the sender, besides an open question. */
    bool awaits_consent;
    bool awaits_length;
    char awaits_places_of;
} scene;

typedef enum {
    INTENT_NONE,    /* nothing that the bot can use */
    INTENT_COMMAND, /* `name` */
    INTENT_CHAT,    /* small talk, on the topic `name` */
    INTENT_YES,
    INTENT_NO, /* to anything but a letter */

    INTENT_START,     /* the bot is to guess a word of the shape `board` */
    INTENT_PLAY,      /* the player is to guess, at `level` or `number` levels above the last */
    INTENT_CHALLENGE, /* the player is to guess the challenge whose code the message holds */
    INTENT_ANSWER,    /* `board` answers the open question */
    INTENT_CORRECT,   /* `board` changes the answer for `letter` */
    INTENT_FIX,       /* `board` replaces the whole board */
    INTENT_TELL,      /* the player's word was `board` */
    INTENT_LETTERS,   /* `letters` are guessed, in order */
    INTENT_WORD,      /* `board` is guessed */

    /* Attempts at a move, which the reply helps with. */
    INTENT_TOO_LONG,
    INTENT_WORD_GIVEN_AWAY, /* the word itself, where its shape `board` was wanted */
    INTENT_UNKNOWN_GAME,    /* `play` and something that is no level or code */
    INTENT_NO_PLACE,        /* `letter` is there, but where? */
    INTENT_NO_SUCH_PLACE,   /* `number` */
    INTENT_PLACE_FILLED,    /* place `number` has `letter` */
    INTENT_OTHER_LETTER,    /* the bot has not asked for `letter` */
    INTENT_MISS_OR_WORD,    /* a word such as "no" that would also complete `board` */
    INTENT_NO_BOARD,        /* a fix that does not say what the board should be */
    INTENT_OTHER_LENGTH,    /* the word `board` has not the shape of the game's */
    INTENT_FOREIGN_LETTER,  /* a Latin letter that the alphabet lacks */
    INTENT_KINDS,
} intent_kind;

/* Only a sure intent moves. A doubtful one is asked back, and chatter gets a word in kind. */
typedef enum { SURE, DOUBTFUL, CHATTER } certainty;

typedef struct {
    long lives;                 /* 0 if they are not named, and -1 for "0 lives" */
    const secrets_topic *topic; /* or NULL */
    bool is_race;
} game_options;

typedef struct intent {
    intent_kind kind;
    certainty certainty;
    const char *name;
    hm_board board;
    char letter;
    char letters[HM_LETTERS_MAX + 1];
    long number;
    hm_difficulty level; /* HM_LEVELS if none is named */
    bool is_phrase;
    game_options options;
    bool is_spoken;       /* it was put in words, so the reply shows what was taken */
    bool gives_word_away; /* a start whose shape was counted from the word itself */
    bool has_unknown_word;
    bool has_mention;   /* it names the bot, so even chatter deserves a reply */
    hm_board candidate; /* words of the board's shape, which win if they are the secret */
} intent;

#endif
