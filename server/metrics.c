#include "server/metrics.h"
#include "core/array.h"
#include "server/log.h"

#include <pthread.h>

enum { REQUEST_SERIES_MAX = 256, LINK_SERIES_MAX = 8 };

static const double bucket_seconds[] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5};

typedef struct {
    size_t buckets[COUNT_OF(bucket_seconds)];
    size_t count;
    double sum;
} histogram;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    struct {
        const char *route;
        unsigned status;
        size_t count;
    } requests[REQUEST_SERIES_MAX];
    size_t request_series;
    histogram request_seconds, batch_seconds;
    size_t messages, moves, failed_batches;
    size_t outcomes[OUTCOME_KINDS];
    size_t games[2][2]; /* by whether the player guessed, and whether they won */
    struct {
        const char *name;
        bool is_up;
    } links[LINK_SERIES_MAX];
} counters;

static void observe(histogram *histogram, double seconds) {
    for (size_t i = 0; i < COUNT_OF(bucket_seconds); i++)
        histogram->buckets[i] += seconds <= bucket_seconds[i];
    histogram->count++;
    histogram->sum += seconds;
}

void metrics_count_request(const char *route, unsigned status, double seconds) {
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i < counters.request_series &&
           (counters.requests[i].route != route || counters.requests[i].status != status))
        i++;
    if (i < REQUEST_SERIES_MAX) {
        counters.request_series += i == counters.request_series;
        counters.requests[i].route = route;
        counters.requests[i].status = status;
        counters.requests[i].count++;
    }
    observe(&counters.request_seconds, seconds);
    pthread_mutex_unlock(&lock);
}

void metrics_count_batch(size_t messages, size_t moves, double seconds, bool is_committed) {
    pthread_mutex_lock(&lock);
    counters.messages += messages;
    counters.moves += moves;
    counters.failed_batches += !is_committed;
    observe(&counters.batch_seconds, seconds);
    pthread_mutex_unlock(&lock);
}

void metrics_count_outcome(message_outcome outcome) {
    pthread_mutex_lock(&lock);
    counters.outcomes[outcome.kind]++;
    if (outcome.finished != HM_NO_GAME)
        counters.games[outcome.finished == HM_PLAYER_GUESSES][outcome.has_player_won]++;
    pthread_mutex_unlock(&lock);
}

void metrics_set_link(const char *name, bool is_up) {
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i + 1 < LINK_SERIES_MAX && counters.links[i].name && counters.links[i].name != name)
        i++;
    counters.links[i].name = name;
    counters.links[i].is_up = is_up;
    pthread_mutex_unlock(&lock);
}

static void write_heading(hm_buffer *out, const char *name, const char *type, const char *help) {
    hm_buffer_printf(out, "# HELP hangbot_%s %s\n# TYPE hangbot_%s %s\n", name, help, name, type);
}

static void write_number(hm_buffer *out, const char *name, const char *type, const char *help,
                         size_t value) {
    write_heading(out, name, type, help);
    hm_buffer_printf(out, "hangbot_%s %zu\n", name, value);
}

static void write_histogram(hm_buffer *out, const char *name, const char *help,
                            const histogram *histogram) {
    write_heading(out, name, "histogram", help);
    for (size_t i = 0; i < COUNT_OF(bucket_seconds); i++)
        hm_buffer_printf(out, "hangbot_%s_bucket{le=\"%g\"} %zu\n", name, bucket_seconds[i],
                         histogram->buckets[i]);
    hm_buffer_printf(out, "hangbot_%s_bucket{le=\"+Inf\"} %zu\n", name, histogram->count);
    hm_buffer_printf(out, "hangbot_%s_sum %f\n", name, histogram->sum);
    hm_buffer_printf(out, "hangbot_%s_count %zu\n", name, histogram->count);
}

static void write_outcomes(hm_buffer *out) {
    static const char *const kinds[OUTCOME_KINDS] = {[OUTCOME_OTHER] = "other",
                                                     [OUTCOME_MOVED] = "moved",
                                                     [OUTCOME_ASKED_BACK] = "asked_back",
                                                     [OUTCOME_NOT_UNDERSTOOD] = "not_understood"};
    static const char *const modes[] = {"bot_guesses", "player_guesses"};
    static const char *const results[] = {"bot_won", "player_won"};
    write_heading(out, "message_outcomes_total", "counter", "Messages played, by outcome.");
    for (size_t i = 0; i < OUTCOME_KINDS; i++)
        hm_buffer_printf(out, "hangbot_message_outcomes_total{outcome=\"%s\"} %zu\n", kinds[i],
                         counters.outcomes[i]);
    write_heading(out, "games_total", "counter", "Games finished, by mode and result.");
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++)
        for (size_t result = 0; result < COUNT_OF(results); result++)
            hm_buffer_printf(out, "hangbot_games_total{mode=\"%s\",result=\"%s\"} %zu\n",
                             modes[mode], results[result], counters.games[mode][result]);
}

void metrics_write(hm_buffer *out, size_t queued_messages) {
    pthread_mutex_lock(&lock);
    write_heading(out, "requests_total", "counter", "Responses, by route and status.");
    for (size_t i = 0; i < counters.request_series; i++)
        hm_buffer_printf(out, "hangbot_requests_total{route=\"%s\",status=\"%u\"} %zu\n",
                         counters.requests[i].route, counters.requests[i].status,
                         counters.requests[i].count);
    write_histogram(out, "request_duration_seconds", "From a request's first line to its response.",
                    &counters.request_seconds);
    write_histogram(out, "batch_duration_seconds", "To load, play and commit a batch of messages.",
                    &counters.batch_seconds);
    write_number(out, "messages_total", "counter", "Messages played.", counters.messages);
    write_outcomes(out);
    write_number(out, "moves_total", "counter", "Messages that changed a game or a player.",
                 counters.moves);
    write_number(out, "failed_batches_total", "counter", "Batches that the database failed.",
                 counters.failed_batches);
    write_number(out, "dropped_log_lines_total", "counter", "Log lines that stderr did not take.",
                 log_count_dropped());
    write_number(out, "queued_messages", "gauge", "Messages that wait for the writer.",
                 queued_messages);
    write_heading(out, "link_up", "gauge", "Whether each link is connected.");
    for (size_t i = 0; i < LINK_SERIES_MAX && counters.links[i].name; i++)
        hm_buffer_printf(out, "hangbot_link_up{link=\"%s\"} %d\n", counters.links[i].name,
                         counters.links[i].is_up);
    pthread_mutex_unlock(&lock);
}
