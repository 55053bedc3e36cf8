/* The log, on stderr. Nothing that a player wrote, no key and no credential may be passed to it. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include "core/buffer.h"

typedef enum { LOG_ERROR, LOG_WARNING, LOG_INFO, LOG_DEBUG } log_level;

/* Call before any thread starts. Returns false for an unknown name. */
bool log_set_level(const char *name);
/*
 * Starts a thread that writes the lines, so that a stuck reader of stderr blocks no other. Call it
 * once, before other threads start. Until then, and if it cannot start, lines are written at once.
 */
void log_start(void);
/* If the queue of lines is full this drops the line, unless stderr is a file. */
void log_write(log_level level, const char *format, ...) HM_PRINTF(2, 3);
size_t log_count_dropped(void);

#endif
