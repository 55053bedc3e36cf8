#include "server/log.h"
#include "core/array.h"
#include "server/limits.h"
#include "server/log_queue.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *const level_names[] = {"error", "warning", "info", "debug"};
static log_level threshold = LOG_INFO;

bool log_set_level(const char *name) {
    for (size_t level = 0; level < COUNT_OF(level_names); level++) {
        if (strcmp(level_names[level], name) == 0) {
            threshold = (log_level)level;
            return true;
        }
    }
    return false;
}

static void begin_line(hm_buffer *line, log_level level) {
    static _Thread_local time_t stamped;
    static _Thread_local char stamp[32];
    time_t now = time(NULL);
    if (now != stamped)
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &(struct tm){0}));
    stamped = now;
    hm_buffer_add(line, stamp);
    hm_buffer_add(line, level_names[level]);
    hm_buffer_add_char(line, ' ');
}

static void report_drops(hm_buffer *line, size_t count) {
    begin_line(line, LOG_WARNING);
    hm_buffer_printf(line, "dropped %zu log lines that stderr did not take\n", count);
}

void log_start(void) {
    log_queue_start(report_drops);
    atexit(log_queue_flush);
}

void log_write(log_level level, const char *format, ...) {
    if (level > threshold)
        return;
    hm_buffer line = HM_BUFFER(LIMIT_LOG_LINE_BYTES);
    begin_line(&line, level);
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    for (size_t at = 0; at < line.length; at++)
        if ((unsigned char)line.text[at] < ' ')
            line.text[at] = ' ';
    /* In place of the terminator, for which even a line that was cut short has room. */
    line.text[line.length++] = '\n';
    log_queue_add(&line);
}
