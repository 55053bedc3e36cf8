#include "server/links/link.h"
#include "server/clock.h"
#include "server/entropy.h"
#include "server/log.h"
#include "server/metrics.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* A connection that has lasted STEADY_SECONDS was a good one, so the back-off starts afresh. */
enum { FIRST_PAUSE = 1, LONGEST_PAUSE = 60, BLOCKED_PAUSE = 300, STEADY_SECONDS = 30 };

/* ---- Waiting ------------------------------------------------------------------------------- */

static void wake(chat_link *link) {
    (void)eventfd_write(link->wake_fd, 1);
}

void link_clear_wake(chat_link *link) {
    (void)eventfd_read(link->wake_fd, &(eventfd_t){0});
}

bool link_should_serve(const chat_link *link) {
    return !link->is_over && !link->is_stopping;
}

void link_wait(chat_link *link, int fd, short events, double seconds) {
    struct pollfd watched[] = {{link->wake_fd, POLLIN, 0}, {fd, events, 0}};
    (void)poll(watched, 2, (int)ceil(1000 * fmax(0, fmin(seconds, BLOCKED_PAUSE))));
    link_clear_wake(link);
}

/* ---- Up and down --------------------------------------------------------------------------- */

void link_say_up(chat_link *link, const char *format, ...) {
    hm_buffer text = HM_BUFFER(512);
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    log_write(LOG_INFO, "%s: %s", link->kind->name, text.text);
    /* To wait for a full stdout would stop the link. */
    if (!link->has_announced && poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) > 0)
        link->has_announced = dprintf(STDOUT_FILENO, "%s: %s\n\n", link->kind->name, text.text) > 0;
    link->up_since = clock_seconds();
    link->last_fault[0] = '\0';
    metrics_set_link(link->kind->name, true);
}

void link_pause_for(chat_link *link, double seconds) {
    link->pause = fmax(link->pause, seconds);
}

void link_fail(chat_link *link, link_fault fault, const char *format, ...) {
    if (link->is_over)
        return;
    link->is_over = true;
    hm_buffer cause = HM_BUFFER(sizeof link->last_fault);
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    if (strcmp(cause.text, link->last_fault) != 0 && !link->is_stopping)
        log_write(fault == LINK_LOST ? LOG_WARNING : LOG_ERROR, "%s: %s", link->kind->name,
                  cause.text);
    hm_copy(link->last_fault, sizeof link->last_fault, cause.text);
    if (fault != LINK_LOST)
        link_pause_for(link, fault == LINK_BLOCKED ? BLOCKED_PAUSE : HUGE_VAL);
}

/* ---- Messages ------------------------------------------------------------------------------ */

exchange *link_new_exchange(chat_link *link, const endpoint *endpoint) {
    exchange *exchange =
        link->submitted_count < LIMIT_LINK_MESSAGES ? malloc(sizeof *exchange) : NULL;
    if (!exchange)
        return NULL;
    exchange_init(exchange, link->service);
    exchange->job.message.medium = endpoint->medium;
    exchange->job.seconds_allowed = endpoint->seconds_allowed;
    exchange->owner = link;
    return exchange;
}

exchange *link_new_json_exchange(chat_link *link, const endpoint *endpoint, const cJSON *event) {
    char *text = cJSON_PrintUnformatted(event);
    exchange *exchange = text ? link_new_exchange(link, endpoint) : NULL;
    if (exchange)
        hm_buffer_add(&exchange->body, text);
    cJSON_free(text);
    return exchange;
}

void link_free_exchange(exchange *exchange) {
    exchange_free(exchange);
    free(exchange);
}

/* Runs on the writer. It wakes the link before it unlocks, since the link may then be freed. */
static void hand_back(void *context) {
    exchange *exchange = context;
    chat_link *link = exchange->owner;
    pthread_mutex_lock(&link->lock);
    exchange->job.next = NULL;
    *link->end_of_answered = &exchange->job;
    link->end_of_answered = &exchange->job.next;
    wake(link);
    pthread_mutex_unlock(&link->lock);
}

void link_submit(chat_link *link, exchange *exchange) {
    exchange_release_request(exchange);
    exchange->job.done = hand_back;
    exchange->job.context = exchange;
    link->submitted_count++;
    dispatch_submit(link->service->dispatch, &exchange->job);
}

exchange *link_take_answered(chat_link *link) {
    pthread_mutex_lock(&link->lock);
    job *job = link->answered;
    if (job && !(link->answered = job->next))
        link->end_of_answered = &link->answered;
    pthread_mutex_unlock(&link->lock);
    if (!job)
        return NULL;
    link->submitted_count--;
    if (job->result != JOB_DONE)
        endpoint_explain_skip(job->context);
    if (job->result == JOB_TOO_FAST)
        job->result = JOB_DONE;
    return job->context;
}

/* ---- The thread ---------------------------------------------------------------------------- */

/* The pauses are uneven, so that many bots do not all come back to a server at once. */
static void pause_before_next_try(chat_link *link, double back_off) {
    double share = 0.75 + entropy_fraction() / 2;
    double end = clock_seconds() + fmax(link->pause, share * back_off);
    while (!link->is_stopping && clock_seconds() < end)
        link_wait(link, -1, 0, end - clock_seconds());
}

static void *keep_connected(void *context) {
    chat_link *link = context;
    double back_off = FIRST_PAUSE;
    while (!link->is_stopping) {
        link->up_since = link->pause = 0;
        link->is_over = false;
        link->kind->connect(link);
        metrics_set_link(link->kind->name, false);
        if (link->up_since > 0 && clock_seconds() > link->up_since + STEADY_SECONDS)
            back_off = FIRST_PAUSE;
        pause_before_next_try(link, back_off);
        back_off = fmin(2 * back_off, LONGEST_PAUSE);
    }
    while (link->submitted_count > 0) {
        exchange *unsent = link_take_answered(link);
        if (unsent)
            link_free_exchange(unsent);
        else
            link_wait(link, -1, 0, 1);
    }
    return NULL;
}

bool link_start(chat_link *link) {
    link->end_of_answered = &link->answered;
    link->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    link->wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    metrics_set_link(link->kind->name, false);
    if (link->wake_fd >= 0 && pthread_create(&link->thread, NULL, keep_connected, link) == 0)
        return true;
    close(link->wake_fd);
    return false;
}

void link_ask_to_stop(chat_link *link) {
    link->is_stopping = true;
    wake(link);
}

void link_join(chat_link *link) {
    pthread_join(link->thread, NULL);
    close(link->wake_fd);
}
