#include "server/dispatch/writer.h"
#include "server/clock.h"
#include "server/log.h"
#include "server/metrics.h"

#include <time.h>

enum {
    MESSAGES_PER_SWEEP = STORE_STEP_ROWS * 3 / 4,
    SECONDS_PER_TIDY = 10,
    SECONDS_PER_NOTE = 3600,
    SECONDS_PER_WARNING = 60
};

/* A probe is a smaller write than a move, so it can pass on a disk that is too full for one. */
static const double seconds_unready_after_failure = 2;

/* Whether so many seconds have passed since `*last`. If so, it sets `*last` to now. */
static bool is_due(double *last, double seconds) {
    double now = clock_seconds();
    if (*last != 0 && now < *last + seconds)
        return false;
    *last = now;
    return true;
}

/* An outage is logged as it begins and ends, and a fault in a few rows once a minute. */
static void log_health(writer *writer, store_status status) {
    const char *error = store_error(writer->runner.store);
    if (status == STORE_DAMAGED && is_due(&writer->damage_logged_at, SECONDS_PER_WARNING))
        log_write(
            LOG_ERROR,
            "part of the database is damaged, and its rows are passed over; restore a backup: %s",
            error);
    if (status != STORE_OK && status != STORE_FAILED && status != STORE_BUSY)
        return;
    bool is_failing = status != STORE_OK;
    if (is_failing)
        log_write(writer->is_failing ? LOG_DEBUG : LOG_ERROR, "the database failed: %s", error);
    else if (writer->is_failing)
        log_write(LOG_INFO, "the database works again");
    writer->is_failing = is_failing;
}

static void log_job_problems(writer *writer, const job *job, store_status status) {
    bool is_locked = job->result == JOB_WAITING && (job->rows.is_locked || status == STORE_LOCKED);
    if (is_locked && is_due(&writer->lock_logged_at, SECONDS_PER_WARNING))
        log_write(LOG_WARNING, "a conversation is waiting for a lock that another session holds");
    if (job->result == JOB_DONE && job->rows.damage)
        log_write(LOG_WARNING, "a stored game cannot be played: %s", job->rows.damage);
}

void writer_start(writer *writer) {
    int64_t last_run = 0;
    store_shorten_lock_timeout(writer->runner.store);
    store_last_run(writer->runner.store, &last_run);
    writer->calendar = calendar_start(time(NULL), clock_seconds(), last_run);
}

size_t writer_play(writer *writer, job **jobs, size_t count) {
    if (count == 0)
        return 0;
    double started = clock_seconds();
    /* Rows saved while the clock has jumped back would seem old as soon as it returned. */
    int64_t wall = time(NULL);
    int64_t trusted = calendar_read(&writer->calendar, wall, started);
    writer->runner.now = wall > trusted ? wall : trusted;
    store_status status = batch_run(&writer->runner, jobs, count);
    double seconds = clock_seconds() - started;
    size_t played = 0;
    size_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        if (jobs[i]->result == JOB_DONE)
            metrics_count_outcome(jobs[i]->outcome);
        played += jobs[i]->result == JOB_DONE;
        moves += jobs[i]->result == JOB_DONE && jobs[i]->has_moved;
        writer->is_forgetting |= jobs[i]->result == JOB_DONE && jobs[i]->rows.forget_player;
        log_job_problems(writer, jobs[i], status);
    }
    if (status != STORE_OK || moves > 0) {
        log_health(writer, status);
        writer->move_failed_at = status == STORE_FAILED ? started + seconds : 0;
    }
    metrics_count_batch(played, moves, seconds, status == STORE_OK);
    log_write(LOG_DEBUG, "a batch of %zu took %.1f ms", count, seconds * 1000);
    writer->unswept_messages += played;
    size_t waiting = 0;
    for (size_t i = 0; i < count; i++) {
        if (jobs[i]->result == JOB_WAITING)
            jobs[waiting++] = jobs[i];
        else
            jobs[i]->done(jobs[i]->context);
    }
    return waiting;
}

void writer_probe(writer *writer, job *probes) {
    bool is_ready = writer->move_failed_at == 0 ||
                    clock_seconds() > writer->move_failed_at + seconds_unready_after_failure;
    if (is_ready) {
        store_status status = store_probe(writer->runner.store);
        log_health(writer, status);
        is_ready = status == STORE_OK;
    }
    for (job *probe = probes, *next = NULL; probe; probe = next) {
        next = probe->next;
        probe->result = is_ready ? JOB_DONE : JOB_FAILED;
        probe->done(probe->context);
    }
}

/* Upkeep may change nothing, so its success says nothing of whether moves can be saved. */
static bool has_worked(writer *writer, store_status status) {
    status = status == STORE_REJECTED ? STORE_FAILED : status;
    if (status == STORE_FAILED || status == STORE_DAMAGED)
        log_health(writer, status);
    return status == STORE_OK;
}

static void sweep(writer *writer) {
    int64_t wall = time(NULL);
    int64_t trusted = calendar_read(&writer->calendar, wall, clock_seconds());
    int64_t now = wall < trusted ? wall : trusted;
    store_cutoffs cutoffs = {.conversations = now - (int64_t)LIMIT_KEPT_DAYS * LIMIT_DAY_SECONDS,
                             .deliveries = now - (int64_t)LIMIT_DELIVERY_DAYS * LIMIT_DAY_SECONDS,
                             .challenges = now};
    store_status status = store_sweep(writer->runner.store, cutoffs, &writer->is_sweep_due_now);
    writer->is_sweep_due_now &= has_worked(writer, status) || status == STORE_DAMAGED;
    if (wall == trusted && is_due(&writer->run_noted_at, SECONDS_PER_NOTE))
        has_worked(writer, store_note_run(writer->runner.store, trusted));
}

bool writer_run_upkeep(writer *writer) {
    store *store = writer->runner.store;
    if (is_due(&writer->tidied_at, SECONDS_PER_TIDY)) {
        store_tidy(store);
        /* Another server, or an earlier run, may have left someone half forgotten. */
        writer->is_forgetting = true;
        if (writer->is_failing)
            log_health(writer, store_probe(store));
    }
    if (writer->is_failing)
        return false;
    if (writer->is_forgetting &&
        !has_worked(writer, store_forget_more(store, &writer->is_forgetting)))
        writer->is_forgetting = false;
    /* Sweep once a second, and more often under load, to visit rows faster than they are added.
     */
    bool is_behind = writer->unswept_messages >= MESSAGES_PER_SWEEP;
    writer->unswept_messages -= is_behind ? MESSAGES_PER_SWEEP : 0;
    if (is_due(&writer->swept_at, is_behind || writer->is_sweep_due_now ? 0 : 1))
        sweep(writer);
    return writer->is_forgetting || writer->is_sweep_due_now;
}
