/*
 * The rooms that the bot is in (XEP-0045). Those that it was invited to are kept in its account's
 * roster, so that it finds them again after a restart.
 */
#ifndef SERVER_LINKS_XMPP_ROOMS_H
#define SERVER_LINKS_XMPP_ROOMS_H

#include "server/gateways/xmpp.h"

enum { ROOMS_MAX = 100 };

typedef struct {
    xmpp_room room;
    bool was_joined; /* until then it may be no room: an invitation can name a player */
    bool is_joined, is_invited, has_warned;
} rooms_entry;

typedef struct {
    xmpp_conn_t *connection;
    char nick[JID_SIZE];
    rooms_entry all[ROOMS_MAX];
    size_t count;
} rooms;

/* Adds each of a list, parted by commas. Returns false for a bad address, or too many. */
bool rooms_add_list(rooms *rooms, const char *list);
/* The room that this address is in, or NULL. */
const xmpp_room *rooms_find(rooms *rooms, const char *address);
/* Asks to join each room that the bot is not in. */
void rooms_join(rooms *rooms);
/* Takes note of any stanza. Returns true if it was an invitation, whose body is not a move. */
bool rooms_read(rooms *rooms, xmpp_stanza_t *stanza);
/* `query` must be from the bot's own server. */
void rooms_read_roster(rooms *rooms, xmpp_stanza_t *query);

#endif
