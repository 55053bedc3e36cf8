/* Runs a batch of jobs, so that a locked or damaged row affects only the jobs that use it. */
#ifndef SERVER_DISPATCH_BATCH_H
#define SERVER_DISPATCH_BATCH_H

#include "server/dispatch/transaction.h"

/*
 * Sets each job's result. A batch takes one transaction unless something is wrong. Returns the
 * status of the last that failed, with its cause in store_error, or STORE_OK if none did.
 */
store_status batch_run(job_runner *runner, job *const *jobs, size_t count);

#endif
