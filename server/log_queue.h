/* Writes the log to stderr on its own thread, so that a stuck reader blocks no other.
 */
#ifndef SERVER_LOG_QUEUE_H
#define SERVER_LOG_QUEUE_H

#include "core/buffer.h"

/*
 * Call before other threads start, with the signals blocked that this one must not get. Until then,
 * and if it cannot start, lines are written at once. `report_drops` makes the line that says how
 * many were lost.
 */
void log_queue_start(void (*report_drops)(hm_buffer *line, size_t count));
/* Adds a whole line. If the queue is full this drops it, unless stderr is a file. */
void log_queue_add(const hm_buffer *line);
size_t log_queue_dropped(void);
/* Waits until the lines are out, or gives up on a reader that does not take them. */
void log_queue_flush(void);

#endif
