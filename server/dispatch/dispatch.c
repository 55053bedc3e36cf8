#include "server/dispatch/dispatch.h"
#include "server/clock.h"
#include "server/dispatch/queue.h"
#include "server/dispatch/writer.h"
#include "server/entropy.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct dispatch {
    dispatch_settings settings;
    pthread_t thread;
    writer writer;
    quotas quotas;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t has_work;
    pthread_cond_t has_done_task;
    queue messages, probes;
    limiter limiter;
    void (*task)(void *context);
    void *task_context;
    double busy_since; /* 0 while the writer waits for work */
    bool is_stopping;
};

typedef struct {
    job *batch[LIMIT_BATCH_MESSAGES];
    size_t count;
    job *probes;
} work;

/* An idle server still sweeps, and a job that waits for a lock is soon tried again. */
static void wait_for_work(dispatch *dispatch) {
    enum { BILLION = 1000000000, IDLE_NS = BILLION, WAITING_NS = BILLION / 100 };
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    due.tv_nsec += dispatch->messages.length > 0 ? WAITING_NS : IDLE_NS;
    due.tv_sec += due.tv_nsec / BILLION;
    due.tv_nsec %= BILLION;
    dispatch->busy_since = 0;
    pthread_cond_timedwait(&dispatch->has_work, &dispatch->lock, &due);
}

static bool take_work(dispatch *dispatch, work *work) {
    dispatch->busy_since = clock_seconds();
    work->count = queue_take_batch(&dispatch->messages, work->batch, dispatch->settings.max_batch,
                                   dispatch->busy_since);
    work->probes = dispatch->probes.first;
    if (work->probes)
        dispatch->probes = (queue){0};
    return work->count > 0 || work->probes || dispatch->task;
}

/* Takes back the jobs that are left in `work`, and fills it. Returns false when it is time to stop.
 */
static bool exchange_work(dispatch *dispatch, work *work, bool may_wait) {
    pthread_mutex_lock(&dispatch->lock);
    queue_put_back(&dispatch->messages, work->batch, work->count);
    bool goes_on =
        !dispatch->is_stopping || dispatch->messages.length + dispatch->probes.length > 0;
    if (!take_work(dispatch, work) && goes_on && may_wait) {
        wait_for_work(dispatch);
        take_work(dispatch, work);
    }
    if (dispatch->task) {
        pthread_mutex_unlock(&dispatch->lock);
        dispatch->task(dispatch->task_context);
        pthread_mutex_lock(&dispatch->lock);
        dispatch->task = NULL;
        pthread_cond_signal(&dispatch->has_done_task);
    }
    pthread_mutex_unlock(&dispatch->lock);
    return goes_on;
}

static void *run_writer(void *context) {
    dispatch *dispatch = context;
    writer *writer = &dispatch->writer;
    writer_start(writer);
    for (work work = {0}; exchange_work(dispatch, &work, !writer_run_upkeep(writer));) {
        work.count = writer_play(writer, work.batch, work.count);
        if (work.probes)
            writer_probe(writer, work.probes);
    }
    return NULL;
}

dispatch *dispatch_start(store *store, const chat_world *worlds, dispatch_settings settings) {
    dispatch *dispatch = calloc(1, sizeof *dispatch);
    if (!dispatch)
        return NULL;
    dispatch->settings = settings;
    dispatch->writer.runner = (job_runner){
        .store = store, .worlds = worlds, .random = {entropy_draw()}, .quotas = &dispatch->quotas};
    dispatch->quotas.rate_limit = settings.rate_limit;
    dispatch->quotas.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    dispatch->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    dispatch->has_done_task = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&dispatch->has_work, &steady);
    pthread_condattr_destroy(&steady);
    if (pthread_create(&dispatch->thread, NULL, run_writer, dispatch) == 0)
        return dispatch;
    free(dispatch);
    return NULL;
}

/*
 * The writer charges an address for a message, once it knows whether the visitor is new. This keeps
 * out of the queue what it would surely refuse.
 */
static bool can_address_pay(quotas *quotas, const job *job, size_t cost) {
    if (job->message.kind == MESSAGE_LOOK)
        return quotas_take(quotas, QUOTA_READS, job->address, cost, job->queued_at);
    size_t list_bytes = cost > 1 ? strlen(job_text(job)) : 0;
    return quotas_have(quotas, QUOTA_MESSAGES, job->address, cost, job->queued_at) &&
           quotas_have(quotas, QUOTA_BYTES, job->address, list_bytes, job->queued_at);
}

static bool is_within_limits(dispatch *dispatch, const job *job) {
    /* A player pays a share of a list's cost, so that one who sets a long list can still play. */
    enum { LIST_DISCOUNT = 10 };
    size_t cost = quotas_cost_of_message(job_text(job));
    return allowance_take(limiter_find(&dispatch->limiter, job->message.player),
                          (rate){dispatch->settings.rate_limit, 60}, 1 + cost / LIST_DISCOUNT,
                          job->queued_at) &&
           (!job->address[0] || can_address_pay(&dispatch->quotas, job, cost));
}

/* JOB_DONE means that the job may join the queue. */
static job_result admit(dispatch *dispatch, const queue *queue, const job *job) {
    if (dispatch->is_stopping)
        return JOB_STOPPING;
    bool is_stalled =
        dispatch->busy_since > 0 && job->queued_at > dispatch->busy_since + LIMIT_STALL_SECONDS;
    if (!queue_has_room(queue, job) || is_stalled)
        return JOB_OVERLOADED;
    return job->is_probe || is_within_limits(dispatch, job) ? JOB_DONE : JOB_TOO_FAST;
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

void dispatch_run_task(dispatch *dispatch, void (*task)(void *context), void *context) {
    pthread_mutex_lock(&dispatch->lock);
    dispatch->task = task;
    dispatch->task_context = context;
    pthread_cond_signal(&dispatch->has_work);
    while (dispatch->task)
        pthread_cond_wait(&dispatch->has_done_task, &dispatch->lock);
    pthread_mutex_unlock(&dispatch->lock);
}

size_t dispatch_queue_length(dispatch *dispatch) {
    pthread_mutex_lock(&dispatch->lock);
    size_t length = dispatch->messages.length;
    pthread_mutex_unlock(&dispatch->lock);
    return length;
}

quotas *dispatch_quotas(dispatch *dispatch) {
    return &dispatch->quotas;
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
