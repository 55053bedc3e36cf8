/*
 * XMPP, through libstrophe.
 *
 * The library acknowledges a stanza (XEP-0198) on the run after the one that read it. So it is not
 * run while the writer holds a message: nothing is acknowledged before its commit, and the queue
 * holds one read's worth of messages at most.
 */
#include "core/hash.h"
#include "server/clock.h"
#include "server/environment.h"
#include "server/links/link.h"
#include "server/links/xmpp_rooms.h"

#include <fcntl.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    ANSWER_SECONDS = 30, /* for a login or a ping */
    PING_SECONDS = 60,
    GOODBYE_SECONDS = 2,
    READS_PER_TLS_RECORD = 5, /* 16 KB, 4 KB at a time, and a run to send what they gave rise to */
    SENDER_SLOTS = 4096,
    MISUNDERSTOOD_MAX = 5,
};

typedef struct {
    uint64_t hash;
    unsigned misunderstood_count; /* of messages in a row */
    bool has_backlog;
} sender;

typedef struct {
    chat_link *link;
    xmpp_ctx_t *context;
    xmpp_conn_t *connection;
    atomic_int socket; /* a copy of the library's, which may close its own at any time; or -1 */
    atomic_bool is_logging_in;
    bool is_password_refused, lacks_tls;
    uint64_t stanza_start; /* how much had been read when the last stanza ended */
    double heard_at;
    sender senders[SENDER_SLOTS]; /* by hash; one whose hash collides starts afresh */
    rooms rooms;
} session;

typedef struct {
    jid account;
    char host[256]; /* or empty, to find the server by DNS */
    unsigned short port;
    const char *rooms;
} settings;

/* Two of the library's callbacks are given no context. */
static _Thread_local session *current;

/* ---- Settings ------------------------------------------------------------------------------ */

static bool read_server(settings *settings, const char *server) {
    const char *colon = strrchr(server, ':');
    char *end = NULL;
    long port = colon ? strtol(colon + 1, &end, 10) : 0;
    if (port < 1 || port > UINT16_MAX || *end || colon == server)
        return false;
    size_t bracket = server[0] == '[' && colon[-1] == ']';
    hm_buffer host = hm_buffer_over(settings->host, sizeof settings->host);
    hm_buffer_add_bytes(&host, server + bracket, (size_t)(colon - server) - 2 * bracket);
    settings->port = (unsigned short)port;
    return !host.overflowed;
}

static const char *read_settings(chat_link *link) {
    settings *settings = link->state;
    const char *server = environment_get("HANGBOT_XMPP_SERVER", NULL);
    settings->rooms = environment_get("HANGBOT_XMPP_ROOMS", "");
    if (!jid_parse(&settings->account, environment_get("HANGBOT_XMPP_JID", "")))
        return "HANGBOT_XMPP_JID must be an account, such as hangbot@example.org";
    if (!link->credential)
        return "HANGBOT_XMPP_JID needs HANGBOT_XMPP_PASSWORD";
    if (server && !read_server(settings, server))
        return "HANGBOT_XMPP_SERVER must be HOST:PORT, such as xmpp.example.org:5222";
    if (!rooms_add_list(&(rooms){0}, settings->rooms))
        return "HANGBOT_XMPP_ROOMS must be up to 100 rooms, parted by commas, such as "
               "games@rooms.example.org";
    return NULL;
}

/* ---- Stanzas ------------------------------------------------------------------------------- */

/* libstrophe has no limit on a stanza's size, so the kernel's count of bytes is used to set one. */
static uint64_t count_bytes_read(const session *session) {
    struct tcp_info info = {0};
    int unread = 0;
    (void)getsockopt(session->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    (void)ioctl(session->socket, FIONREAD, &unread);
    return (uint64_t)info.tcpi_bytes_received - (uint64_t)unread;
}

static void ask_server(session *session, const char *id, const char *element, const char *ns) {
    xmpp_stanza_t *iq = xmpp_iq_new(session->context, "get", id);
    stanza_add(iq, element, TEXTS("xmlns", ns));
    stanza_send(session->connection, iq);
}

static void read_iq(session *session, xmpp_stanza_t *iq) {
    const settings *settings = session->link->state;
    const char *type = stanza_attribute(iq, "type"), *from = stanza_attribute(iq, "from");
    bool is_own = !from[0] || strcasecmp(from, settings->account.bare) == 0;
    if (strcmp(type, "get") == 0 || strcmp(type, "set") == 0) {
        bool is_known = is_own || stanza_child(iq, "ping", "urn:xmpp:ping");
        xmpp_stanza_t *answer = xmpp_iq_new(session->context, is_known ? "result" : "error",
                                            stanza_attribute(iq, "id"));
        if (answer && from[0])
            xmpp_stanza_set_to(answer, from);
        if (!is_known)
            stanza_add(stanza_add(answer, "error", TEXTS("type", "cancel")), "service-unavailable",
                       TEXTS("xmlns", XMPP_NS_STANZAS_IETF));
        stanza_send(session->connection, answer);
    } else if (is_own && session->is_logging_in && !strcmp(stanza_attribute(iq, "id"), "roster")) {
        session->is_logging_in = false;
        rooms_read_roster(&session->rooms, stanza_child(iq, "query", XMPP_NS_ROSTER));
        stanza_send(session->connection, xmpp_presence_new(session->context));
        rooms_join(&session->rooms);
        link_say_up(session->link, "connected as %s. To play, write to xmpp:%s",
                    settings->account.bare, settings->account.bare);
    }
}

static void accept_contact(session *session, xmpp_stanza_t *request) {
    xmpp_stanza_t *answer = xmpp_stanza_reply(request);
    if (answer)
        xmpp_stanza_set_type(answer, "subscribed");
    stanza_send(session->connection, answer);
}

static sender *sender_of(session *session, const job *job) {
    uint64_t hash = hm_hash(job->message.player);
    sender *slot = &session->senders[hash % SENDER_SLOTS];
    if (slot->hash != hash)
        *slot = (sender){.hash = hash};
    return slot;
}

/* Of a sender's backlog only the first message is played, as it alone answers what the bot said. */
static bool continues_backlog(sender *sender, xmpp_stanza_t *stanza) {
    bool had_backlog = sender->has_backlog;
    sender->has_backlog = xmpp_gateway_is_backlog(stanza);
    return had_backlog && sender->has_backlog;
}

static void read_message(session *session, xmpp_stanza_t *stanza) {
    const xmpp_room *room = rooms_find(&session->rooms, stanza_attribute(stanza, "from"));
    exchange *exchange = link_new_exchange(session->link, &xmpp_gateway);
    if (exchange && xmpp_gateway_read(exchange, stanza, room) &&
        !continues_backlog(sender_of(session, &exchange->job), stanza))
        link_submit(session->link, exchange);
    else if (exchange)
        link_free_exchange(exchange);
}

static int on_stanza(xmpp_conn_t *connection, xmpp_stanza_t *stanza, void *context) {
    (void)connection;
    session *session = context;
    const char *name = xmpp_stanza_get_name(stanza);
    session->stanza_start = count_bytes_read(session);
    session->heard_at = clock_seconds();
    if (strcmp(name, "iq") == 0)
        read_iq(session, stanza);
    else if (strcmp(stanza_attribute(stanza, "type"), "subscribe") == 0)
        accept_contact(session, stanza);
    else if (!rooms_read(&session->rooms, stanza) && strcmp(name, "message") == 0 &&
             !session->link->is_stopping)
        read_message(session, stanza);
    return true;
}

/* So that a talk with another bot comes to an end, a sender who is never understood is ignored. */
static bool deserves_reply(session *session, const job *job) {
    if (endpoint_keeps_silent(job))
        return false;
    sender *sender = sender_of(session, job);
    sender->misunderstood_count = job->reply.is_chatter ? sender->misunderstood_count + 1 : 0;
    return sender->misunderstood_count <= MISUNDERSTOOD_MAX;
}

static void send_replies(session *session) {
    while (session->link->submitted_count > 0) {
        exchange *exchange = link_take_answered(session->link);
        if (!exchange) {
            link_wait(session->link, -1, 0, PING_SECONDS);
            continue;
        }
        if (deserves_reply(session, &exchange->job))
            stanza_send(session->connection, xmpp_gateway_reply(exchange, session->context));
        link_free_exchange(exchange);
    }
}

/* ---- The connection ------------------------------------------------------------------------ */

/* The library uses select, which cannot watch a socket with a high number. */
static int on_socket(xmpp_conn_t *connection, void *socket) {
    (void)connection;
    int fd = *(int *)socket;
    (void)setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    current->socket =
        current->socket < 0 ? fcntl(fd, F_DUPFD_CLOEXEC, 0) : dup3(fd, current->socket, O_CLOEXEC);
    return fd < FD_SETSIZE && current->socket >= 0 ? 0 : -1;
}

static int on_bad_certificate(const xmpp_tlscert_t *certificate, const char *const cause) {
    (void)certificate;
    link_fail(current->link, LINK_BLOCKED,
              "the server's certificate was refused (%s): it must be valid for the domain in "
              "HANGBOT_XMPP_JID, and a private authority must be named in HANGBOT_CA_FILE",
              cause);
    return false;
}

/* Only the library's log tells of some faults. It holds credentials, so none of it is kept. */
static void on_log(void *context, xmpp_log_level_t level, const char *area, const char *text) {
    session *session = context;
    (void)area;
    if (strncmp(text, "parse error", strlen("parse error")) == 0)
        link_fail(session->link, LINK_LOST,
                  "the server sent what is not XML: check HANGBOT_XMPP_SERVER");
    if (!session->is_logging_in)
        return;
    if (strncmp(text, "RECV: <failure", strlen("RECV: <failure")) == 0)
        session->is_password_refused = strstr(text, "<not-authorized") != NULL;
    if (level == XMPP_LEVEL_ERROR && strstr(text, "TLS is not supported"))
        session->lacks_tls = true;
}

static void on_event(xmpp_conn_t *connection, xmpp_conn_event_t event, int error,
                     xmpp_stream_error_t *stream_error, void *context) {
    (void)error;
    session *session = context;
    if (event == XMPP_CONN_CONNECT) {
        session->is_password_refused = false;
        xmpp_handler_add(connection, on_stanza, NULL, NULL, NULL, session);
        ask_server(session, "roster", "query", XMPP_NS_ROSTER);
    } else if (session->is_password_refused) {
        link_fail(session->link, LINK_REFUSED,
                  "the server refused the login: check HANGBOT_XMPP_JID and HANGBOT_XMPP_PASSWORD");
    } else if (session->lacks_tls) {
        link_fail(session->link, LINK_BLOCKED,
                  "the server offers no TLS, so the password was not sent: give it a certificate");
    } else if (stream_error && stream_error->type == XMPP_SE_CONFLICT) {
        link_fail(
            session->link, LINK_BLOCKED,
            "another Hangbot has logged in to this account: set HANGBOT_XMPP_JID on only one");
    } else if (session->is_logging_in) {
        link_fail(session->link, LINK_LOST,
                  "cannot log in (%.40s): check HANGBOT_XMPP_JID and HANGBOT_XMPP_SERVER",
                  stream_error ? stanza_condition(stream_error->stanza) : "no answer");
    } else {
        link_fail(session->link, LINK_LOST, "lost the connection (%.40s), and will reconnect",
                  stanza_condition(stream_error ? stream_error->stanza : NULL));
    }
}

/* The library waits for a TLS handshake without limit, so another thread must cut a login short. */
static void *watch_login(void *context) {
    session *session = context;
    for (double end = clock_seconds() + ANSWER_SECONDS; session->is_logging_in; poll(NULL, 0, 50))
        if (session->link->is_stopping || clock_seconds() > end)
            (void)shutdown(session->socket, SHUT_RDWR);
    return NULL;
}

/* Runs the library until it has read all that has come: poll cannot see what TLS has buffered. */
static void run(session *session) {
    for (int quiet_runs = 0; quiet_runs < READS_PER_TLS_RECORD && !session->link->is_over;
         quiet_runs++) {
        uint64_t before = count_bytes_read(session);
        xmpp_run_once(session->context, 0);
        send_replies(session);
        uint64_t after = count_bytes_read(session);
        if (after > session->stanza_start + LIMIT_LINK_BODY_BYTES)
            link_fail(session->link, LINK_LOST, "the server sent too large a stanza");
        if (xmpp_conn_send_queue_len(session->connection) > 4 * LIMIT_LINK_MESSAGES)
            link_fail(session->link, LINK_LOST, "the server is not taking the bot's replies");
        if (after != before && !session->link->is_stopping)
            quiet_runs = -1;
    }
}

static void wait_for_server(session *session, double seconds) {
    bool would_write = xmpp_conn_is_connecting(session->connection) ||
                       xmpp_conn_send_queue_len(session->connection) > 0;
    link_wait(session->link, session->socket, would_write ? POLLIN | POLLOUT : POLLIN, seconds);
}

static void serve(session *session) {
    double pinged_at = session->heard_at = clock_seconds();
    for (run(session); link_should_serve(session->link); run(session)) {
        if (clock_seconds() > session->heard_at + PING_SECONDS + ANSWER_SECONDS) {
            link_fail(session->link, LINK_LOST, "the server has stopped answering");
        } else if (clock_seconds() > pinged_at + PING_SECONDS) {
            pinged_at = clock_seconds();
            ask_server(session, "ping", "ping", "urn:xmpp:ping");
            rooms_join(&session->rooms);
        } else {
            wait_for_server(session, session->is_logging_in ? 0.1 : ANSWER_SECONDS / 3.0);
        }
    }
    if (session->link->is_over || session->is_logging_in)
        return;
    xmpp_disconnect(session->connection);
    double end = clock_seconds() + GOODBYE_SECONDS;
    for (run(session); !session->link->is_over && clock_seconds() < end; run(session))
        wait_for_server(session, end - clock_seconds());
}

/* The resource is always the same, so that a new login ends the session that a crash has left. */
static void log_in_and_serve(session *session) {
    const chat_link *link = session->link;
    const settings *settings = link->state;
    const jid *account = &settings->account;
    hm_buffer address = HM_BUFFER(2 * JID_SIZE);
    hm_buffer nick = hm_buffer_over(session->rooms.nick, sizeof session->rooms.nick);
    hm_buffer_printf(&address, "%s/%s", account->bare,
                     account->resource[0] ? account->resource : "hangbot");
    hm_buffer_add_bytes(&nick, account->bare, strcspn(account->bare, "@"));
    rooms_add_list(&session->rooms, settings->rooms);

    xmpp_conn_t *connection = session->rooms.connection = session->connection;
    xmpp_conn_set_flags(connection, XMPP_CONN_FLAG_MANDATORY_TLS);
    xmpp_conn_set_jid(connection, address.text);
    xmpp_conn_set_pass(connection, link->credential);
    xmpp_conn_set_certfail_handler(connection, on_bad_certificate);
    xmpp_conn_set_sockopt_callback(connection, on_socket);
    if (link->ca_file)
        xmpp_conn_set_cafile(connection, link->ca_file);
    if (xmpp_connect_client(connection, settings->host[0] ? settings->host : NULL, settings->port,
                            on_event, session) == XMPP_EOK)
        serve(session);
    else
        on_event(connection, XMPP_CONN_FAIL, 0, NULL, session);
}

static void connect_to_server(chat_link *link) {
    session session = {.link = link, .socket = -1, .is_logging_in = true};
    const xmpp_log_t log = {on_log, current = &session};
    xmpp_initialize();
    session.context = xmpp_ctx_new(NULL, &log);
    session.connection = session.context ? xmpp_conn_new(session.context) : NULL;
    pthread_t watcher;
    if (session.connection && pthread_create(&watcher, NULL, watch_login, &session) == 0) {
        log_in_and_serve(&session);
        session.is_logging_in = false;
        pthread_join(watcher, NULL);
    } else {
        link_fail(link, LINK_LOST, "%s", hm_status_text(HM_NO_MEMORY));
    }
    link->is_over = true; /* so that the disconnection below is not taken for a fault */
    if (session.connection)
        xmpp_conn_release(session.connection);
    if (session.context)
        xmpp_ctx_free(session.context);
    if (session.socket >= 0)
        close(session.socket);
    current = NULL;
}

const link_kind xmpp_link = {.name = "xmpp",
                             .switch_name = "HANGBOT_XMPP_JID",
                             .credential_name = "HANGBOT_XMPP_PASSWORD",
                             .state_size = sizeof(settings),
                             .read_settings = read_settings,
                             .connect = connect_to_server};
