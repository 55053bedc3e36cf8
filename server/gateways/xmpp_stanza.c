#include "server/gateways/xmpp_stanza.h"
#include "core/buffer.h"

#include <string.h>

bool jid_parse(jid *jid, const char *text) {
    size_t length = strcspn(text, "/");
    hm_buffer bare = hm_buffer_over(jid->bare, sizeof jid->bare);
    hm_buffer_add_bytes(&bare, text, length);
    jid->resource = text + length + (text[length] == '/');
    const char *at = strchr(jid->bare, '@');
    return strlen(text) < JID_SIZE && at && at > jid->bare && at[1] && !strchr(at + 1, '@') &&
           !strpbrk(jid->bare, " \t\r\n\"&'<>") && hm_is_utf8(text, strlen(text));
}

const char *stanza_attribute(xmpp_stanza_t *stanza, const char *name) {
    const char *value = stanza ? xmpp_stanza_get_attribute(stanza, name) : NULL;
    return value ? value : "";
}

xmpp_stanza_t *stanza_child(xmpp_stanza_t *stanza, const char *name, const char *ns_or_null) {
    if (!stanza)
        return NULL;
    return ns_or_null ? xmpp_stanza_get_child_by_name_and_ns(stanza, name, ns_or_null)
                      : xmpp_stanza_get_child_by_name(stanza, name);
}

static xmpp_stanza_t *add_node(xmpp_stanza_t *parent) {
    xmpp_stanza_t *child = parent ? xmpp_stanza_new(xmpp_stanza_get_context(parent)) : NULL;
    if (child)
        xmpp_stanza_add_child_ex(parent, child, false);
    return child;
}

xmpp_stanza_t *stanza_add(xmpp_stanza_t *parent, const char *name, const char *const *attributes) {
    xmpp_stanza_t *child = add_node(parent);
    if (child)
        xmpp_stanza_set_name(child, name);
    for (; child && attributes && *attributes; attributes += 2)
        xmpp_stanza_set_attribute(child, attributes[0], attributes[1]);
    return child;
}

void stanza_add_text(xmpp_stanza_t *parent, const char *text) {
    xmpp_stanza_t *child = add_node(parent);
    if (child)
        xmpp_stanza_set_text(child, text);
}

void stanza_send(xmpp_conn_t *connection, xmpp_stanza_t *stanza) {
    if (!stanza)
        return;
    xmpp_send(connection, stanza);
    xmpp_stanza_release(stanza);
}

const char *stanza_condition(xmpp_stanza_t *error) {
    xmpp_stanza_t *child = error ? xmpp_stanza_get_children(error) : NULL;
    while (child && (!xmpp_stanza_is_tag(child) || !strcmp(xmpp_stanza_get_name(child), "text")))
        child = xmpp_stanza_get_next(child);
    return child ? xmpp_stanza_get_name(child) : "no reason given";
}
