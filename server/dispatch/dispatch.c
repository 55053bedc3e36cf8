#include "server/dispatch/dispatch.h"
#include "server/clock.h"
#include "server/dispatch/queue.h"
#include "server/dispatch/writer.h"
#include "server/entropy.h"

#include <pthread.h>
#include <stdlib.h>

struct dispatch {
    dispatch_settings settings;
    pthread_t thread;
    writer writer;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t has_work;
    queue messages, probes;
    limiter limiter;
    double busy_since; /* 0 while the writer waits for work */
    bool is_stopping;
};

typedef struct {
    job *batch[LIMIT_BATCH_MESSAGES];
    size_t count;
    job *probes;
} work;

/* Waits up to a second, so that an idle server still sweeps. Returns false when it is time to stop.
 */
static bool wait_for_work(dispatch *dispatch, work *work) {
    struct timespec due;
    clock_gettime(CLOCK_REALTIME, &due);
    due.tv_sec++;
    pthread_mutex_lock(&dispatch->lock);
    dispatch->busy_since = 0;
    if (dispatch->messages.length + dispatch->probes.length == 0 && !dispatch->is_stopping)
        pthread_cond_timedwait(&dispatch->has_work, &dispatch->lock, &due);
    work->count = queue_take_batch(&dispatch->messages, work->batch, dispatch->settings.max_batch);
    work->probes = dispatch->probes.first;
    dispatch->probes = (queue){0};
    dispatch->busy_since = clock_seconds();
    bool goes_on = work->count > 0 || work->probes || !dispatch->is_stopping;
    pthread_mutex_unlock(&dispatch->lock);
    return goes_on;
}

static void *run_writer(void *context) {
    dispatch *dispatch = context;
    for (work work; wait_for_work(dispatch, &work);) {
        writer_play(&dispatch->writer, work.batch, work.count);
        if (work.probes)
            writer_probe(&dispatch->writer, work.probes);
        writer_sweep(&dispatch->writer);
    }
    return NULL;
}

dispatch *dispatch_start(store *store, const chat_world *world, dispatch_settings settings) {
    dispatch *dispatch = calloc(1, sizeof *dispatch);
    if (!dispatch)
        return NULL;
    dispatch->settings = settings;
    dispatch->writer.player = (batch_player){.store = store,
                                             .world = world,
                                             .random = {entropy_draw()},
                                             .newcomers_per_minute = settings.rate_limit};
    dispatch->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    dispatch->has_work = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    if (pthread_create(&dispatch->thread, NULL, run_writer, dispatch) == 0)
        return dispatch;
    free(dispatch);
    return NULL;
}

/* JOB_DONE means that the job may join the queue. */
static job_result admit(dispatch *dispatch, const queue *queue, const job *job) {
    if (dispatch->is_stopping)
        return JOB_STOPPING;
    bool is_stalled =
        dispatch->busy_since > 0 && job->queued_at > dispatch->busy_since + LIMIT_STALL_SECONDS;
    if (queue->length >= LIMIT_QUEUED_MESSAGES || is_stalled)
        return JOB_OVERLOADED;
    bool is_allowed =
        job->is_probe || allowance_take(limiter_find(&dispatch->limiter, job->message.player),
                                        dispatch->settings.rate_limit, job->queued_at);
    return is_allowed ? JOB_DONE : JOB_TOO_FAST;
}

void dispatch_submit(dispatch *dispatch, job *job) {
    queue *queue = job->is_probe ? &dispatch->probes : &dispatch->messages;
    job->queued_at = clock_seconds();
    pthread_mutex_lock(&dispatch->lock);
    job->result = admit(dispatch, queue, job);
    bool is_accepted = job->result == JOB_DONE;
    if (is_accepted)
        queue_add(queue, job);
    pthread_mutex_unlock(&dispatch->lock);
    if (is_accepted)
        pthread_cond_signal(&dispatch->has_work);
    else
        job->done(job->context);
}

size_t dispatch_queue_length(dispatch *dispatch) {
    pthread_mutex_lock(&dispatch->lock);
    size_t length = dispatch->messages.length;
    pthread_mutex_unlock(&dispatch->lock);
    return length;
}

void dispatch_stop(dispatch *dispatch) {
    pthread_mutex_lock(&dispatch->lock);
    bool was_running = !dispatch->is_stopping;
    dispatch->is_stopping = true;
    pthread_cond_signal(&dispatch->has_work);
    pthread_mutex_unlock(&dispatch->lock);
    if (was_running)
        pthread_join(dispatch->thread, NULL);
}

void dispatch_free(dispatch *dispatch) {
    if (dispatch)
        dispatch_stop(dispatch);
    free(dispatch);
}
