/* The counters behind /metrics. Any thread may call these. */
#ifndef SERVER_METRICS_H
#define SERVER_METRICS_H

#include "core/buffer.h"
#include "server/outcome.h"

/* `route` must be static, as the paths in the table of routes are. */
void metrics_count_request(const char *route, unsigned status, double seconds);
void metrics_count_batch(size_t messages, size_t moves, double seconds, bool is_committed);
/* For a message that is committed. */
void metrics_count_outcome(message_outcome outcome);

/* `name` must be static. */
void metrics_set_link(const char *name, bool is_up);

/* Adds them all, in Prometheus's text format. */
void metrics_write(hm_buffer *out, size_t queued_messages);

#endif
