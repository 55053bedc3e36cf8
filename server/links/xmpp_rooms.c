#include "server/links/xmpp_rooms.h"
#include "server/log.h"

#include <string.h>

#define ROSTER_NAME "Hangbot room"

/* The status codes in a room's presence. */
#define ABOUT_SELF "110"
#define CREATED "201"
#define BANNED "301"
#define KICKED "307"

static rooms_entry *find(rooms *rooms, const char *address) {
    jid jid;
    if (jid_parse(&jid, address))
        for (rooms_entry *entry = rooms->all; entry < rooms->all + rooms->count; entry++)
            if (strcasecmp(entry->room.jid, jid.bare) == 0)
                return entry;
    return NULL;
}

const xmpp_room *rooms_find(rooms *rooms, const char *address) {
    rooms_entry *entry = find(rooms, address);
    return entry && entry->was_joined ? &entry->room : NULL;
}

/* Invitations to rooms that never answer must not use up the list. */
static rooms_entry *free_entry(rooms *rooms) {
    if (rooms->count < ROOMS_MAX)
        return &rooms->all[rooms->count++];
    for (rooms_entry *entry = rooms->all; entry < rooms->all + ROOMS_MAX; entry++)
        if (entry->is_invited && !entry->was_joined)
            return entry;
    return NULL;
}

static rooms_entry *add(rooms *rooms, const char *address, bool is_invited) {
    jid jid;
    rooms_entry *entry = find(rooms, address);
    if (entry || !jid_parse(&jid, address) || !(entry = free_entry(rooms)))
        return entry;
    *entry = (rooms_entry){.is_invited = is_invited};
    hm_copy(entry->room.jid, JID_SIZE, jid.bare);
    hm_copy(entry->room.nick, JID_SIZE, jid.resource[0] ? jid.resource : rooms->nick);
    return entry;
}

bool rooms_add_list(rooms *rooms, const char *list) {
    while (*(list += strspn(list, ", "))) {
        hm_buffer address = HM_BUFFER(JID_SIZE);
        hm_buffer_add_bytes(&address, list, strcspn(list, ","));
        if (address.overflowed || !add(rooms, address.text, false))
            return false;
        list += address.length;
    }
    return true;
}

static void join(rooms *rooms, const rooms_entry *entry) {
    xmpp_stanza_t *presence = xmpp_presence_new(xmpp_conn_get_context(rooms->connection));
    hm_buffer to = HM_BUFFER(2 * JID_SIZE);
    hm_buffer_printf(&to, "%s/%s", entry->room.jid, entry->room.nick);
    if (presence)
        xmpp_stanza_set_to(presence, to.text);
    stanza_add(stanza_add(presence, "x", TEXTS("xmlns", NS_MUC)), "history",
               TEXTS("maxstanzas", "0"));
    stanza_send(rooms->connection, presence);
}

void rooms_join(rooms *rooms) {
    for (size_t i = 0; i < rooms->count; i++)
        if (!rooms->all[i].is_joined)
            join(rooms, &rooms->all[i]);
}

static void set_in_roster(rooms *rooms, const char *const *attributes) {
    xmpp_stanza_t *iq = xmpp_iq_new(xmpp_conn_get_context(rooms->connection), "set", "room");
    stanza_add(stanza_add(iq, "query", TEXTS("xmlns", XMPP_NS_ROSTER)), "item", attributes);
    stanza_send(rooms->connection, iq);
}

void rooms_read_roster(rooms *rooms, xmpp_stanza_t *query) {
    for (xmpp_stanza_t *item = stanza_child(query, "item", NULL); item;
         item = xmpp_stanza_get_next(item))
        if (strcmp(stanza_attribute(item, "name"), ROSTER_NAME) == 0)
            add(rooms, stanza_attribute(item, "jid"), true);
}

static void forget(rooms *rooms, rooms_entry *entry) {
    if (entry->is_invited)
        set_in_roster(rooms, TEXTS("jid", entry->room.jid, "subscription", "remove"));
    *entry = rooms->all[--rooms->count];
}

static bool has_status(xmpp_stanza_t *details, const char *code) {
    xmpp_stanza_t *status = stanza_child(details, "status", NULL);
    while (status && strcmp(stanza_attribute(status, "code"), code) != 0)
        status = xmpp_stanza_get_next(status);
    return status != NULL;
}

static void read_refusal(rooms *rooms, rooms_entry *entry, xmpp_stanza_t *error) {
    hm_buffer nick = HM_BUFFER(JID_SIZE);
    hm_buffer_printf(&nick, "%s_", entry->room.nick);
    const char *condition = stanza_condition(error);
    entry->is_joined = false;
    if (strcmp(condition, "conflict") == 0 && !strstr(nick.text, "____") && !nick.overflowed) {
        hm_copy(entry->room.nick, JID_SIZE, nick.text);
        join(rooms, entry);
    } else if (entry->is_invited && strcmp(stanza_attribute(error, "type"), "auth") == 0) {
        forget(rooms, entry);
    } else if (!entry->is_invited && !entry->has_warned) {
        entry->has_warned = true;
        log_write(LOG_WARNING,
                  "xmpp: cannot join %s (%.40s): check HANGBOT_XMPP_ROOMS, and that the room lets "
                  "the bot in",
                  entry->room.jid, condition);
    }
}

/* A room that the bot has made by joining it is locked until its settings are accepted. */
static void unlock(rooms *rooms, const rooms_entry *entry) {
    xmpp_stanza_t *iq = xmpp_iq_new(xmpp_conn_get_context(rooms->connection), "set", "unlock");
    if (iq)
        xmpp_stanza_set_to(iq, entry->room.jid);
    stanza_add(stanza_add(iq, "query", TEXTS("xmlns", NS_MUC "#owner")), "x",
               TEXTS("xmlns", "jabber:x:data", "type", "submit"));
    stanza_send(rooms->connection, iq);
}

static void read_own_presence(rooms *rooms, rooms_entry *entry, xmpp_stanza_t *presence,
                              xmpp_stanza_t *details) {
    jid own;
    jid_parse(&own, stanza_attribute(presence, "from"));
    hm_copy(entry->room.nick, JID_SIZE, own.resource);
    entry->room.has_occupant_ids = stanza_child(presence, "occupant-id", NS_OCCUPANT_ID) != NULL;
    entry->is_joined = strcmp(stanza_attribute(presence, "type"), "unavailable") != 0;
    entry->was_joined = true;
    if (entry->is_joined && entry->is_invited)
        set_in_roster(rooms, TEXTS("jid", entry->room.jid, "name", ROSTER_NAME));
    if (has_status(details, BANNED) || has_status(details, KICKED) ||
        stanza_child(details, "destroy", NULL))
        forget(rooms, entry);
    else if (has_status(details, CREATED))
        unlock(rooms, entry);
}

/* An invitation comes through the room, or straight from a player (XEP-0249). */
static bool read_invitation(rooms *rooms, xmpp_stanza_t *message, xmpp_stanza_t *details) {
    const char *address =
        stanza_child(details, "invite", NULL)
            ? stanza_attribute(message, "from")
            : stanza_attribute(stanza_child(message, "x", "jabber:x:conference"), "jid");
    rooms_entry *entry = add(rooms, address, true);
    if (entry)
        join(rooms, entry);
    return address[0];
}

bool rooms_read(rooms *rooms, xmpp_stanza_t *stanza) {
    rooms_entry *entry = find(rooms, stanza_attribute(stanza, "from"));
    xmpp_stanza_t *details = stanza_child(stanza, "x", NS_MUC "#user");
    bool is_error = strcmp(stanza_attribute(stanza, "type"), "error") == 0;
    bool is_presence = strcmp(xmpp_stanza_get_name(stanza), "presence") == 0;
    if (!is_presence && !is_error)
        return read_invitation(rooms, stanza, details);
    if (entry && is_presence && is_error)
        read_refusal(rooms, entry, stanza_child(stanza, "error", NULL));
    else if (entry && is_error) /* The room may have restarted, and lost its occupants. */
        entry->is_joined = false;
    else if (entry && has_status(details, ABOUT_SELF))
        read_own_presence(rooms, entry, stanza, details);
    return false;
}
