/* The guard of the routes that have no vendor's scheme of their own. */
#ifndef SERVER_REQUEST_TOKEN_H
#define SERVER_REQUEST_TOKEN_H

#include "server/request/exchange.h"

#define TOKEN_NAME "HANGBOT_WEBHOOK_TOKEN"

/* Admits the bearer of the token or, if none is set, a local trial. Refuses anyone else. */
bool token_admits(exchange *exchange);

/* What follows the scheme in the Authorization header, or NULL if it has another scheme. */
const char *token_after_scheme(const exchange *exchange, const char *scheme);

#endif
