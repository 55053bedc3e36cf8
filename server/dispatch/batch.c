#include "server/dispatch/batch.h"
#include "server/clock.h"
#include "server/log.h"

/*
 * For a lock that the store cannot detect beforehand. Each try blocks the writer until the lock
 * times out, so tries are kept well apart.
 */
static const double lock_timeout_retry_seconds = 1;

typedef struct {
    job_runner *runner;
    job *const *jobs;
    double due; /* when to stop retrying and splitting */
    store_status failure;
} batch;

/* Makes the next try skip the jobs whose rows are locked. Returns false if the last one did. */
static bool start_skipping_locked(const batch *batch, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (batch->jobs[i]->rows.may_be_locked && batch->jobs[i]->result != JOB_OVERLOADED)
            return false;
    for (size_t i = first; i < end; i++)
        batch->jobs[i]->rows.may_be_locked = true;
    return true;
}

/* A step changes nothing but its rows and reply, so a transaction can simply be run again. */
static store_status run_with_retries(const batch *batch, size_t first, size_t end) {
    store_status status = STORE_OK;
    do
        status = transaction_run(batch->runner, batch->jobs, first, end);
    while ((status == STORE_CONFLICT ||
            (status == STORE_LOCKED && start_skipping_locked(batch, first, end))) &&
           clock_seconds() < batch->due);
    return status;
}

/*
 * Runs the jobs in one transaction. If that fails because of particular rows, it runs each half by
 * itself, and so on down, until only the jobs with those rows fail or wait.
 */
static void run_range(batch *batch, size_t first, size_t end) {
    bool is_alone = end - first == 1;
    store_status status = run_with_retries(batch, first, end);
    /* Another server may just have taken a key, such as the daily word's. A second try finds it. */
    if (status == STORE_REJECTED && is_alone)
        status = run_with_retries(batch, first, end);
    if (status == STORE_OK)
        return;

    bool has_bad_row = status == STORE_DAMAGED || status == STORE_REJECTED;
    bool is_in_some_rows = status == STORE_LOCKED || has_bad_row;
    if (is_in_some_rows && !is_alone && clock_seconds() < batch->due) {
        run_range(batch, first, first + (end - first) / 2);
        run_range(batch, first + (end - first) / 2, end);
        return;
    }
    batch->failure = status;
    bool has_failed = status == STORE_FAILED || (has_bad_row && is_alone);
    if (status == STORE_REJECTED && is_alone)
        log_write(LOG_ERROR, "the database rejected a row, so one message failed: %s",
                  store_error(batch->runner->store));
    for (size_t i = first; i < end; i++) {
        if (batch->jobs[i]->result != JOB_OVERLOADED)
            batch->jobs[i]->result = has_failed ? JOB_FAILED : JOB_WAITING;
        if (status == STORE_LOCKED && is_alone)
            batch->jobs[i]->not_before = clock_seconds() + lock_timeout_retry_seconds;
    }
}

store_status batch_run(job_runner *runner, job *const *jobs, size_t count) {
    batch batch = {runner, jobs, clock_seconds() + LIMIT_ISOLATION_SECONDS, STORE_OK};
    run_range(&batch, 0, count);
    return batch.failure;
}
