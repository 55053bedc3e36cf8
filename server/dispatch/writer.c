#include "server/dispatch/writer.h"
#include "server/clock.h"
#include "server/log.h"
#include "server/metrics.h"

#include <time.h>

enum { MESSAGES_PER_SWEEP = STORE_SWEEP_KEYS * 3 / 4 };

/* A probe is a smaller write than a move, so it can pass on a disk that is too full for one. */
static const double seconds_unready_after_failure = 2;

/* An outage is logged as it begins and ends, not for each message. */
static void note_health(writer *writer, store_status status) {
    bool is_failing = status != STORE_OK;
    if (is_failing)
        log_write(writer->is_failing ? LOG_DEBUG : LOG_ERROR, "the database failed: %s",
                  store_error(writer->player.store));
    else if (writer->is_failing)
        log_write(LOG_INFO, "the database works again");
    writer->is_failing = is_failing;
}

/* Their callers have given up, and may have sent them again. Returns how many jobs are left. */
static size_t refuse_overdue(job **jobs, size_t count, double now) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        job *job = jobs[i];
        if (now < job->queued_at + LIMIT_WAIT_SECONDS) {
            jobs[kept++] = job;
        } else {
            job->result = JOB_OVERLOADED;
            job->done(job->context);
        }
    }
    return kept;
}

void writer_play(writer *writer, job **jobs, size_t count) {
    double started = clock_seconds();
    count = refuse_overdue(jobs, count, started);
    if (count == 0)
        return;
    store_status status = batch_run(&writer->player, jobs, count);
    double seconds = clock_seconds() - started;
    size_t moves = 0;
    for (size_t i = 0; i < count; i++)
        moves += jobs[i]->rows.conversation_changed;
    if (status != STORE_OK || moves > 0) {
        note_health(writer, status);
        writer->move_failed_at = status == STORE_OK ? 0 : started + seconds;
    }
    metrics_count_batch(count, moves, seconds, status == STORE_OK);
    log_write(LOG_DEBUG, "a batch of %zu took %.1f ms", count, seconds * 1000);
    writer->unswept_messages += count;
    for (size_t i = 0; i < count; i++)
        jobs[i]->done(jobs[i]->context);
}

void writer_probe(writer *writer, job *probes) {
    bool is_ready = writer->move_failed_at == 0 ||
                    clock_seconds() > writer->move_failed_at + seconds_unready_after_failure;
    if (is_ready) {
        note_health(writer, store_probe(writer->player.store));
        is_ready = !writer->is_failing;
    }
    for (job *probe = probes, *next = NULL; probe; probe = next) {
        next = probe->next;
        probe->result = is_ready ? JOB_DONE : JOB_FAILED;
        probe->done(probe->context);
    }
}

/* Steps come with time and with traffic, so that they visit rows faster than messages add them. */
void writer_sweep(writer *writer) {
    double now = clock_seconds();
    bool is_owed = writer->unswept_messages >= MESSAGES_PER_SWEEP;
    if (writer->is_failing || (!is_owed && now < writer->swept_at + 1))
        return;
    writer->swept_at = now;
    writer->unswept_messages -= is_owed ? MESSAGES_PER_SWEEP : 0;
    int64_t today = time(NULL);
    store_cutoffs cutoffs = {.conversations = today - (int64_t)LIMIT_GAME_DAYS * LIMIT_DAY_SECONDS,
                             .deliveries = today - (int64_t)LIMIT_DELIVERY_DAYS * LIMIT_DAY_SECONDS,
                             .challenges = today};
    if (store_sweep(writer->player.store, cutoffs) == STORE_FAILED)
        note_health(writer, STORE_FAILED);
}
