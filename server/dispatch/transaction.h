/* Plays jobs in order in one transaction, each on the rows as the one before left them. */
#ifndef SERVER_DISPATCH_TRANSACTION_H
#define SERVER_DISPATCH_TRANSACTION_H

#include "server/dispatch/job.h"
#include "server/dispatch/quotas.h"

/* What it takes to play jobs. It belongs to one thread. */
typedef struct {
    store *store;
    const chat_world *worlds;
    hm_random random;
    int64_t now;         /* the time that the rows are given */
    quotas *quotas;      /* NULL for no limits */
    store_extras extras; /* each step's in turn */
} job_runner;

/*
 * Plays the jobs from `first` to before `end`, and sets their results if it returns STORE_OK. Those
 * before `first` have been dealt with: no job overtakes one of its conversation that is waiting.
 */
store_status transaction_run(job_runner *runner, job *const *jobs, size_t first, size_t end);

#endif
