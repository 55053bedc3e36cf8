#include "server/gateways/irc.h"
#include "server/chat/text.h"
#include "server/chat/view/render.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#define SEPARATOR " | "
#define ZERO_WIDTH_SPACE "\u200b"

static const chat_medium irc = {.is_brief = true};

const endpoint irc_gateway = {.name = "irc", .medium = &irc};

/* ---- Lines --------------------------------------------------------------------------------- */

static char *take_word(char **rest) {
    char *word = *rest;
    char *end = word + strcspn(word, " ");
    *rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

static void read_tags(irc_line *line, char *tags) {
    for (char *value = NULL; (value = strsep(&tags, ";"));) {
        const char *name = strsep(&value, "=");
        if (strcmp(name, "bot") == 0 || strcmp(name, "draft/bot") == 0)
            line->is_from_bot = true;
        else if (value && strcmp(name, "msgid") == 0)
            line->id = value;
        else if (value && strcmp(name, "time") == 0)
            line->time = value;
    }
}

irc_line irc_parse(char *text) {
    irc_line line = {.id = "", .time = "", .nick = "", .last = ""};
    if (*text == '@')
        read_tags(&line, take_word(&text) + 1);
    if (*text == ':') {
        char *source = take_word(&text) + 1;
        const char *name = strsep(&source, "!@");
        line.nick = irc_is_nick(name) ? name : "";
    }
    line.command = take_word(&text);
    for (size_t i = 0; i < IRC_PARAMETERS_MAX; i++) {
        if (!*text) {
            line.parameters[i] = "";
        } else if (*text == ':') {
            line.last = line.parameters[i] = text + 1;
            text += strlen(text);
        } else {
            line.last = line.parameters[i] = take_word(&text);
        }
    }
    return line;
}

static bool is_name(const char *text, size_t most, const char *forbidden) {
    size_t length = 0;
    while (text[length] && !iscntrl((unsigned char)text[length]))
        length++;
    return length > 0 && length <= most && !text[length] && !strpbrk(text, forbidden) &&
           hm_is_utf8(text, length);
}

bool irc_is_nick(const char *text) {
    return is_name(text, IRC_NICK_BYTES, " ,.:*?!@#&$%+");
}

bool irc_is_channel(const char *text) {
    return (text[0] == '#' || text[0] == '&') && is_name(text, IRC_CHANNEL_BYTES, " ,");
}

/* ---- Messages ------------------------------------------------------------------------------ */

static size_t span_at_most(const char *text, const char *characters, size_t most) {
    size_t length = strspn(text, characters);
    return length < most ? length : most;
}

/* The length of "04" or "04,12", which follows a colour's code and must not be read as a place. */
static size_t colours_length(const char *text, const char *digits, size_t most) {
    size_t front = span_at_most(text, digits, most);
    size_t back = front && text[front] == ',' ? span_at_most(text + front + 1, digits, most) : 0;
    return back ? front + 1 + back : front;
}

static void add_unformatted(hm_buffer *out, const char *text) {
    for (; *text; text++) {
        if (*text == '\x03')
            text += colours_length(text + 1, TEXT_DIGITS, 2);
        else if (*text == '\x04')
            text += colours_length(text + 1, TEXT_DIGITS "abcdefABCDEF", 6);
        else if (*text == '\t' || !iscntrl((unsigned char)*text))
            hm_buffer_add_char(out, *text);
    }
}

/* What follows "hangbot:", "hangbot," or "@hangbot"; or NULL, as for "hangbot is slow". */
static const char *after_address(const char *text, const char *nick) {
    text += strspn(text, " ");
    bool has_at = *text == '@';
    if (strncasecmp(text + has_at, nick, strlen(nick)) != 0)
        return NULL;
    const char *rest = text + has_at + strlen(nick);
    bool has_mark = *rest == ':' || *rest == ',' || (has_at && *rest == ' ');
    return has_mark ? rest + 1 + strspn(rest + 1, " ") : NULL;
}

static const char *in_lower_case(hm_buffer *out, const char *name) {
    for (; *name; name++)
        hm_buffer_add_char(out, (char)tolower((unsigned char)*name));
    return out->text;
}

bool irc_read_message(exchange *exchange, const irc_line *line, const char *network,
                      const char *own_nick) {
    const char *target = line->parameters[0];
    const char *sent = line->parameters[1];
    bool is_private = strcasecmp(target, own_nick) == 0;
    bool is_ctcp = sent[0] == '\x01';
    if (strcmp(line->command, "PRIVMSG") != 0 || !(is_private || irc_is_channel(target)) ||
        !line->nick[0] || strcasecmp(line->nick, own_nick) == 0 || line->is_from_bot || is_ctcp ||
        !hm_is_utf8(sent, strlen(sent)) || endpoint_is_backlog(line->time))
        return false;
    hm_buffer plain = HM_BUFFER(IRC_RECEIVED_BYTES);
    add_unformatted(&plain, sent);
    const char *addressed = after_address(plain.text, own_nick);
    if (!addressed && !is_private)
        return false;

    chat_message *message = &exchange->job.message;
    message->is_addressed = !is_private;
    chat_set_text(message, addressed ? addressed : plain.text);
    chat_set_name(message, line->nick, "");
    if (hm_is_utf8(line->id, strlen(line->id)))
        endpoint_set_delivery_id(exchange, line->id);
    hm_copy(exchange->reply_to.chat, sizeof exchange->reply_to.chat,
            is_private ? line->nick : target);
    hm_buffer command =
        hm_buffer_over(exchange->reply_to.command, sizeof exchange->reply_to.command);
    if (!is_private)
        hm_buffer_printf(&command, "%s: ", own_nick);
    hm_buffer nick = HM_BUFFER(IRC_NICK_BYTES + 1);
    hm_buffer channel = HM_BUFFER(IRC_CHANNEL_BYTES + 1);
    return endpoint_set_player(exchange, &irc_gateway,
                               TEXTS(network, in_lower_case(&nick, line->nick))) &&
           (is_private || endpoint_set_room(exchange, &irc_gateway,
                                            TEXTS(network, in_lower_case(&channel, target))));
}

/* ---- Replies ------------------------------------------------------------------------------- */

/*
 * Control characters would be commands, CTCP or colours. A client alerts whoever is named in a
 * channel, so there a name gets a zero-width space after its first letter.
 */
static void add_inert(hm_buffer *out, const char *text) {
    const char *gap = NULL;
    for (; *text; text++) {
        if (text == gap && !iscntrl((unsigned char)*text))
            hm_buffer_add(out, ZERO_WIDTH_SPACE);
        if (*text == REPLY_VERBATIM[0] && text[1])
            gap = text + 1 + utf8proc_utf8class[(unsigned char)text[1]];
        else if (*text == '\n' || !iscntrl((unsigned char)*text))
            hm_buffer_add_char(out, *text);
    }
}

/* How much of a line too long for `room` to send: whole words, or failing that whole characters. */
static size_t fitting_length(const char *text, size_t room) {
    const char *space = memrchr(text + 1, ' ', room);
    while (!space && room > 1 && (text[room] & 0xc0) == 0x80)
        room--;
    return space ? (size_t)(space - text) : room;
}

/* Each line costs the bot time, so the reply's lines share one for as long as they fit. */
static void add_lines(hm_buffer *out, const char *start, const char *text) {
    while (*(text += strspn(text, "\n "))) {
        hm_buffer_add(out, start);
        size_t room = IRC_SENT_BYTES - strlen("\r\n") - strlen(start);
        size_t length = strcspn(text, "\n");
        length = length <= room ? length : fitting_length(text, room);
        for (;;) {
            hm_buffer_add_bytes(out, text, length);
            text += length;
            room -= length;
            if (*text != '\n' || (length = strcspn(++text, "\n")) + strlen(SEPARATOR) > room)
                break;
            hm_buffer_add(out, SEPARATOR);
            room -= strlen(SEPARATOR);
        }
        hm_buffer_add(out, "\r\n");
    }
}

void irc_render(const exchange *exchange, hm_buffer *out) {
    const chat_message *message = &exchange->job.message;
    reply_style style = reply_plain;
    style.omitted[0] = REPLY_PICTURE;
    style.command = exchange->reply_to.command;
    hm_buffer start = HM_BUFFER(IRC_SENT_BYTES);
    hm_buffer_printf(&start, "PRIVMSG %s :", exchange->reply_to.chat);
    if (message->room[0]) {
        style.verbatim.open = REPLY_VERBATIM;
        /* No line may start as a command to another bot does, with "!op" or "nick:". */
        hm_buffer_printf(&start, "[%s] ", message->name[0] ? message->name : "*");
    }
    hm_buffer text = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    hm_buffer inert = HM_BUFFER(2 * LIMIT_REPLY_BYTES);
    reply_render(&exchange->job.reply, &style, &text);
    add_inert(&inert, text.text);
    add_lines(out, start.text, inert.text);
}
