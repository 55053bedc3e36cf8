/* What Discord's link shares with its interactions endpoint. */
#ifndef SERVER_GATEWAYS_DISCORD_H
#define SERVER_GATEWAYS_DISCORD_H

#include "server/gateways/gateways.h"

/* The slash command, as it is registered. */
#define DISCORD_COMMAND                                                                            \
    "{\"name\":\"hangman\",\"description\":\"Play hangman\",\"options\":[{\"type\":3,"             \
    "\"name\":\"message\",\"description\":\"Blanks, an answer, a letter or play\"}]}"

/* Decodes the interaction in the body. Returns false if it has responded, as with a form. */
bool discord_read_interaction(exchange *exchange);

#endif
