/* IRC's formats: a line from the server, the message in it, and the lines of a reply. */
#ifndef SERVER_GATEWAYS_IRC_H
#define SERVER_GATEWAYS_IRC_H

#include "server/request/endpoint.h"
#include "server/request/url.h"

enum {
    IRC_PARAMETERS_MAX = 15,
    IRC_NICK_BYTES = 32,
    IRC_CHANNEL_BYTES = 63,
    IRC_RECEIVED_BYTES = 8191 + 512, /* the tags, and the rest of a line */
    /* A line holds 512 bytes, but the server puts ":nick!user@host " before one that it relays. */
    IRC_SENT_BYTES = 400,
    IRC_REPLY_BYTES = 8 * LIMIT_REPLY_BYTES, /* of all the lines of one */
};

/* "@tags :nick!user@host COMMAND parameter :the last one". Whatever is missing is "". */
typedef struct {
    const char *id, *time; /* from the tags. The time is old if a bouncer is playing it back */
    bool is_from_bot;
    const char *nick; /* "" if it is from the server itself */
    const char *command;
    const char *parameters[IRC_PARAMETERS_MAX];
    const char *last; /* of the parameters */
} irc_line;

typedef struct {
    url_parts server;              /* its `is_https` says whether there is TLS */
    char address[URL_SIZE];        /* HOST:PORT */
    char channels[IRC_SENT_BYTES]; /* as JOIN takes them; or "" */
} irc_url;

extern const endpoint irc_gateway;

/* Returns false unless the text is like ircs://HOST:PORT/CHANNEL,CHANNEL, or irc://. */
bool irc_read_url(irc_url *url, const char *text);

/* Splits the text, which has no line break, in place. */
irc_line irc_parse(char *text);

/* Whether the text can stand in a command as a nick, or as a channel. */
bool irc_is_nick(const char *text);
bool irc_is_channel(const char *text);

/* Decodes a line into the job's message. Returns false unless a person sent it to `own_nick`. */
bool irc_read_message(exchange *exchange, const irc_line *line, const char *network,
                      const char *own_nick);
/* Adds the job's reply as PRIVMSG lines of at most IRC_SENT_BYTES, each with its CRLF. */
void irc_render(const exchange *exchange, hm_buffer *out);

#endif
