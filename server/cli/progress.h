/* A line of progress on stderr, shown only on a terminal and only once the work has proved long. */
#ifndef SERVER_CLI_PROGRESS_H
#define SERVER_CLI_PROGRESS_H

#include "core/hangman.h"

typedef struct {
    const char *label;
    double next_report;
    bool is_shown;
} progress_line;

hm_progress progress_begin(progress_line *line, const char *label);
void progress_end(const progress_line *line);

#endif
