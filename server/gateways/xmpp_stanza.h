/* XMPP's addresses, and shorthands for reading and building libstrophe's stanzas. */
#ifndef SERVER_GATEWAYS_XMPP_STANZA_H
#define SERVER_GATEWAYS_XMPP_STANZA_H

#include <stdbool.h>
#include <strophe.h>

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

#endif
