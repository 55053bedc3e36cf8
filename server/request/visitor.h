/* Who is at the page: a player known only by a random cookie. */
#ifndef SERVER_REQUEST_VISITOR_H
#define SERVER_REQUEST_VISITOR_H

#include "server/request/exchange.h"

enum { VISITOR_TOKEN_LENGTH = 32 };

/* Reads the visitor's token from their cookie, or gives them a new one, as it does if they leave.
 */
void visitor_identify(exchange *exchange, bool is_leaving, char token[VISITOR_TOKEN_LENGTH + 1]);

/* Refuses a request that another site's page has made. */
bool visitor_is_from_this_site(exchange *exchange);

#endif
