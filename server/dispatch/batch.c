#include "server/dispatch/batch.h"
#include "server/clock.h"

#include <assert.h>
#include <time.h>

static job_result play(batch_player *player, job *job) {
    bool is_newcomer =
        job->is_unvouched && !job->message.only_looks && job->rows.conversation.turn == 0;
    if (is_newcomer &&
        !allowance_take(&player->newcomers, player->newcomers_per_minute, clock_seconds())) {
        job->rows.delivery_id = "";
        return JOB_TOO_FAST;
    }
    chat_step(player->world, &player->random, &job->message, &job->rows);
    return JOB_DONE;
}

static store_status attempt(batch_player *player, job *const *jobs, size_t count) {
    assert(count <= LIMIT_BATCH_MESSAGES);
    store_rows *rows[LIMIT_BATCH_MESSAGES];
    time_t now = time(NULL);
    for (size_t i = 0; i < count; i++) {
        rows[i] = &jobs[i]->rows;
        chat_prepare(&jobs[i]->message, now, &jobs[i]->reply, rows[i]);
    }
    store_status status = store_load(player->store, rows, count);
    if (status != STORE_OK)
        return status;
    for (size_t i = 0; i < count; i++)
        jobs[i]->result = play(player, jobs[i]);
    return store_save(player->store, rows, count);
}

store_status batch_run(batch_player *player, job *const *jobs, size_t count) {
    /* A step changes nothing but its rows and reply, so a batch can simply be run again. */
    store_status status = STORE_CONFLICT;
    allowance newcomers = player->newcomers;
    double due = clock_seconds() + LIMIT_RETRY_SECONDS;
    while (status == STORE_CONFLICT && clock_seconds() < due) {
        player->newcomers = newcomers;
        status = attempt(player, jobs, count);
    }
    for (size_t i = 0; status != STORE_OK && i < count; i++)
        jobs[i]->result = JOB_FAILED;
    return status;
}
