/* XMPP's stanzas: a message in, and its reply out. The connection is in server/links/xmpp.c. */
#ifndef SERVER_GATEWAYS_XMPP_H
#define SERVER_GATEWAYS_XMPP_H

#include "server/request/endpoint.h"

#include <strophe.h>

#define NS_MUC "http://jabber.org/protocol/muc"
#define NS_OCCUPANT_ID "urn:xmpp:occupant-id:0"

/* A longer address is passed over, since it would make too long a key. */
enum { JID_SIZE = 400 };

/* An address: user@host/resource, or room@host/nick. */
typedef struct {
    char bare[JID_SIZE];
    const char *resource; /* within the text that was parsed; or "" */
} jid;

/* Returns false unless it names a user or a room. A bare host is a server, sending a notice. */
bool jid_parse(jid *jid, const char *text);

/* These take a NULL stanza for one that is missing. A missing attribute is "". */
const char *stanza_attribute(xmpp_stanza_t *stanza, const char *name);
xmpp_stanza_t *stanza_child(xmpp_stanza_t *stanza, const char *name, const char *ns_or_null);
/* Adds an element, which its parent owns. `attributes` is TEXTS(name, value, ...), or NULL. */
xmpp_stanza_t *stanza_add(xmpp_stanza_t *parent, const char *name, const char *const *attributes);
void stanza_add_text(xmpp_stanza_t *parent, const char *text);
/* Queues the stanza, and releases it. */
void stanza_send(xmpp_conn_t *connection, xmpp_stanza_t *stanza);
/* The condition within an error, such as "forbidden". */
const char *stanza_condition(xmpp_stanza_t *error);

/* What the link knows of the room that a message came through. */
typedef struct {
    char jid[JID_SIZE], nick[JID_SIZE];
    bool has_occupant_ids; /* if not, an occupant could forge one */
} xmpp_room;

extern const endpoint xmpp_gateway;

/* Whether a message has waited longer for the bot than a short outage lasts. */
bool xmpp_gateway_is_stale(xmpp_stanza_t *stanza);
/* Decodes a message, whose `room` may be NULL. Returns false if it is not to be answered. */
bool xmpp_gateway_read(exchange *exchange, xmpp_stanza_t *stanza, const xmpp_room *room);
void xmpp_gateway_reply(const exchange *exchange, xmpp_conn_t *connection);

#endif
