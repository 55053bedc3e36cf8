/*
 * A reply's buttons as the chat apps carry them, and the taps that come back.
 *
 * Each button is a key, whose data is the turn at which it was drawn and its command, as in
 * "1798214400003/hint". The player and the room always come from the request, so forged data can do
 * nothing that typing could not.
 */
#ifndef SERVER_GATEWAYS_KEYBOARD_H
#define SERVER_GATEWAYS_KEYBOARD_H

#include "server/chat/view/buttons.h"
#include "server/chat/view/json.h"
#include "server/chat/view/render.h"
#include "server/request/exchange.h"

enum { KEYBOARD_DATA_SIZE = 64 + 1 };

typedef struct {
    const char *label;
    char data[KEYBOARD_DATA_SIZE];
    size_t group_size;
    size_t place; /* in its group, from 0 */
} keyboard_key;

typedef struct {
    size_t count;
    keyboard_key keys[REPLY_BUTTONS_MAX];
} keyboard;

/*
 * Makes a key of each of the reply's buttons. `is_hidden` says that only one player in a room will
 * see them. It is marked in their data, as in "7h/hint", for the answer to a tap to go by.
 */
void keyboard_of(keyboard *keyboard, const job *job, bool is_hidden);
/* Whether the key starts a row, if its group is spread evenly over rows of up to `width`. */
bool keyboard_starts_row(const keyboard_key *key, size_t width);

static inline bool is_tap(const exchange *exchange) {
    return exchange->job.message.kind == MESSAGE_TAP;
}

/* Sets the message's turn and text from a key's data. Any other data is refused. */
bool keyboard_read_tap(exchange *exchange, const char *data);
/* Makes the tap a stale one, which moves nothing and is told how to get new buttons. */
void keyboard_expire_tap(exchange *exchange);
/* Whether the tapped board is an old one, and the reply holds the present one. */
bool keyboard_can_renew_board(const job *job);

/* Where the reply goes. */
typedef enum {
    KEYBOARD_POST,   /* a new message */
    KEYBOARD_UPDATE, /* the message that was tapped */
    KEYBOARD_NOTICE, /* for the sender's eyes only, with no keys, since the tap moved nothing */
} keyboard_answer;

keyboard_answer keyboard_answer_to(const exchange *exchange);
/* Renders as much of the reply as suits that answer. */
void keyboard_render(const exchange *exchange, keyboard_answer answer, reply_style style,
                     hm_buffer *text);

#endif
