#include "server/cli/progress.h"
#include "server/clock.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static const double quiet_seconds = 0.3;
static const double seconds_between_reports = 0.1;

static bool report(void *context, size_t done, size_t total) {
    progress_line *line = context;
    double now = clock_seconds();
    if (now >= line->next_report) {
        fprintf(stderr, "\r%s: %zu%%\033[K", line->label, total ? done * 100 / total : 100);
        line->next_report = now + seconds_between_reports;
        line->is_shown = true;
    }
    return true;
}

hm_progress progress_begin(progress_line *line, const char *label) {
    *line = (progress_line){.label = label, .next_report = INFINITY};
    if (isatty(STDERR_FILENO))
        line->next_report = clock_seconds() + quiet_seconds;
    return (hm_progress){report, line};
}

void progress_end(const progress_line *line) {
    if (line->is_shown)
        fputs("\r\033[K", stderr);
}
