/* The field `turn`, with which a message moves at most once. */
#ifndef SERVER_REQUEST_TURN_H
#define SERVER_REQUEST_TURN_H

#include "server/request/exchange.h"

/*
 * Makes the message, whose text and delivery id are set, void unless the conversation is still at
 * this turn. Refuses the request if `digits` is NULL or no whole number.
 */
bool turn_read(exchange *exchange, const char *digits);

#endif
