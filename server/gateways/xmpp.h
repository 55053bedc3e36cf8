/* XMPP's formats: a message in, and its reply out. The connection is in server/links/xmpp.c. */
#ifndef SERVER_GATEWAYS_XMPP_H
#define SERVER_GATEWAYS_XMPP_H

#include "server/gateways/xmpp_stanza.h"
#include "server/request/endpoint.h"

#define NS_MUC "http://jabber.org/protocol/muc"
#define NS_OCCUPANT_ID "urn:xmpp:occupant-id:0"

/* What the link knows of the room that a message came through. */
typedef struct {
    char jid[JID_SIZE], nick[JID_SIZE];
    bool has_occupant_ids; /* if not, an occupant could forge one */
} xmpp_room;

extern const endpoint xmpp_gateway;

/* Whether a message has waited longer for the bot than a short outage lasts. */
bool xmpp_gateway_is_backlog(xmpp_stanza_t *stanza);
/* Decodes a message, whose `room` may be NULL. Returns false if it is not to be answered. */
bool xmpp_gateway_read(exchange *exchange, xmpp_stanza_t *stanza, const xmpp_room *room);
/* The stanza that carries the job's reply, for the caller to release. */
xmpp_stanza_t *xmpp_gateway_reply(const exchange *exchange, xmpp_ctx_t *context);

#endif
