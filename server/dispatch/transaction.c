#include "server/dispatch/transaction.h"
#include "core/hash.h"
#include "server/clock.h"

#include <assert.h>
#include <string.h>

static const double seconds_between_tries_at_a_lock = 0.02;

/* The latest job for each key, in an open hash table that is never over half full. */
typedef struct {
    size_t size;
    job *slots[2 * LIMIT_BATCH_MESSAGES + 1];
    const char *(*key_of)(const job *job);
} latest_jobs;

static const char *player_of(const job *job) {
    return job->message.player;
}

static void start_table(latest_jobs *table, size_t jobs, const char *(*key_of)(const job *job)) {
    table->size = 2 * jobs + 1;
    table->key_of = key_of;
    memset(table->slots, 0, table->size * sizeof(job *));
}

static job **latest_like(latest_jobs *table, const job *job) {
    const char *key = table->key_of(job);
    size_t at = hm_hash(key) % table->size;
    while (table->slots[at] && strcmp(table->key_of(table->slots[at]), key) != 0)
        at = (at + 1) % table->size;
    return &table->slots[at];
}

/* Whether an earlier job of the transaction has changed something that this one has loaded. */
static bool has_stale_rows(const job *job) {
    const store_rows *rows = &job->rows;
    /* `forget me` deletes rows at the end of the transaction, so nothing may build on them. */
    for (const struct job *earlier = job->earlier_by_player; earlier;
         earlier = earlier->earlier_by_player)
        if (earlier->rows.forget_player ||
            (rows->delivery_id[0] && !rows->is_repeat &&
             strcmp(earlier->rows.delivery_id, rows->delivery_id) == 0))
            return true;
    const struct job *last = job->earlier_in_conversation;
    return last && last->rows.forget_player;
}

static void inherit_rows(job *job) {
    const struct job *last = job->earlier_in_conversation;
    if (last) {
        job->rows.conversation = last->rows.conversation;
        job->rows.damage = last->rows.conversation_changed ? NULL : last->rows.damage;
    }
    if (job->earlier_by_player)
        job->rows.player = job->earlier_by_player->rows.player;
}

static void hand_on(bool *earlier_changed, bool *changed) {
    *changed |= *earlier_changed;
    *earlier_changed = false;
}

static bool is_free(const job_runner *runner, const job *job) {
    return !runner->quotas || !job->address[0] || job->message.kind == MESSAGE_LOOK;
}

static bool pay_for_step(job_runner *runner, job *job) {
    if (is_free(runner, job) || job->has_paid_for_step)
        return true;
    double now = clock_seconds();
    job->has_paid_for_step =
        (job->rows.conversation.turn != 0 ||
         quotas_take_visitor(runner->quotas, job->address, job->message.player, now)) &&
        quotas_take(runner->quotas, QUOTA_MESSAGES, job->address,
                    quotas_cost_of_message(job_text(job)), now);
    return job->has_paid_for_step;
}

/* About how much the step adds to the database. A row that replaces another adds nothing. */
static size_t bytes_added(const store_rows *rows, bool is_new, bool had_result) {
    enum { ROW_BYTES = 512, SECRET_BYTES = 64 }; /* with their keys and indexes */
    const store_extras *extras = rows->extras;
    size_t bytes = 0;
    if (is_new)
        bytes += (size_t)ROW_BYTES * (rows->conversation_changed + rows->player_changed);
    if (rows->delivery_id[0] && !rows->is_repeat && !rows->forget_earlier_deliveries)
        bytes += ROW_BYTES + rows->reply->length;
    if (!had_result && (extras->result_changed || extras->senders_result_changed))
        bytes += ROW_BYTES;
    if (extras->keeps_ranking && extras->wants.first_rank == 1 && !had_result &&
        !extras->challenge.is_own)
        bytes += ROW_BYTES + (size_t)extras->player_count * 2 * sizeof *extras->ranking;
    if (extras->adds_manager)
        bytes += ROW_BYTES;
    /* An edit may make a list of one word into a hundred. */
    if (!extras->adds_challenge && !extras->changes_secrets)
        return bytes;
    for (int64_t i = 0; i < extras->challenge.size; i++) {
        const store_secret *secret = &extras->secrets[i];
        bytes += SECRET_BYTES + strlen(secret->secret.cells) + strlen(secret->clue) +
                 strlen(secret->category) + strlen(secret->spelling);
    }
    return bytes + ROW_BYTES;
}

static bool pay_for_rows(job_runner *runner, job *job, size_t bytes) {
    if (is_free(runner, job) || job->has_paid_for_rows || bytes == 0)
        return true;
    job->has_paid_for_rows =
        quotas_take(runner->quotas, QUOTA_BYTES, job->address, bytes, clock_seconds());
    return job->has_paid_for_rows;
}

static job_result play(job_runner *runner, job *job) {
    struct job *last = job->earlier_in_conversation;
    if (job->rows.is_locked)
        job->not_before = clock_seconds() + seconds_between_tries_at_a_lock;
    if (job->rows.is_locked || (last && last->result == JOB_WAITING) || has_stale_rows(job))
        return JOB_WAITING;
    inherit_rows(job);
    if (!pay_for_step(runner, job))
        return JOB_TOO_FAST;
    bool is_new = job->rows.conversation.turn == 0;
    job->rows.extras = &runner->extras;
    chat_turn turn;
    if (chat_read(&turn, runner->worlds, &runner->random, &job->message, &job->rows, &job->reply))
        store_load_extras(runner->store, &job->rows);
    job->outcome = chat_play(&turn);
    bool had_result = runner->extras.has_stored_result;
    job->has_moved = job->rows.conversation_changed;
    if (!pay_for_rows(runner, job, bytes_added(&job->rows, is_new, had_result)))
        return JOB_TOO_FAST;
    store_save_extras(runner->store, &job->rows);
    /* Only the last job to use a row saves it. */
    if (last)
        hand_on(&last->rows.conversation_changed, &job->rows.conversation_changed);
    if (job->earlier_by_player)
        hand_on(&job->earlier_by_player->rows.player_changed, &job->rows.player_changed);
    return JOB_DONE;
}

static void play_in_order(job_runner *runner, job *const *jobs, size_t first, size_t end) {
    latest_jobs by_conversation;
    latest_jobs by_player;
    bool has_forgotten = false;
    bool has_moved_room = false;
    start_table(&by_conversation, end, job_conversation);
    start_table(&by_player, end, player_of);
    for (size_t i = 0; i < first; i++)
        if (jobs[i]->result == JOB_WAITING)
            *latest_like(&by_conversation, jobs[i]) = jobs[i];
    for (size_t i = first; i < end; i++) {
        job *job = jobs[i];
        if (job->result == JOB_OVERLOADED)
            continue;
        struct job **in_conversation = latest_like(&by_conversation, job);
        struct job **of_player = latest_like(&by_player, job);
        job->earlier_in_conversation = *in_conversation;
        job->earlier_by_player = *of_player;
        /* `forget me` also takes its sender's key out of rooms. */
        bool may_be_changed = has_forgotten && job->message.room[0];
        /* A room is moved at the end of the transaction, so its new key is not there yet. */
        bool may_be_moved = has_moved_room && job->message.room[0];
        job->result = may_be_changed || may_be_moved ? JOB_WAITING : play(runner, job);
        has_forgotten |= job->result == JOB_DONE && job->rows.forget_player;
        has_moved_room |= job->result == JOB_DONE && job->rows.new_key;
        if (job->result != JOB_TOO_FAST)
            *in_conversation = job;
        if (job->result == JOB_DONE)
            *of_player = job;
    }
}

store_status transaction_run(job_runner *runner, job *const *jobs, size_t first, size_t end) {
    assert(end <= LIMIT_BATCH_MESSAGES);
    store_rows *rows[LIMIT_BATCH_MESSAGES];
    size_t count = 0;
    double started = clock_seconds();
    for (size_t i = first; i < end; i++) {
        jobs[i]->result = job_is_overdue(jobs[i], started) ? JOB_OVERLOADED : JOB_WAITING;
        chat_prepare(&jobs[i]->message, runner->now, &jobs[i]->reply, &jobs[i]->rows);
        if (jobs[i]->result == JOB_WAITING)
            rows[count++] = &jobs[i]->rows;
    }
    store_status status = count > 0 ? store_load(runner->store, rows, count) : STORE_OK;
    if (status != STORE_OK || count == 0)
        return status;
    play_in_order(runner, jobs, first, end);

    count = 0;
    double finished = clock_seconds();
    for (size_t i = first; i < end; i++) {
        if (jobs[i]->result != JOB_DONE)
            continue;
        /* Later jobs may have built on its move, so all are run again without it. */
        if (job_is_overdue(jobs[i], finished))
            return store_abandon(runner->store);
        rows[count++] = &jobs[i]->rows;
    }
    return store_save(runner->store, rows, count);
}
