/* What Telegram's webhook shares with its link, so that a player is the same player by either. */
#ifndef SERVER_GATEWAYS_TELEGRAM_H
#define SERVER_GATEWAYS_TELEGRAM_H

#include "server/request/exchange.h"

enum { TELEGRAM_TAP_SIZE = sizeof((exchange *)0)->reply_to.tap };

/* Decodes the update in the exchange's body. Returns false if there is nothing in it to play. */
bool telegram_read_update(exchange *exchange);

/* A call is its parameters and a member "method". The caller deletes it. */

/* The call that carries the job's reply, or NULL if nothing is to be said. */
cJSON *telegram_reply_call(const exchange *exchange);
/* The call that stops a tap's spinner, and shows the notice unless that is empty. */
cJSON *telegram_tap_call(const char *tap, const char *notice);
/* Whether the tap is still to be answered after this call, which may be NULL. */
bool telegram_leaves_tap_open(const exchange *exchange, const cJSON *call);
/* The call that sets the menu for speakers of the language `code`; "" stands for all others. */
cJSON *telegram_menu_call(const language *language, const char *code);

/* The webhook's response is a single call, so it cannot both redraw a board and answer the tap. */
typedef struct {
    bool is_on;
    int open_taps_fd; /* it writes each such tap's id here, as TELEGRAM_TAP_SIZE bytes; or -1 */
} telegram_webhook_state;

/* It changes only while no request is being served. */
extern telegram_webhook_state telegram_webhook;

#endif
