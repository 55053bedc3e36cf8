/* The work that the writer thread does on the store. */
#ifndef SERVER_DISPATCH_WRITER_H
#define SERVER_DISPATCH_WRITER_H

#include "server/dispatch/batch.h"

typedef struct {
    batch_player player;
    bool is_failing;
    double move_failed_at; /* 0 if a move has been saved since */
    double swept_at;
    size_t unswept_messages;
} writer;

/* Plays the jobs, and calls each one's `done`. */
void writer_play(writer *writer, job **jobs, size_t count);
/* Answers a list of probes with one commit. */
void writer_probe(writer *writer, job *probes);
/* Takes a small step of expiry, if one is due. */
void writer_sweep(writer *writer);

#endif
