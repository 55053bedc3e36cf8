/*
 * A reply is a list of parts, which each front end renders in its own style.
 *
 * It is held, and stored, as text: a line for each part, starting with the part's kind. Within
 * a sentence, backticks enclose something to type. Nothing from a player can hold a backtick or
 * a control character: folding and chat_set_name remove them.
 */
#ifndef SERVER_CHAT_VIEW_REPLY_H
#define SERVER_CHAT_VIEW_REPLY_H

#include "core/buffer.h"

typedef enum {
    REPLY_SENTENCE = 's', /* follows on from the one before */
    REPLY_LINE = 'l',     /* a sentence that starts a line */
    REPLY_REMARK = 'r',   /* a sentence that only adds colour */
    REPLY_TIP = 't',      /* a sentence on what can be typed, of no use where there are buttons */
    REPLY_STATUS = 'g',   /* a sentence that restates the game, of no use where that is drawn */
    REPLY_BLOCK = 'b',    /* the board, in fixed width */
    REPLY_TO_COPY = 'c',  /* a line in fixed width that the sentence before it leads up to */
    REPLY_QUOTE = 'q',    /* the same, but it is no message for the bot */
    REPLY_PICTURE = 'p',  /* a line of a drawing */
    REPLY_BUTTONS = 'n',  /* a group of buttons: see buttons.h */
    REPLY_TURN = 'u',     /* the number of the turn that its buttons belong to */
    REPLY_CODE = 'k',     /* the code of the challenge that it gives */
    REPLY_CLOSING = 'e',  /* after a tap: the rest only restates the game */
    REPLY_REDRAWN = 'm',  /* marks the reply to a tap that has changed what there is to show */
    REPLY_PRIVATE = '!',  /* marks a reply for its sender's eyes only */
    REPLY_CHATTER = '?',  /* marks a reply to a message that may not have been for the bot */
} reply_kind;

/* Encloses a player's name or word, which a medium must never take for markup or a mention. */
#define REPLY_VERBATIM "\x1f"

void reply_add(hm_buffer *reply, reply_kind kind, const char *format, ...) HM_PRINTF(3, 4);
void reply_vadd(hm_buffer *reply, reply_kind kind, const char *format, va_list arguments)
    HM_PRINTF(3, 0);
void reply_mark(hm_buffer *reply, reply_kind kind);
bool reply_has(const hm_buffer *reply, reply_kind kind);

typedef struct {
    reply_kind kind;
    const char *text; /* not terminated */
    size_t length;
} reply_part;

/* Steps through the parts, starting from a zeroed `part`. Returns false after the last. */
bool reply_next(const hm_buffer *reply, reply_part *part);

/* The first part of a kind. Its text is NULL if there is none. */
reply_part reply_find(const hm_buffer *reply, reply_kind kind);

typedef struct {
    const char *open, *close;
} reply_markup;

typedef struct {
    const char *line_break;
    reply_markup typed;
    reply_markup verbatim;
    reply_markup block;
    /* Adds text so that the medium shows it as it is. NULL if all text is safe. */
    void (*escape)(hm_buffer *out, const char *text, size_t length);
    const char *command; /* what each message to the bot must start with; or NULL */
    char omitted[8];     /* the kinds of part to leave out */
} reply_style;

extern const reply_style reply_plain;

/* Escapes the three characters that HTML, XML and Slack all treat as markup. */
void reply_escape_markup(hm_buffer *out, const char *text, size_t length);

/* Adds the reply to `out`, with no line break after it. */
void reply_render(const hm_buffer *reply, const reply_style *style, hm_buffer *out);

#endif
