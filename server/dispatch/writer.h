/* The work that the writer thread does on the store. */
#ifndef SERVER_DISPATCH_WRITER_H
#define SERVER_DISPATCH_WRITER_H

#include "server/dispatch/batch.h"
#include "server/dispatch/calendar.h"

typedef struct {
    job_runner runner;
    calendar calendar;
    bool is_failing;
    double move_failed_at; /* 0 if a move has been saved since */
    double damage_logged_at, lock_logged_at;
    double swept_at, tidied_at, run_noted_at;
    size_t unswept_messages;
    bool is_sweep_due_now, is_forgetting;
} writer;

void writer_start(writer *writer);
/* Plays the jobs, and calls each one's `done`. Those that must wait are moved to the front
 * of `jobs`, and it returns how many they are. */
size_t writer_play(writer *writer, job **jobs, size_t count);
/* Answers a list of probes with one commit. */
void writer_probe(writer *writer, job *probes);
/* Takes a small step of expiry and forgetting, if one is due. Says whether the next is due now. */
bool writer_run_upkeep(writer *writer);

#endif
