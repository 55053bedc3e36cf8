#include "server/request/endpoint.h"
#include "server/chat/view/reply.h"
#include "server/crypto.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

bool endpoint_keeps_silent(const job *job) {
    return job->message.room[0] && !job->message.is_addressed && job->reply.is_chatter;
}

static const char *why_skipped(job_result result) {
    if (result == JOB_TOO_FAST)
        return N_("Too many messages at once, so I skipped that one. Try again in a moment.");
    if (result == JOB_FAILED)
        return N_("My database is unavailable, so I skipped that message. Try again in a moment.");
    return N_("I'm overloaded, so I skipped that message. Try again in a moment.");
}

const char *endpoint_explain_skip(exchange *exchange) {
    job *job = &exchange->job;
    const chat_world *world = world_for(exchange->service->worlds, job->message.languages);
    const char *sentence = catalogue_text(world->language, why_skipped(job->result));
    reply_clear(&job->reply);
    job->reply.is_chatter = true;
    reply_add(&job->reply, REPLY_SENTENCE, "%s", sentence);
    return sentence;
}

bool endpoint_is_recent(const char *timestamp) {
    char *end = NULL;
    long long then = strtoll(timestamp, &end, 10);
    long long now = time(NULL);
    return *end == '\0' && then >= now - LIMIT_SIGNATURE_SECONDS &&
           then <= now + LIMIT_SIGNATURE_SECONDS;
}

bool endpoint_is_backlog(const char *sent_at) {
    struct tm sent = {0};
    return strptime(sent_at, "%Y-%m-%dT%H:%M:%S", &sent) &&
           timegm(&sent) < time(NULL) - LIMIT_LINK_BACKLOG_SECONDS;
}

/* Escaping keeps different parts from making the same key. */
static bool make_key(char key[STORE_KEY_SIZE], const char *endpoint, const char *kind,
                     const char *const *parts) {
    hm_buffer out = hm_buffer_over(key, STORE_KEY_SIZE);
    hm_buffer_add(&out, endpoint);
    hm_buffer_add(&out, kind);
    for (; *parts; parts++) {
        hm_buffer_add_char(&out, ':');
        for (const char *at = *parts; *at && !out.overflowed; at++) {
            if (*at == ':' || *at == '\\')
                hm_buffer_add_char(&out, '\\');
            hm_buffer_add_char(&out, *at);
        }
    }
    return !out.overflowed;
}

static bool refuse_long_key(exchange *exchange, const char *whose) {
    return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                           "The fields that name the %s are too long: together they may hold "
                           "about %d bytes.",
                           whose, STORE_KEY_SIZE - 32);
}

bool endpoint_set_player(exchange *exchange, const endpoint *endpoint, const char *const *parts) {
    return make_key(exchange->job.message.player, endpoint->name, "", parts) ||
           refuse_long_key(exchange, "player");
}

bool endpoint_set_room(exchange *exchange, const endpoint *endpoint, const char *const *parts) {
    return make_key(exchange->job.message.room, endpoint->name, "#", parts) ||
           refuse_long_key(exchange, "room");
}

/* An id is only ever compared, so its digest can stand in for one that is too long to store. */
void endpoint_set_delivery_id(exchange *exchange, const char *id) {
    chat_message *message = &exchange->job.message;
    hm_buffer stored = hm_buffer_over(message->delivery_id, sizeof message->delivery_id);
    (strlen(id) > LIMIT_DELIVERY_ID_BYTES ? crypto_add_digest : hm_buffer_add)(&stored, id);
}

bool endpoint_set_turn(exchange *exchange, const char *digits) {
    chat_message *message = &exchange->job.message;
    char *end = NULL;
    message->has_turn = true;
    message->turn = digits ? strtoll(digits, &end, 10) : 0;
    return (digits && end != digits && !*end) ||
           exchange_refuse(exchange, STATUS_BAD_REQUEST,
                           "The field \"turn\" must be a whole number.");
}

void endpoint_set_text_or_list(exchange *exchange, const char *text) {
    chat_message *message = &exchange->job.message;
    chat_set_text(message, text);
    if (!message->is_too_long || !chat_may_be_list(text, strlen(text)))
        return;
    hm_buffer_add(&exchange->long_text, text);
    message->long_text = exchange->long_text.overflowed ? NULL : exchange->long_text.text;
}
