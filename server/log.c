/*
 * Lines gather in one buffer while the log's thread writes out the other. Only that thread ever
 * blocks on stderr, which stays in blocking mode, since other processes may share it.
 */
#include "server/log.h"
#include "core/array.h"
#include "server/limits.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char *const level_names[] = {"error", "warning", "info", "debug"};
static log_level threshold = LOG_INFO;
static char storage[2][LIMIT_LOG_QUEUE_BYTES];
static bool is_started, is_file;
static atomic_size_t dropped;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards what follows */
static pthread_cond_t has_lines = PTHREAD_COND_INITIALIZER;
static pthread_cond_t has_progressed = PTHREAD_COND_INITIALIZER;
static hm_buffer waiting;
static bool is_writing;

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

/* A pipe keeps up to PIPE_BUF bytes together, so other writers' lines never land inside ours. */
static size_t next_piece(const char *text, size_t length) {
    const char *last = length > PIPE_BUF && !is_file ? memrchr(text, '\n', PIPE_BUF) : NULL;
    return last ? (size_t)(last + 1 - text) : length;
}

/* Returns how many of the lines could not be written. */
static size_t write_lines(const hm_buffer *lines) {
    const char *at = lines->text;
    const char *end = at + lines->length;
    while (at < end) {
        ssize_t written = write(STDERR_FILENO, at, next_piece(at, (size_t)(end - at)));
        if (written > 0)
            at += written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    size_t lost = 0;
    for (; at < end; at++)
        lost += *at == '\n';
    return lost;
}

/* Waits for lines, and leaves an empty buffer in their place. */
static hm_buffer take_lines(void) {
    pthread_mutex_lock(&lock);
    is_writing = false;
    pthread_cond_broadcast(&has_progressed);
    while (waiting.length == 0)
        pthread_cond_wait(&has_lines, &lock);
    hm_buffer lines = waiting;
    waiting = hm_buffer_over(storage[lines.text == storage[0]], sizeof *storage);
    is_writing = true;
    pthread_cond_broadcast(&has_progressed);
    pthread_mutex_unlock(&lock);
    return lines;
}

static bool report_drops(size_t count) {
    hm_buffer line = HM_BUFFER(LIMIT_LOG_LINE_BYTES);
    begin_line(&line, LOG_WARNING);
    hm_buffer_printf(&line, "dropped %zu log lines that stderr did not take\n", count);
    return write_lines(&line) == 0;
}

static void *run(void *unused) {
    for (size_t reported = 0;;) {
        hm_buffer lines = take_lines();
        /* Lines that are dropped from here on came after the next buffer's. */
        size_t unreported = dropped - reported;
        dropped += write_lines(&lines);
        if (unreported > 0 && report_drops(unreported))
            reported += unreported;
        /* Lets lines gather, so that a busy server pays for neither a wake nor a write for each. */
        poll(NULL, 0, LIMIT_LOG_DELAY_MILLISECONDS);
    }
    return unused;
}

/* Waits until the lines are out, or gives up on a reader that does not take them. */
static void flush(void) {
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    due.tv_sec += LIMIT_LOG_FLUSH_SECONDS;
    pthread_mutex_lock(&lock);
    while (is_writing || waiting.length > 0) {
        if (is_file)
            pthread_cond_wait(&has_progressed, &lock);
        else if (pthread_cond_clockwait(&has_progressed, &lock, CLOCK_MONOTONIC, &due) != 0)
            break;
    }
    pthread_mutex_unlock(&lock);
}

void log_start(void) {
    struct stat status;
    is_file = fstat(STDERR_FILENO, &status) == 0 && S_ISREG(status.st_mode);
    waiting = hm_buffer_over(storage[0], sizeof *storage);
    /* The new thread inherits the mask, so it gets no signal. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_t thread;
    is_started = pthread_create(&thread, NULL, run, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (is_started)
        pthread_detach(thread);
    atexit(flush);
}

static bool has_room(const hm_buffer *line) {
    return line->length <= waiting.limit - waiting.length;
}

static void add_line(const hm_buffer *line) {
    if (!is_started) {
        dropped += write_lines(line);
        return;
    }
    pthread_mutex_lock(&lock);
    while (is_file && !has_room(line))
        pthread_cond_wait(&has_progressed, &lock);
    if (has_room(line))
        hm_buffer_add_bytes(&waiting, line->text, line->length);
    else
        dropped++;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&has_lines);
}

size_t log_count_dropped(void) {
    return dropped;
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
    add_line(&line);
}
