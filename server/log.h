/* The log, on stderr. Nothing that a player wrote, no key and no credential may be passed to it. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include "core/buffer.h"

typedef enum { LOG_ERROR, LOG_WARNING, LOG_INFO, LOG_DEBUG } log_level;

/* Call before any thread starts. Returns false for an unknown name. */
bool log_set_level(const char *name);
/* Starts the thread that writes to stderr. Call it once: see log_queue_start. */
void log_start(void);
void log_write(log_level level, const char *format, ...) HM_PRINTF(2, 3);

#endif
