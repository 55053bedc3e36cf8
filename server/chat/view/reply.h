/*
 * A reply is a list of parts and buttons, which each front end renders in its own style.
 *
 * Within a sentence, backticks enclose something to type. Nothing from a player can hold a
 * backtick or a control character: folding and quote.h remove them.
 */
#ifndef SERVER_CHAT_VIEW_REPLY_H
#define SERVER_CHAT_VIEW_REPLY_H

#include "db/store.h"
#include "server/limits.h"

/* These characters are stored. */
typedef enum {
    REPLY_SENTENCE = 's',     /* follows on from the one before */
    REPLY_LINE = 'l',         /* a sentence that starts a line */
    REPLY_VERDICT = 'v',      /* one of the fixed phrases, such as "How about E?" */
    REPLY_VERDICT_LINE = 'w', /* the same, starting a line */
    REPLY_REMARK = 'r',       /* a sentence that only adds colour */
    REPLY_TIP = 't',     /* a sentence on what can be typed, of no use where there are buttons */
    REPLY_STATUS = 'g',  /* a sentence that restates the game, of no use where that is drawn */
    REPLY_BLOCK = 'b',   /* the board, in fixed width */
    REPLY_PICTURE = 'p', /* a line of a drawing */
    REPLY_TO_COPY = 'c', /* a message for the bot, in fixed width on a line of its own */
    REPLY_QUOTE = 'q',   /* the same, but no message for the bot; only in replies that 1.1 stored */
    REPLY_TO_SHARE = 'h', /* the same, for the daily word's line to share */
} reply_kind;

/* Encloses a player's name or word, which a medium must never take for markup or a mention. */
#define REPLY_VERBATIM "\x1f"

enum { REPLY_PARTS_MAX = 112, REPLY_BUTTONS_MAX = 100, REPLY_BUTTON_BYTES = 1500 };

typedef struct {
    reply_kind kind;
    const char *text;
} reply_part;

typedef struct {
    const char *label;
    const char *command; /* its exact spelling, which goes after a slash */
    size_t group;        /* from 0 */
} reply_button;

/* A zeroed one is empty. Its texts point into its own storage, so it cannot be copied. */
typedef struct reply {
    size_t part_count, button_count;
    size_t closing;             /* the parts from here on only restate the game */
    int64_t turn;               /* the conversation's, which the buttons belong to */
    char code[STORE_CODE_SIZE]; /* of a challenge that it gives */
    bool is_move;               /* the game has changed */
    bool is_redrawn;            /* a tapped message should now show something else */
    bool is_private;            /* it is for its sender's eyes only */
    bool is_chatter;            /* its message may not have been for the bot */
    bool names_another;         /* it has the name of a player other than the sender */
    bool has_overflowed;
    const char *details_name; /* the JSON field that `details` is for; or NULL */
    size_t used;

    hm_buffer details; /* what the prose tells, as JSON */
    hm_buffer stored;  /* the form that the database keeps, for a message that is delivered again */
    reply_part parts[REPLY_PARTS_MAX];
    reply_button buttons[REPLY_BUTTONS_MAX];
    char storage[LIMIT_REPLY_BYTES + REPLY_BUTTON_BYTES];
} reply;

void reply_clear(reply *reply);
void reply_free(reply *reply);

void reply_add(reply *reply, reply_kind kind, const char *format, ...) HM_PRINTF(3, 4);
void reply_vadd(reply *reply, reply_kind kind, const char *format, va_list arguments)
    HM_PRINTF(3, 0);
/* Moves the parts from `first` on, so that they come before the part `at`. */
void reply_move_parts(reply *reply, size_t first, size_t at);
void reply_add_button(reply *reply, size_t group, const char *label, const char *command);

/* The text of the first part of a kind, or NULL. */
const char *reply_find(const reply *reply, reply_kind kind);

/* Writes `stored` from the rest, and the rest from `stored`. The details are not kept. */
void reply_encode(reply *reply);
void reply_decode(reply *reply);

#endif
