/*
 * Telegram by long polling. A poll brings a batch of updates, and the next poll confirms them, so
 * that is not made until the writer is done with them all.
 *
 * Beside the webhook it does not poll, and only answers the taps that the webhook passes on.
 */
#include "server/gateways/telegram.h"
#include "server/clock.h"
#include "server/environment.h"
#include "server/gateways/gateways.h"
#include "server/gateways/telegram_text.h"
#include "server/links/links.h"
#include "server/links/outbox.h"
#include "server/log.h"
#include "server/request/fields.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POLL_SECONDS = 50, RETRY_SECONDS = 1, GOODBYE_SECONDS = 3 };
enum { BATCH_MAX = 100, SMALL_BATCH = 10, LATE_CHATS_MAX = 1024, STATUS_CONFLICT = 409 };
enum { OUTBOX_MAX = 1024, CALLS_MAX = 250, TRIES_MAX = 6, TOKEN_MAX = 256 };

typedef struct {
    int64_t id;
    exchange *playing; /* while the writer has it */
    bool is_done;
    int failures;
} update;

typedef struct {
    calls calls;
    outbox outbox;
    char name[TELEGRAM_NAME_SIZE];
    int open_taps[2]; /* a pipe from the webhook */
    bool is_up, has_set_menus, is_polling;
    bool wants_small_batch; /* since a full one was too large to take */
    double next_poll_at;
    update batch[BATCH_MAX];
    size_t batch_count;
    int64_t late_chats[LATE_CHATS_MAX]; /* those that have had an answer to their backlog */
    size_t late_chat_count;
} telegram;

/* ---- Calls --------------------------------------------------------------------------------- */

static int64_t number_in(const cJSON *object, const char *path) {
    return strtoll(fields_text_in(object, path), NULL, 10);
}

/* A proxy's error may quote the URL, and so the token. */
static const char *description_in(const chat_link *link, const call_response *response) {
    const char *text = fields_text_in(response->json, "description");
    return text[0] && !strstr(text, strchr(link->credential, ':') + 1) ? text : "no reason given";
}

static double seconds_asked_for(const call_response *response) {
    return fmin((double)number_in(response->json, "parameters.retry_after"), LIMIT_DAY_SECONDS);
}

/* Ends the connection, since getMe or getUpdates did not give what it should. */
static void fail(chat_link *link, const call_response *response) {
    const char *description = description_in(link, response);
    if (response->code != CURLE_OK)
        calls_fail(link, response->code);
    else if (response->status == STATUS_UNAUTHORIZED)
        link_fail(link, LINK_REFUSED,
                  "the token was refused. Copy it from @BotFather into HANGBOT_TELEGRAM_TOKEN, "
                  "and restart");
    else if (response->status == STATUS_NOT_FOUND)
        link_fail(link, LINK_BLOCKED,
                  "no such bot at that address. Check HANGBOT_TELEGRAM_TOKEN and "
                  "HANGBOT_TELEGRAM_API");
    else if (response->status == STATUS_CONFLICT && strcasestr(description, "webhook"))
        link_fail(link, LINK_BLOCKED,
                  "this bot has a webhook, so it cannot be polled. To keep that, set "
                  "HANGBOT_TELEGRAM_SECRET; or else call Telegram's deleteWebhook");
    else if (response->status == STATUS_CONFLICT)
        link_fail(link, LINK_BLOCKED,
                  "another program is polling with this token. Stop it, or give each its own bot");
    else
        link_fail(link, LINK_LOST, "an unusable answer, with status %ld (%.100s). Trying again",
                  response->status, description);
    link_pause_for(link, seconds_asked_for(response));
}

/* Puts a call, which may be NULL, in the outbox, and deletes it. */
static void post(telegram *bot, cJSON *call) {
    cJSON *method = cJSON_DetachItemFromObject(call, "method");
    char *body = cJSON_PrintUnformatted(call);
    if (method && body)
        outbox_add(&bot->outbox, method->valuestring, body, number_in(call, "chat_id"));
    cJSON_free(body);
    cJSON_Delete(method);
    cJSON_Delete(call);
}

/* Telegram cannot tell a call that is made twice, but a doubled reply is better than none. */
static double retry_after(const outgoing *call, const call_response *response) {
    bool may_retry = calls_may_retry(response);
    if (may_retry && call->tries < TRIES_MAX)
        return fmax(seconds_asked_for(response), ldexp(0.5, call->tries));
    /* A player may have blocked the bot, or an edit may change nothing. Neither is a fault. */
    if (may_retry || response->status != STATUS_OK)
        log_write(may_retry || call->tries > 1 ? LOG_WARNING : LOG_DEBUG,
                  "telegram: %s failed, with %ld (%.100s)", call->path, response->status,
                  description_in(call->outbox->calls->link, response));
    return 0;
}

/* ---- Updates ------------------------------------------------------------------------------- */

/* Sends the call, which may be NULL, and frees the exchange. */
static void finish(telegram *bot, exchange *exchange, cJSON *call) {
    if (telegram_leaves_tap_open(exchange, call))
        post(bot, telegram_tap_call(exchange->reply_to.tap, ""));
    post(bot, call);
    link_free_exchange(exchange);
}

/* Of a chat's backlog only the first message is played, as it alone answers what the bot said. */
static bool is_rest_of_backlog(telegram *bot, const cJSON *json) {
    int64_t date = number_in(json, "message.date");
    int64_t chat = number_in(json, "message.chat.id");
    if (!fields_at(json, "message.text") || !date ||
        date >= time(NULL) - LIMIT_LINK_BACKLOG_SECONDS)
        return false;
    for (size_t i = 0; i < bot->late_chat_count; i++)
        if (bot->late_chats[i] == chat)
            return true;
    if (bot->late_chat_count == LATE_CHATS_MAX)
        return true;
    bot->late_chats[bot->late_chat_count++] = chat;
    return false;
}

static void play(chat_link *link, update *update, const cJSON *json) {
    telegram *bot = link->state;
    exchange *exchange = link_new_json_exchange(link, &telegram_gateway, json);
    if (!exchange)
        return;
    update->is_done =
        !telegram_read_update(exchange) || (!update->failures && is_rest_of_backlog(bot, json));
    if (update->is_done)
        finish(bot, exchange, NULL);
    else
        link_submit(link, update->playing = exchange);
}

/*
 * An update that the database failed stays unconfirmed, and so comes again with all after it. Those
 * that were done in the earlier batch are not played again.
 */
static void take_batch(chat_link *link, const cJSON *updates) {
    telegram *bot = link->state;
    update earlier[BATCH_MAX];
    size_t earlier_count = bot->batch_count;
    memcpy(earlier, bot->batch, sizeof earlier);
    bot->batch_count = 0;
    bool has_news = false;
    for (const cJSON *json = updates->child; json && bot->batch_count < BATCH_MAX;
         json = json->next) {
        int64_t id = number_in(json, "update_id");
        if (id <= 0 || id > INT32_MAX)
            continue;
        size_t i = 0;
        while (i < earlier_count && earlier[i].id != id)
            i++;
        has_news |= i == earlier_count;
        update *next = &bot->batch[bot->batch_count++];
        *next = i < earlier_count ? earlier[i] : (update){.id = id};
        if (!next->is_done)
            play(link, next, json);
    }
    if (has_news)
        bot->next_poll_at = 0;
    if (bot->batch_count < SMALL_BATCH) {
        bot->wants_small_batch = false;
        bot->late_chat_count = 0;
    }
}

static void take_answers(chat_link *link) {
    telegram *bot = link->state;
    for (exchange *exchange = NULL; (exchange = link_take_answered(link));) {
        update *update = bot->batch;
        while (update->playing != exchange)
            update++;
        update->playing = NULL;
        update->is_done = exchange->job.result == JOB_DONE;
        if (update->is_done) {
            finish(bot, exchange, telegram_reply_call(exchange));
        } else {
            update->failures++;
            bot->next_poll_at = clock_seconds() + RETRY_SECONDS;
            link_free_exchange(exchange);
        }
    }
}

/*
 * The first update that is still wanted. One that keeps failing is given up once it is as old as a
 * backlog, or sooner if most others succeed and it keeps the next batch from coming.
 */
static int64_t next_offset(const telegram *bot) {
    size_t done_count = 0;
    for (size_t i = 0; i < bot->batch_count; i++)
        done_count += bot->batch[i].is_done;
    int tries = bot->batch_count == BATCH_MAX && 2 * done_count > BATCH_MAX
                    ? TRIES_MAX
                    : LIMIT_LINK_BACKLOG_SECONDS / RETRY_SECONDS;
    for (size_t i = 0; i < bot->batch_count; i++)
        if (!bot->batch[i].is_done && bot->batch[i].failures < tries)
            return bot->batch[i].id;
    return bot->batch_count ? bot->batch[bot->batch_count - 1].id + 1 : 0;
}

/* ---- The connection ------------------------------------------------------------------------ */

static void come_up(chat_link *link) {
    telegram *bot = link->state;
    bot->is_up = true;
    link_say_up(link, "connected as @%s%s. Play at https://t.me/%s", bot->name,
                telegram_webhook.is_on ? ", beside the webhook" : "", bot->name);
    if (telegram_webhook.is_on || bot->has_set_menus)
        return;
    bot->has_set_menus = true;
    const chat_world *worlds = link->service->worlds;
    post(bot, telegram_menu_call(worlds->language, ""));
    /* A language that is off gets the default's, in place of any from when it was on. */
    const language *language = NULL;
    for (size_t i = 0; (language = language_at(i)); i++)
        post(bot, telegram_menu_call(world_for(worlds, language->code)->language, language->code));
}

static void take_updates(void *context, const call_response *response) {
    chat_link *link = context;
    telegram *bot = link->state;
    const cJSON *updates = fields_at(response->json, "result");
    bot->is_polling = false;
    if (!link_should_serve(link))
        return;
    if (response->code == CURLE_WRITE_ERROR && !bot->wants_small_batch) {
        bot->wants_small_batch = true;
    } else if (response->status != STATUS_OK || !cJSON_IsArray(updates)) {
        fail(link, response);
    } else {
        if (!bot->is_up) {
            bot->next_poll_at = 0;
            come_up(link);
        }
        take_batch(link, updates);
    }
}

/* The first poll does not wait, so that anything in its way is known before the link is up. */
static void start_poll(chat_link *link) {
    telegram *bot = link->state;
    long seconds = bot->is_up && !link->is_stopping ? POLL_SECONDS : 0;
    hm_buffer body = HM_BUFFER(160);
    hm_buffer_printf(&body,
                     "{\"offset\":%" PRId64 ",\"limit\":%d,\"timeout\":%ld,"
                     "\"allowed_updates\":[\"message\",\"callback_query\"]}",
                     next_offset(bot), bot->wants_small_batch ? SMALL_BATCH : BATCH_MAX, seconds);
    bot->next_poll_at = clock_seconds() + RETRY_SECONDS; /* unless this one brings news */
    bot->is_polling =
        calls_start(&bot->calls, (call_request){"getUpdates", body.text, .extra_seconds = seconds,
                                                .done = take_updates, .context = link});
}

static void take_name(void *context, const call_response *response) {
    chat_link *link = context;
    telegram *bot = link->state;
    const char *name = fields_text_in(response->json, "result.username");
    if (!name[0] || name[strspn(name, ALPHANUMERICS "_")]) {
        fail(link, response);
        return;
    }
    hm_copy(bot->name, sizeof bot->name, name);
    telegram_learn_name(name);
    if (telegram_webhook.is_on)
        come_up(link);
}

/* An update can make two calls: one to redraw the board, and one to answer the tap. */
static bool has_room_for_batch(const telegram *bot) {
    return bot->outbox.count + (size_t)2 * BATCH_MAX <= OUTBOX_MAX;
}

static void take_open_taps(telegram *bot) {
    char tap[TELEGRAM_TAP_SIZE];
    while (has_room_for_batch(bot) && read(bot->open_taps[0], tap, sizeof tap) == sizeof tap)
        post(bot, telegram_tap_call(tap, ""));
}

static void serve(chat_link *link) {
    telegram *bot = link->state;
    while (link_should_serve(link)) {
        take_answers(link);
        take_open_taps(bot);
        bool may_poll = !telegram_webhook.is_on && bot->name[0] && !bot->is_polling &&
                        link->submitted_count == 0 && has_room_for_batch(bot);
        if (may_poll && clock_seconds() >= bot->next_poll_at)
            start_poll(link);
        double due = outbox_send(&bot->outbox);
        if (may_poll && !bot->is_polling)
            due = fmin(due, bot->next_poll_at);
        calls_wait(&bot->calls, has_room_for_batch(bot) ? bot->open_taps[0] : -1,
                   due - clock_seconds());
    }
}

/* Sends what it owes. When stopping it also confirms the last batch, so that none comes again. */
static void say_goodbye(chat_link *link) {
    telegram *bot = link->state;
    bool must_confirm = !link->is_over && !bot->is_polling && bot->batch_count > 0;
    bool is_confirming = false;
    for (double end = clock_seconds() + GOODBYE_SECONDS; clock_seconds() < end;) {
        take_answers(link);
        take_open_taps(bot);
        bool is_playing = link->submitted_count > 0;
        if (must_confirm && !is_confirming && !is_playing) {
            is_confirming = true;
            start_poll(link);
        }
        if (!is_playing && bot->outbox.count == 0 && !(is_confirming && bot->is_polling))
            return;
        calls_wait(&bot->calls, -1, fmin(outbox_send(&bot->outbox), end) - clock_seconds());
    }
}

static void connect_to_telegram(chat_link *link) {
    telegram *bot = link->state;
    bot->is_up = false;
    bot->name[0] = '\0';
    if (!calls_open(&bot->calls))
        return;
    if (!calls_start(&bot->calls,
                     (call_request){"getMe", "{}", .done = take_name, .context = link}))
        calls_fail(link, CURLE_OUT_OF_MEMORY);
    serve(link);
    say_goodbye(link);
    calls_close(&bot->calls);
}

static const char *read_settings(chat_link *link) {
    telegram *bot = link->state;
    bot->calls.link = link;
    bot->outbox = (outbox){&bot->calls, CALLS_MAX, .retry_after = retry_after};
    bot->open_taps[0] = bot->open_taps[1] = -1;
    const char *token = link->credential;
    const char *colon = token + strspn(token, "0123456789");
    if (colon == token || *colon != ':' || !colon[1] || strlen(token) > TOKEN_MAX ||
        colon[1 + strspn(colon + 1, ALPHANUMERICS "_-")])
        return "HANGBOT_TELEGRAM_TOKEN must be as @BotFather gives it: digits, a colon and a key";
    hm_buffer path = HM_BUFFER(URL_SIZE);
    hm_buffer_printf(&path, "/bot%s/", token);
    const char *api = environment_get("HANGBOT_TELEGRAM_API", "https://api.telegram.org");
    if (!calls_set_base_url(&bot->calls, api, path.text))
        return "HANGBOT_TELEGRAM_API must be an https URL, or an http one on this machine";
    if (telegram_webhook.is_on && pipe2(bot->open_taps, O_NONBLOCK | O_CLOEXEC) != 0)
        return "no more files can be opened";
    telegram_webhook.open_taps_fd = bot->open_taps[1];
    return NULL;
}

static void free_state(chat_link *link) {
    telegram *bot = link->state;
    outbox_clear(&bot->outbox);
    if (telegram_webhook.open_taps_fd >= 0) {
        close(bot->open_taps[0]);
        close(bot->open_taps[1]);
    }
    telegram_webhook.open_taps_fd = -1;
}

const link_kind telegram_link = {.name = "telegram",
                                 .credential_name = "HANGBOT_TELEGRAM_TOKEN",
                                 .state_size = sizeof(telegram),
                                 .read_settings = read_settings,
                                 .connect = connect_to_telegram,
                                 .free_state = free_state};
