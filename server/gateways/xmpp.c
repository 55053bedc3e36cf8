#include "server/gateways/xmpp.h"
#include "server/chat/view/render.h"
#include "server/crypto.h"
#include "server/entropy.h"

#include <inttypes.h>
#include <string.h>

/* XMPP has no mark for a bot's message, so Hangbots know each other by the start of an id. */
#define OWN_ID "hangbot-"

static const chat_medium medium = {.hears_all = true};
const endpoint xmpp_gateway = {.name = "xmpp", .medium = &medium};

/* ---- A message ----------------------------------------------------------------------------- */

static xmpp_stanza_t *delay_of(xmpp_stanza_t *stanza) {
    return stanza_child(stanza, "delay", "urn:xmpp:delay");
}

bool xmpp_gateway_is_backlog(xmpp_stanza_t *stanza) {
    return endpoint_is_backlog(stanza_attribute(delay_of(stanza), "stamp"));
}

/* A room hides its occupants' accounts, and a nick can pass to someone else. */
static bool read_player(exchange *exchange, xmpp_stanza_t *stanza, const jid *from,
                        const xmpp_room *room) {
    if (!room)
        return endpoint_set_player(exchange, &xmpp_gateway, TEXTS(from->bare));
    const char *id = stanza_attribute(stanza_child(stanza, "occupant-id", NS_OCCUPANT_ID), "id");
    chat_set_name(&exchange->job.message, from->resource, "");
    return endpoint_set_player(exchange, &xmpp_gateway,
                               room->has_occupant_ids && id[0]
                                   ? TEXTS(from->bare, "id", id)
                                   : TEXTS(from->bare, "nick", from->resource));
}

/* Some clients count their ids from 1 at each login, so the id alone could match another move. */
static void read_delivery_id(exchange *exchange, xmpp_stanza_t *stanza, const char *body) {
    const char *id = stanza_attribute(stanza, "id");
    if (!id[0])
        return;
    hm_buffer digests = HM_BUFFER(512);
    for (const char *const *part = TEXTS(stanza_attribute(stanza, "from"), id, body); *part; part++)
        crypto_add_digest(&digests, *part);
    endpoint_set_delivery_id(exchange, digests.text);
}

/* "hangbot: play" and "hangbot, play" address the bot. But "hangman: ___" starts a game. */
static const char *without_nick(const char *body, const char *nick) {
    size_t length = strlen(nick);
    if (strncasecmp(body, nick, length) != 0 || !body[length] || !strchr(":,", body[length]))
        return body;
    const char *rest = body + length + 1 + strspn(body + length + 1, " ");
    return strcasecmp(nick, "hangman") == 0 && *rest == '_' ? body : rest;
}

bool xmpp_gateway_read(exchange *exchange, xmpp_stanza_t *stanza, const xmpp_room *room) {
    const char *type = stanza_attribute(stanza, "type"), *sender = stanza_attribute(stanza, "from");
    bool is_public = strcmp(type, "groupchat") == 0;
    jid from;
    if (!jid_parse(&from, sender) ||
        (is_public ? !room || delay_of(stanza) : strcmp(type, "chat") != 0) ||
        (room && (!from.resource[0] || strcmp(from.resource, room->nick) == 0)) ||
        strncmp(stanza_attribute(stanza, "id"), OWN_ID, strlen(OWN_ID)) == 0 ||
        !read_player(exchange, stanza, &from, room) ||
        (is_public && !endpoint_set_room(exchange, &xmpp_gateway, TEXTS(from.bare))))
        return false;
    char *body = xmpp_message_get_body(stanza);
    if (!body)
        return false;
    chat_message *message = &exchange->job.message;
    const char *text = is_public ? without_nick(body, room->nick) : body;
    message->is_addressed = text != body;
    chat_set_text(message, text);
    read_delivery_id(exchange, stanza, body);
    xmpp_free(xmpp_stanza_get_context(stanza), body);
    /* The parser drops the namespace of xml:lang. */
    chat_set_languages(message, stanza_attribute(stanza, "lang"));
    hm_buffer_add(&exchange->reply_to.address, is_public ? from.bare : sender);
    return true;
}

/* ---- Its reply ----------------------------------------------------------------------------- */

/* XML cannot hold these characters at all, and a server ends the stream that sends one. */
static void add_xml_characters(hm_buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (length - i >= 3 &&
            (!memcmp(text + i, "\xEF\xBF\xBE", 3) || !memcmp(text + i, "\xEF\xBF\xBF", 3)))
            i += 2;
        else if ((unsigned char)text[i] >= ' ' || text[i] == '\n')
            hm_buffer_add_char(out, text[i]);
    }
}

/* Message Styling (XEP-0393) marks code as Markdown does. */
xmpp_stanza_t *xmpp_gateway_reply(const exchange *exchange, xmpp_ctx_t *context) {
    reply_style style = reply_markdown;
    style.escape = add_xml_characters;
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES), id = HM_BUFFER(32);
    reply_render(&exchange->job.reply, &style, &text);
    hm_buffer_printf(&id, OWN_ID "%" PRIx64, entropy_draw());
    xmpp_stanza_t *message =
        xmpp_message_new(context, exchange->job.message.room[0] ? "groupchat" : "chat",
                         exchange->reply_to.address.text, id.text);
    stanza_add_text(stanza_add(message, "body", NULL), text.text);
    return message;
}
