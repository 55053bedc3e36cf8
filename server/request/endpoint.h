/* What a route does with its requests. The table of routes is in server/http/routes.c. */
#ifndef SERVER_REQUEST_ENDPOINT_H
#define SERVER_REQUEST_ENDPOINT_H

#include "server/request/exchange.h"

typedef struct {
    const char *name; /* starts its players' keys, so it can never change */

    const chat_medium *medium; /* unless `receive` chooses another; NULL for plain text */

    /* The environment variable that holds its credential, or NULL. */
    const char *credential_name;
    bool is_off_without_credential;
    bool is_part_of_page;
    double seconds_allowed; /* to commit a move, if the vendor gives up before LIMIT_WAIT_SECONDS */
    bool understands_429;   /* if not, a player who is too fast is told so in a normal reply */
    /* Optional. Says what is wrong with the credential or other settings, or returns NULL. */
    const char *(*check_settings)(const service *service, const char *credential);

    /*
     * Checks the caller, and decodes the request into the job's message. Returns false if it has
     * responded instead.
     */
    bool (*receive)(exchange *exchange);
    /* Optional. Whether a body over the limit gets a 200, so that its sender will not retry. */
    bool (*excuses_large_body)(const exchange *exchange);
    /* Responds with the job's reply. */
    void (*reply)(exchange *exchange);
} endpoint;

/* Whether the message was a room's talk and not for the bot, so that no reply should be sent. */
bool endpoint_keeps_silent(const job *job);
/* Makes the job's reply say why its message was not played, and returns that sentence. */
const char *endpoint_explain_skip(exchange *exchange);
/* Whether a signed timestamp, in seconds, is near enough to now. */
bool endpoint_is_recent(const char *timestamp);
/* Whether a message sent at this ISO 8601 time, in UTC, has waited through a long outage. */
bool endpoint_is_backlog(const char *sent_at);

/* Whatever returns false below has refused the request, and named the cause. */

/* A list of texts that ends with NULL, such as the parts of a key. */
#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* These make a key of the endpoint's name and the parts: "telegram:7", or "telegram#:-5:". */
bool endpoint_set_player(exchange *exchange, const endpoint *endpoint, const char *const *parts);
bool endpoint_set_room(exchange *exchange, const endpoint *endpoint, const char *const *parts);
/* Has the message ignored unless the conversation is still at this turn. `digits` may be NULL. */
bool endpoint_set_turn(exchange *exchange, const char *digits);

/* A message that comes again with the same id gets its stored reply, and moves nothing. */
void endpoint_set_delivery_id(exchange *exchange, const char *id);

/* Sets the message's text, and keeps the whole of a long one, which may be a challenge's list. */
void endpoint_set_text_or_list(exchange *exchange, const char *text);

#endif
