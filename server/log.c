#include "server/log.h"
#include "core/array.h"

#include <stdio.h>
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

void log_write(log_level level, const char *format, ...) {
    if (level > threshold)
        return;
    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));

    hm_buffer event = HM_BUFFER(1024);
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&event, format, arguments);
    va_end(arguments);
    for (size_t at = 0; at < event.length; at++)
        if ((unsigned char)event.text[at] < ' ')
            event.text[at] = ' ';
    fprintf(stderr, "%s %s %s\n", stamp, level_names[level], event.text);
}
