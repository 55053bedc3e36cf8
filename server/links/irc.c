/* IRC: it logs in, joins its channels, and answers at the pace that servers allow. */
#include "server/gateways/irc.h"
#include "core/array.h"
#include "core/hash.h"
#include "server/chat/quote.h"
#include "server/clock.h"
#include "server/environment.h"
#include "server/links/links.h"
#include "server/links/stream.h"
#include "server/log.h"

#include <ctype.h>
#include <math.h>
#include <nettle/base64.h>
#include <poll.h>
#include <string.h>

enum {
    /* RFC 1459, section 8.10: after a burst of five lines, one every two seconds. */
    LINE_SECONDS = 2,
    BURST_LINES = 5,
    QUIET_SECONDS = 90,  /* after which it pings the server */
    ANSWER_SECONDS = 60, /* for the server to answer that, or to welcome the bot */
    GOODBYE_SECONDS = 3,
    /* Replies are slow to send, so few may be owed, and one player cannot take them all. */
    OWED_MAX = 64,
    OWED_TO_ONE_MAX = 8,
    PLAYER_BUCKETS = 1024,
    PASSWORD_BYTES = 256, /* so that SASL's 400 bytes hold it, and a nick, in base64 */
    SASL_BYTES = 400,
    SHORT_NICK_BYTES = 9, /* which every server allows */
    QUOTE_SIZE = 160,
};

typedef struct {
    irc_url url;
    const char *wanted_nick;
    hm_buffer reply; /* the lines of the one that is being sent */
    size_t reply_sent;
    unsigned char owed[PLAYER_BUCKETS]; /* replies, by the hash of their player */
    bool is_skipping; /* the log has said so, and need not again until no reply is owed */
} irc_state;

typedef struct {
    chat_link *link;
    irc_state *state;
    stream stream;
    hm_buffer in, out;
    char nick[IRC_NICK_BYTES + 1];
    unsigned nick_tries;
    bool has_registered, is_logged_in, is_welcome, has_pinged;
    double heard_at;
    double busy_until; /* when the server will have forgotten the lines sent so far */
} connection;

/* ---- Settings ------------------------------------------------------------------------------ */

static const char *read_settings(chat_link *link) {
    irc_state *state = link->state;
    const char *password = link->credential;
    state->wanted_nick = environment_get("HANGBOT_IRC_NICK", "hangbot");
    state->reply = hm_buffer_growing(IRC_REPLY_BYTES);
    if (!irc_read_url(&state->url, environment_get("HANGBOT_IRC_URL", "")))
        return "HANGBOT_IRC_URL must be like ircs://HOST:PORT/CHANNEL,CHANNEL";
    if (!irc_is_nick(state->wanted_nick))
        return "HANGBOT_IRC_NICK must be one word of at most 32 bytes, such as hangbot";
    if (password && (strlen(password) > PASSWORD_BYTES || strpbrk(password, "\r\n")))
        return "HANGBOT_IRC_PASSWORD must be one line of at most 256 bytes";
    if (password && !url_may_carry_credential(&state->url.server))
        return "irc:// would send HANGBOT_IRC_PASSWORD unencrypted. Use ircs://";
    return NULL;
}

static void free_state(chat_link *link) {
    hm_buffer_free(&((irc_state *)link->state)->reply);
}

/* ---- Logging in ---------------------------------------------------------------------------- */

HM_PRINTF(2, 3) static void send_line(connection *irc, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&irc->out, format, arguments);
    va_end(arguments);
    hm_buffer_add(&irc->out, "\r\n");
    if (irc->is_welcome)
        irc->busy_until = fmax(irc->busy_until, clock_seconds()) + LINE_SECONDS;
}

/* The server's own words, fit for the log. */
static const char *quote(const connection *irc, char shown[QUOTE_SIZE], const char *words) {
    const char *password = irc->link->credential;
    quote_prose(shown, QUOTE_SIZE, password && strstr(words, password) ? "..." : words);
    return shown;
}

/* Where there is no SASL, a password is taken to be the server's own. */
static void register_nick(connection *irc, bool has_sasl) {
    if (irc->has_registered)
        return;
    irc->has_registered = true;
    if (irc->link->credential && !has_sasl)
        send_line(irc, "PASS :%s", irc->link->credential);
    send_line(irc, "NICK %s\r\nUSER hangbot 0 * :Hangbot, which plays hangman", irc->nick);
    send_line(irc, "CAP REQ :message-tags\r\nCAP REQ :server-time");
    send_line(irc, has_sasl ? "AUTHENTICATE PLAIN" : "CAP END");
}

/* The answer to the request for SASL; or an error, from a server that knows no CAP. */
static void on_capability(connection *irc, const irc_line *line) {
    register_nick(irc, strcmp(line->parameters[1], "ACK") == 0);
}

static void on_authenticate(connection *irc, const irc_line *line) {
    if (!irc->link->credential || irc->is_welcome || strcmp(line->last, "+") != 0)
        return;
    char plain[IRC_NICK_BYTES + PASSWORD_BYTES + 3] = "";
    char *password = stpcpy(plain + 1, irc->state->wanted_nick) + 1;
    size_t length = (size_t)(stpcpy(password, irc->link->credential) - plain);
    char encoded[SASL_BYTES] = "";
    base64_encode_raw(encoded, length, (const uint8_t *)plain);
    send_line(irc, "AUTHENTICATE %s", encoded);
}

static void on_logged_in(connection *irc, const irc_line *line) {
    (void)line;
    irc->is_logged_in = true;
    send_line(irc, "CAP END");
}

/* After a lost connection, the bot's own old one may still hold the nick. */
static void on_nick_taken(connection *irc, const irc_line *line) {
    (void)line;
    if (irc->is_welcome)
        return;
    const char *wanted = irc->state->wanted_nick;
    hm_buffer nick = hm_buffer_over(irc->nick, sizeof irc->nick);
    hm_buffer_printf(&nick, "%.*s%u", SHORT_NICK_BYTES - 1, wanted, ++irc->nick_tries);
    if (irc->nick_tries < 10)
        send_line(irc, "NICK %s", irc->nick);
    else
        link_fail(irc->link, LINK_BLOCKED, "the nick is taken. Choose another in HANGBOT_IRC_NICK");
}

static void on_welcome(connection *irc, const irc_line *line) {
    if (irc->is_welcome || !irc_is_nick(line->parameters[0]))
        return;
    irc->is_welcome = true;
    hm_copy(irc->nick, sizeof irc->nick, line->parameters[0]);
    hm_buffer how = HM_BUFFER(2 * IRC_SENT_BYTES);
    if (irc->state->url.channels[0]) {
        send_line(irc, "JOIN %s", irc->state->url.channels);
        hm_buffer_printf(&how, ", or \"%s: play\" in %s", irc->nick, irc->state->url.channels);
    }
    link_say_up(irc->link, "connected to %s as %s%s. Say \"/msg %s play\"%s",
                irc->state->url.address, irc->nick, irc->is_logged_in ? ", logged in by SASL" : "",
                irc->nick, how.text);
}

/* A server that marks bots names the mode for it, as in BOT=B. */
static void on_features(connection *irc, const irc_line *line) {
    for (const char *const *word = line->parameters; word < line->parameters + IRC_PARAMETERS_MAX;
         word++)
        if (strncmp(*word, "BOT=", 4) == 0 && isalpha((unsigned char)(*word)[4]))
            send_line(irc, "MODE %s +%c", irc->nick, (*word)[4]);
}

/* ---- What the server says ------------------------------------------------------------------ */

static void on_ping(connection *irc, const irc_line *line) {
    send_line(irc, "PONG :%.*s", IRC_SENT_BYTES, line->last);
}

static void ask_for_wanted_nick(connection *irc) {
    if (strcasecmp(irc->nick, irc->state->wanted_nick) != 0)
        send_line(irc, "NICK %s", irc->state->wanted_nick);
}

static void on_quit(connection *irc, const irc_line *line) {
    if (strcasecmp(line->nick, irc->state->wanted_nick) == 0)
        ask_for_wanted_nick(irc);
}

static void on_nick(connection *irc, const irc_line *line) {
    if (strcasecmp(line->nick, irc->nick) != 0 || !irc_is_nick(line->last))
        return;
    hm_copy(irc->nick, sizeof irc->nick, line->last);
    log_write(LOG_INFO, "irc: its nick is now %s", irc->nick);
}

static void on_channel_refusal(connection *irc, const irc_line *line) {
    char words[QUOTE_SIZE];
    if (irc_is_channel(line->parameters[1]))
        log_write(LOG_WARNING, "irc: cannot play in %s: %s. Ask its operators to let the bot in",
                  line->parameters[1], quote(irc, words, line->last));
}

static void on_kick(connection *irc, const irc_line *line) {
    if (strcasecmp(line->parameters[1], irc->nick) == 0 && irc_is_channel(line->parameters[0]))
        log_write(LOG_WARNING, "irc: kicked from %s. It stays out until it next connects",
                  line->parameters[0]);
}

static void on_error(connection *irc, const irc_line *line) {
    char words[QUOTE_SIZE];
    bool is_refusal = !irc->is_welcome && strcasestr(line->last, "password");
    link_fail(irc->link, is_refusal ? LINK_BLOCKED : LINK_LOST,
              "the server closed the connection: %s. %s", quote(irc, words, line->last),
              is_refusal ? "Check HANGBOT_IRC_PASSWORD" : "Trying again");
}

static unsigned char *owed_to_sender(irc_state *state, const exchange *exchange) {
    return &state->owed[hm_hash(exchange->job.message.player) % PLAYER_BUCKETS];
}

static void on_message(connection *irc, const irc_line *line) {
    irc_state *state = irc->state;
    bool is_open = irc->is_welcome && !irc->link->is_stopping;
    exchange *exchange = is_open ? link_new_exchange(irc->link, &irc_gateway) : NULL;
    if (!exchange)
        return;
    if (irc_read_message(exchange, line, state->url.server.host, irc->nick)) {
        size_t owed = irc->link->submitted_count;
        if (owed < OWED_MAX && *owed_to_sender(state, exchange) < OWED_TO_ONE_MAX) {
            state->is_skipping &= owed > 0;
            ++*owed_to_sender(state, exchange);
            link_submit(irc->link, exchange);
            return;
        }
        if (!state->is_skipping)
            log_write(LOG_WARNING, "irc: skipping messages that come faster than it may reply");
        state->is_skipping = true;
    }
    link_free_exchange(exchange);
}

/* By command or numeric reply. Each row has a handler, or else a fault that ends the connection. */
static const struct {
    const char *commands;
    void (*handle)(connection *irc, const irc_line *line);
    link_fault fault;
    const char *cause;
} handlers[] = {
    {"PRIVMSG", .handle = on_message},
    {"PING", .handle = on_ping},
    {"CAP 421 451", .handle = on_capability},
    {"AUTHENTICATE", .handle = on_authenticate},
    {"903", .handle = on_logged_in},
    {"433 436 437", .handle = on_nick_taken},
    {"001", .handle = on_welcome},
    {"005", .handle = on_features},
    {"QUIT", .handle = on_quit},
    {"NICK", .handle = on_nick},
    {"403 404 405 471 473 474 475 476 477 489", .handle = on_channel_refusal},
    {"KICK", .handle = on_kick},
    {"ERROR", .handle = on_error},
    {"432", NULL, LINK_REFUSED, "the server does not allow that nick. Change HANGBOT_IRC_NICK"},
    /* A login also fails while the network's services are down, so it is worth a later try. */
    {"464 902 904 905 906", NULL, LINK_BLOCKED,
     "the server refused the login. Check HANGBOT_IRC_NICK and HANGBOT_IRC_PASSWORD"},
    {"465", NULL, LINK_BLOCKED, "the server has banned the bot. Ask its operators why"},
};

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    const char *at = length > 0 ? strstr(words, word) : NULL;
    return at && (at == words || at[-1] == ' ') && (!at[length] || at[length] == ' ');
}

static void handle_line(connection *irc) {
    if (irc->in.overflowed || strlen(irc->in.text) != irc->in.length)
        return;
    irc_line line = irc_parse(irc->in.text);
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        if (!has_word(handlers[i].commands, line.command))
            continue;
        if (handlers[i].handle)
            handlers[i].handle(irc, &line);
        else
            link_fail(irc->link, handlers[i].fault, "%s", handlers[i].cause);
    }
}

/* ---- The connection ------------------------------------------------------------------------ */

/* Returns whether any bytes had come. */
static bool receive(connection *irc) {
    char bytes[4096];
    long count = stream_receive(&irc->stream, bytes, sizeof bytes);
    if (count == STREAM_CLOSED)
        link_fail(irc->link, LINK_LOST,
                  irc->is_welcome || irc->state->url.server.is_https
                      ? "the connection was lost. Trying again"
                      : "the server hung up. If that port is for TLS, use ircs://");
    for (long i = 0; i < count && !irc->link->is_over; i++) {
        if (bytes[i] == '\r' || bytes[i] == '\n') {
            handle_line(irc);
            hm_buffer_clear(&irc->in);
        } else {
            hm_buffer_add_char(&irc->in, bytes[i]);
        }
    }
    if (count > 0 && irc->is_welcome) {
        irc->heard_at = clock_seconds();
        irc->has_pinged = false;
    }
    return count > 0;
}

static void flush(connection *irc) {
    hm_buffer *out = &irc->out;
    long count = out->length > 0 ? stream_send(&irc->stream, out->text, out->length) : 0;
    if (count == STREAM_CLOSED || out->overflowed) {
        link_fail(irc->link, LINK_LOST, "the connection was lost. Trying again");
        return;
    }
    out->length -= (size_t)count;
    memmove(out->text, out->text + count, out->length + 1);
}

/* Whether there is a line to send. Replies wait in the link's queue, so they outlive an outage. */
static bool find_reply(connection *irc) {
    irc_state *state = irc->state;
    for (exchange *exchange = NULL;
         state->reply_sent == state->reply.length && (exchange = link_take_answered(irc->link));) {
        const job *job = &exchange->job;
        hm_buffer_clear(&state->reply);
        state->reply_sent = 0;
        if (!job->rows.is_repeat && clock_seconds() < job->queued_at + LIMIT_LINK_BACKLOG_SECONDS)
            irc_render(exchange, &state->reply);
        --*owed_to_sender(state, exchange);
        link_free_exchange(exchange);
    }
    return state->reply_sent < state->reply.length;
}

/* Returns when the next line may go, which is never if there is none. */
static double send_replies(connection *irc) {
    irc_state *state = irc->state;
    while (irc->is_welcome && !irc->link->is_over && find_reply(irc)) {
        double due = irc->busy_until - (BURST_LINES - 1) * LINE_SECONDS;
        if (clock_seconds() < due)
            return due;
        const char *line = state->reply.text + state->reply_sent;
        size_t length = strcspn(line, "\r");
        send_line(irc, "%.*s", (int)length, line);
        state->reply_sent += length + strlen("\r\n");
    }
    return HUGE_VAL;
}

/* Finds out whether a silent server is still there. Returns when to look again. */
static double check_silence(connection *irc) {
    bool awaits_answer = irc->has_pinged || !irc->is_welcome;
    double due = irc->heard_at + (awaits_answer ? ANSWER_SECONDS : QUIET_SECONDS);
    if (clock_seconds() < due)
        return due;
    if (awaits_answer)
        link_fail(irc->link, LINK_LOST, "the server does not answer. Trying again");
    send_line(irc, "PING :hangbot");
    ask_for_wanted_nick(irc);
    irc->has_pinged = true;
    irc->heard_at = clock_seconds();
    return irc->heard_at;
}

/* Reads and writes what it can. If nothing had come, it waits until `until` at the latest. */
static void read_and_write(connection *irc, double until) {
    flush(irc);
    if (!receive(irc) && !irc->link->is_over)
        link_wait(irc->link, irc->stream.fd, irc->out.length > 0 ? POLLIN | POLLOUT : POLLIN,
                  until - clock_seconds());
}

static void say_goodbye(connection *irc) {
    double end = clock_seconds() + GOODBYE_SECONDS;
    while (irc->is_welcome && !irc->link->is_over && clock_seconds() < end) {
        double due = send_replies(irc);
        if (isinf(due) && irc->link->submitted_count == 0)
            break;
        read_and_write(irc, fmin(due, end));
    }
    send_line(irc, "QUIT :Goodbye");
    /* To close first could reset the connection before the server has read that. */
    for (end = clock_seconds() + 1; !irc->link->is_over && clock_seconds() < end;)
        read_and_write(irc, end);
}

static void connect_to_server(chat_link *link) {
    irc_state *state = link->state;
    connection irc = {link, state, .in = HM_BUFFER(IRC_RECEIVED_BYTES + 1),
                      .out = HM_BUFFER(4 * IRC_RECEIVED_BYTES)};
    if (!stream_open(&irc.stream, link, state->url.address, state->url.server.is_https))
        return;
    irc.heard_at = clock_seconds();
    hm_copy(irc.nick, sizeof irc.nick, state->wanted_nick);
    if (link->credential)
        send_line(&irc, "CAP REQ :sasl");
    else
        register_nick(&irc, false);
    while (link_should_serve(link))
        read_and_write(&irc, fmin(send_replies(&irc), check_silence(&irc)));
    say_goodbye(&irc);
    stream_close(&irc.stream);
}

const link_kind irc_link = {.name = "irc",
                            .switch_name = "HANGBOT_IRC_URL",
                            .credential_name = "HANGBOT_IRC_PASSWORD",
                            .state_size = sizeof(irc_state),
                            .read_settings = read_settings,
                            .connect = connect_to_server,
                            .free_state = free_state};
