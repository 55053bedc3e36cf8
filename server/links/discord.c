/*
 * Discord's Gateway. Interactions arrive on a WebSocket, and each is answered by a call to the API.
 *
 * A session outlives its connection: resuming it replays the events that were missed. Starting a
 * new one is called identifying, and Discord revokes the token of a bot that does so 1,000 times
 * in a day. Discord keeps that count, so asking for it each time also covers a loop of restarts.
 */
#include "server/gateways/discord.h"
#include "server/chat/quote.h"
#include "server/clock.h"
#include "server/entropy.h"
#include "server/environment.h"
#include "server/links/links.h"
#include "server/links/outbox.h"
#include "server/links/websocket.h"
#include "server/log.h"
#include "server/request/fields.h"

#include <math.h>
#include <string.h>

enum { EVENT = 0, HEARTBEAT = 1, IDENTIFY = 2, RESUME = 6, RECONNECT = 7 };
enum { INVALID_SESSION = 9, HELLO = 10, HEARTBEAT_ACK = 11 };
enum { CLOSE_TO_RESUME = 4000, BAD_TOKEN = 4004, BAD_SEQUENCE = 4007, TIMED_OUT = 4009 };
enum { FIRST_FATAL_CODE = 4010, LAST_FATAL_CODE = 4014 };
enum { REPLY_SECONDS = 3, LOGIN_SECONDS = 20, SPARE_IDENTIFIES = 100, RESUMES_MAX = 5 };
enum { CALLS_MAX = 16 }; /* each may need a TLS handshake of its own, which is slow */
enum { ID_SIZE = 24, TOKEN_MAX = 256, INTERACTIONS_IN_CHUNK = WEBSOCKET_CHUNK_BYTES / 256 };

typedef struct {
    chat_link *link;
    calls calls;
    outbox outbox;
    char authorization[2 * TOKEN_MAX], application[ID_SIZE], name[128];
    bool has_command;
    struct {
        char id[128], url[URL_SIZE]; /* `id` is empty if there is nothing to resume */
        double sequence;
        int resumes; /* tried since it was last up */
    } session;
    struct connection {
        websocket socket;
        double interval, beat_at; /* of heartbeats */
        bool is_up, awaits_ack;
    } connection;
} discord;

static double number_at(const cJSON *json, const char *path) {
    double number = cJSON_GetNumberValue(fields_at(json, path));
    return isfinite(number) ? number : 0;
}

/* Whether it can stand in a URL or a header as it is. */
static bool is_token(const char *text) {
    return text[0] && text[0] != '.' && !text[strspn(text, ALPHANUMERICS "_-.=:")];
}

/* ---- Interactions ---------------------------------------------------------------------------- */

/* Discord takes only one reply to an interaction, so to send it again cannot double it. */
static double retry_after(const outgoing *call, const call_response *response) {
    double pause = fmax(0.5, number_at(response->json, "retry_after"));
    if (calls_may_retry(response) && clock_seconds() + pause < call->added_at + REPLY_SECONDS)
        return pause;
    if (response->code != CURLE_OK || response->status >= STATUS_BAD_REQUEST)
        log_write(LOG_WARNING, "discord: a reply was not delivered (status %ld)", response->status);
    return 0;
}

/* Sends the response and frees the exchange. With none, Discord tells the player that it failed. */
static void finish(discord *discord, exchange *exchange) {
    if (exchange->status == STATUS_OK)
        outbox_add(&discord->outbox, exchange->reply_to.address.text, exchange->response.text, 0);
    link_free_exchange(exchange);
}

/* Returns when it should next be called. */
static double send_replies(discord *discord) {
    for (exchange *exchange = NULL; (exchange = link_take_answered(discord->link));) {
        discord_gateway.reply(exchange);
        finish(discord, exchange);
    }
    return outbox_send(&discord->outbox);
}

static size_t count_owed_replies(const discord *discord) {
    return discord->link->submitted_count + discord->outbox.count;
}

/*
 * After REPLY_SECONDS the player has been told that it failed, and may have sent it again. A tap
 * names its turn, so it counts once. A typed "no" would count each time, with no reply to show it.
 */
static bool is_too_old(const cJSON *event) {
    /* An id's bits from 22 up count milliseconds from this moment. */
    static const double discord_epoch = 1420070400;
    double sent =
        discord_epoch + (double)(strtoull(fields_text_in(event, "id"), NULL, 10) >> 22) / 1000;
    bool is_typed = !fields_at(event, "data.custom_id");
    return (double)time(NULL) - sent > (is_typed ? REPLY_SECONDS : LIMIT_LINK_BACKLOG_SECONDS);
}

static void take_interaction(discord *discord, const cJSON *event) {
    const char *id = fields_text_in(event, "id"), *token = fields_text_in(event, "token");
    bool is_replayed = !discord->connection.is_up;
    if (!is_token(id) || !is_token(token) || (is_replayed && is_too_old(event)) ||
        cJSON_IsTrue(fields_at(event, "user.bot")) ||
        cJSON_IsTrue(fields_at(event, "member.user.bot")))
        return;
    exchange *exchange = link_new_json_exchange(discord->link, &discord_gateway, event);
    if (!exchange)
        return;
    hm_buffer *path = &exchange->reply_to.address;
    hm_buffer_printf(path, "/interactions/%s/%s/callback", id, token);
    if (!path->overflowed && discord_read_interaction(exchange))
        link_submit(discord->link, exchange);
    else
        finish(discord, exchange);
}

/* ---- The Gateway ----------------------------------------------------------------------------- */

static void send_payload(discord *discord, int operation, cJSON *data) {
    char *text = cJSON_PrintUnformatted(data);
    hm_buffer payload = HM_BUFFER(4096);
    hm_buffer_printf(&payload, "{\"op\":%d,\"d\":%s}", operation, text ? text : "null");
    websocket_send(&discord->connection.socket, payload.text);
    cJSON_free(text);
    cJSON_Delete(data);
}

static void send_heartbeat(discord *discord) {
    double sequence = discord->session.sequence;
    send_payload(discord, HEARTBEAT, sequence > 0 ? cJSON_CreateNumber(sequence) : NULL);
}

/* Resumes the session if there is one, or else identifies. Interactions need no intent. */
static void log_in(discord *discord) {
    cJSON *data = cJSON_CreateObject();
    cJSON_AddStringToObject(data, "token", discord->link->credential);
    if (discord->session.id[0]) {
        cJSON_AddStringToObject(data, "session_id", discord->session.id);
        cJSON_AddNumberToObject(data, "seq", discord->session.sequence);
    } else {
        cJSON_AddNumberToObject(data, "intents", 0);
        cJSON_AddRawToObject(data, "properties",
                             "{\"os\":\"linux\",\"browser\":\"hangbot\",\"device\":\"hangbot\"}");
    }
    send_payload(discord, discord->session.id[0] ? RESUME : IDENTIFY, data);
}

static void take_event(discord *discord, const char *name, const cJSON *data) {
    if (strcmp(name, "INTERACTION_CREATE") == 0)
        take_interaction(discord, data);
    if (strcmp(name, "READY") == 0) {
        hm_copy(discord->session.id, sizeof discord->session.id,
                fields_text_in(data, "session_id"));
        hm_copy(discord->session.url, URL_SIZE, fields_text_in(data, "resume_gateway_url"));
    }
    if (strcmp(name, "READY") == 0 || strcmp(name, "RESUMED") == 0) {
        discord->connection.is_up = true;
        discord->session.resumes = 0;
        link_say_up(discord->link,
                    "connected as %s. Add it at "
                    "https://discord.com/oauth2/authorize?client_id=%s and type /hangman",
                    discord->name, discord->application);
    }
}

static void take_payload(void *context, const char *text, size_t length) {
    discord *discord = context;
    struct connection *connection = &discord->connection;
    cJSON *payload = discord->link->is_over ? NULL : cJSON_ParseWithLength(text, length);
    const cJSON *operation = fields_at(payload, "op"), *data = fields_at(payload, "d");
    switch (operation && cJSON_IsNumber(operation) ? operation->valueint : -1) {
    case EVENT:
        discord->session.sequence = fmax(discord->session.sequence, number_at(payload, "s"));
        take_event(discord, fields_text_in(payload, "t"), data);
        break;
    case HELLO:
        if (connection->interval > 0)
            break;
        /* Discord allows 120 payloads a minute. */
        connection->interval = fmax(1, number_at(data, "heartbeat_interval") / 1000);
        connection->beat_at = clock_seconds() + connection->interval * entropy_fraction();
        log_in(discord);
        break;
    case HEARTBEAT:
        send_heartbeat(discord);
        break;
    case HEARTBEAT_ACK:
        connection->awaits_ack = false;
        break;
    case INVALID_SESSION:
    case RECONNECT:
        if (operation->valueint == INVALID_SESSION && !cJSON_IsTrue(data))
            discord->session.id[0] = '\0';
        log_write(LOG_INFO, "discord: connecting again, as Discord asks");
        discord->link->is_over = true;
        break;
    default:
        break;
    }
    cJSON_Delete(payload);
}

static void refuse_token(chat_link *link) {
    link_fail(link, LINK_REFUSED,
              "Discord refuses the token. Reset it on the Bot page of the "
              "developer portal, and put the new one in HANGBOT_DISCORD_TOKEN");
}

static void explain_close(discord *discord, unsigned code) {
    /* The session is gone, or to resume it would replay an event that cannot be read. */
    if (code == BAD_SEQUENCE || code == TIMED_OUT || code == WEBSOCKET_TOO_LARGE ||
        code == WEBSOCKET_NOT_UTF8)
        discord->session.id[0] = '\0';
    if (code == BAD_TOKEN)
        refuse_token(discord->link);
    else if (code >= FIRST_FATAL_CODE && code <= LAST_FATAL_CODE)
        link_fail(discord->link, LINK_REFUSED,
                  "Discord refuses this kind of connection (code %u). "
                  "Use the interactions endpoint instead",
                  code);
    else
        link_fail(discord->link, LINK_LOST, "the connection closed (code %u). Trying again", code);
}

static bool has_room_for_chunk(const discord *discord) {
    return count_owed_replies(discord) + INTERACTIONS_IN_CHUNK <= LIMIT_LINK_MESSAGES;
}

static void serve(discord *discord) {
    struct connection *connection = &discord->connection;
    chat_link *link = discord->link;
    double up_by = clock_seconds() + LOGIN_SECONDS;
    while (link_should_serve(link)) {
        /* While the queue is full, events wait in the socket. */
        bool has_room = has_room_for_chunk(discord);
        bool has_more = has_room && websocket_receive(&connection->socket);
        if (!websocket_is_open(&connection->socket)) {
            explain_close(discord, websocket_close_code(&connection->socket));
            return;
        }
        double now = clock_seconds();
        if ((now >= connection->beat_at && connection->awaits_ack) ||
            (!connection->is_up && now >= up_by)) {
            link_fail(link, LINK_LOST, "Discord has gone silent. Trying again");
            return;
        }
        if (now >= connection->beat_at) {
            send_heartbeat(discord);
            connection->awaits_ack = true;
            connection->beat_at = now + connection->interval;
        }
        double next = fmin(send_replies(discord),
                           fmin(connection->beat_at, connection->is_up ? HUGE_VAL : up_by));
        has_more |= !has_room && has_room_for_chunk(discord);
        calls_wait(&discord->calls, has_room ? connection->socket.stream.fd : -1,
                   has_more ? 0 : next - now);
    }
}

static void send_owed_replies(discord *discord) {
    for (double end = clock_seconds() + REPLY_SECONDS; clock_seconds() < end;) {
        double next = fmin(send_replies(discord), end);
        if (count_owed_replies(discord) == 0)
            return;
        calls_wait(&discord->calls, -1, next - clock_seconds());
    }
}

/* ---- Setting up ------------------------------------------------------------------------------ */

/* Returns the JSON, for the caller to delete; or NULL, having called link_fail. */
static cJSON *call_api(discord *discord, const char *path, const char *body) {
    call_response response =
        calls_make(&discord->calls, (call_request){path, body, .header = discord->authorization});
    if (response.status / 100 == 2 && response.json)
        return response.json;
    bool may_retry = calls_may_retry(&response);
    if (response.code != CURLE_OK)
        calls_fail(discord->link, response.code);
    else if (response.status == STATUS_UNAUTHORIZED)
        refuse_token(discord->link);
    else
        link_fail(discord->link, may_retry ? LINK_LOST : LINK_BLOCKED, "%s got status %ld. %s",
                  path, response.status,
                  may_retry ? "Trying again" : "Check HANGBOT_DISCORD_API, and any proxy");
    link_pause_for(discord->link, number_at(response.json, "retry_after"));
    cJSON_Delete(response.json);
    return NULL;
}

static bool read_application(discord *discord) {
    cJSON *application = call_api(discord, "/applications/@me", NULL);
    if (!application)
        return false;
    hm_copy(discord->application, ID_SIZE, fields_text_in(application, "id"));
    quote_prose(discord->name, sizeof discord->name, fields_text_in(application, "name"));
    const char *fault =
        !is_token(discord->application) ? "the application has no id. Check HANGBOT_DISCORD_API"
        : fields_text_in(application, "interactions_endpoint_url")[0]
            ? "Discord sends everything to the application's Interactions Endpoint URL. Clear that "
              "in the developer portal, or unset HANGBOT_DISCORD_TOKEN"
            : NULL;
    cJSON_Delete(application);
    if (fault)
        link_fail(discord->link, LINK_BLOCKED, "%s", fault);
    return !fault;
}

/* POST replaces the command of that name. PUT would remove the operator's other commands. */
static bool register_command(discord *discord) {
    hm_buffer path = HM_BUFFER(64);
    hm_buffer_printf(&path, "/applications/%s/commands", discord->application);
    cJSON *command = call_api(discord, path.text, DISCORD_COMMAND);
    discord->has_command = command != NULL;
    cJSON_Delete(command);
    return discord->has_command;
}

static bool prepare_new_session(discord *discord) {
    memset(&discord->session, 0, sizeof discord->session);
    if (!read_application(discord) || (!discord->has_command && !register_command(discord)))
        return false;
    cJSON *gateway = call_api(discord, "/gateway/bot", NULL);
    bool may_identify = number_at(gateway, "session_start_limit.remaining") > SPARE_IDENTIFIES;
    if (gateway && !may_identify)
        link_fail(
            discord->link, LINK_BLOCKED,
            "the bot has nearly used up today's logins, and Discord would then revoke its token. "
            "Waiting for the count to reset. Look for a copy that keeps restarting");
    hm_copy(discord->session.url, URL_SIZE, fields_text_in(gateway, "url"));
    cJSON_Delete(gateway);
    return may_identify;
}

static void connect_to_discord(chat_link *link) {
    discord *discord = link->state;
    struct connection *connection = &discord->connection;
    *connection =
        (struct connection){{.take_text = take_payload, .context = discord}, .beat_at = HUGE_VAL};
    if (!calls_open(&discord->calls))
        return;
    bool can_resume = discord->session.id[0] && discord->session.resumes++ < RESUMES_MAX;
    if ((can_resume || prepare_new_session(discord)) &&
        websocket_open(&connection->socket, link, discord->session.url, "v=10&encoding=json")) {
        serve(discord);
        /* A normal close ends the session, and shows the bot as offline at once. */
        websocket_close(&connection->socket,
                        link->is_stopping ? WEBSOCKET_NORMAL : CLOSE_TO_RESUME);
        send_owed_replies(discord);
    }
    calls_close(&discord->calls);
    outbox_clear(&discord->outbox);
}

static const char *read_settings(chat_link *link) {
    discord *discord = link->state;
    discord->link = link;
    discord->calls = (calls){link, .agent = "DiscordBot (hangbot, " HM_VERSION ")"};
    discord->outbox = (outbox){&discord->calls, CALLS_MAX, .retry_after = retry_after};
    const char *api = environment_get("HANGBOT_DISCORD_API", "https://discord.com/api");
    if (!calls_set_base_url(&discord->calls, api, "/v10"))
        return "HANGBOT_DISCORD_API must be an https:// URL, or http:// on loopback";
    if (!is_token(link->credential) || strlen(link->credential) > TOKEN_MAX)
        return "HANGBOT_DISCORD_TOKEN must be the bot's token alone, with no space or \"Bot\"";
    hm_buffer header = hm_buffer_over(discord->authorization, sizeof discord->authorization);
    hm_buffer_printf(&header, "Authorization: Bot %s", link->credential);
    return NULL;
}

const link_kind discord_link = {.name = "discord",
                                .credential_name = "HANGBOT_DISCORD_TOKEN",
                                .state_size = sizeof(discord),
                                .read_settings = read_settings,
                                .connect = connect_to_discord};
