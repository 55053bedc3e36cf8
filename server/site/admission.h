/* The limit on the page's routes for the work that they do before the writer, or without it. */
#ifndef SERVER_SITE_ADMISSION_H
#define SERVER_SITE_ADMISSION_H

#include "server/request/exchange.h"

/* Charges the caller's address, in ordinary messages, or refuses the request. */
bool admission_charge(exchange *exchange, size_t cost);
/* The same for a body that is dear to parse. A small one is free, so that moves are not held up. */
bool admission_charge_large_body(exchange *exchange);

#endif
