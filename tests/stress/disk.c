/*
 * Under LD_PRELOAD, this watches a server's disk and makes it misbehave:
 *
 *   DISK_SYNC_MS   is added to each sync
 *   DISK_TRACE     names a file that gets W for each write, S after each sync and R for each send
 *   DISK_DAYS      names a file: the clock is ahead by the number of days that it holds
 *   DISK_FAULT     names a file: while it says "full" writes fail, and while it says "eio" syncs do
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved

/* Declares `real`, the C library's own version of a function. */
#define FIND_REAL(name)                                                                            \
    __typeof__(name) *real = NULL;                                                                 \
    *(void **)&real = dlsym(RTLD_NEXT, #name)

static void trace(const char *event) {
    const char *path = getenv("DISK_TRACE");
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CREAT, S_IRUSR | S_IWUSR) : -1;
    if (file >= 0 && (write(file, event, 1) != 1 || close(file) != 0))
        abort();
}

static bool fails(char fault, int cause) {
    const char *path = getenv("DISK_FAULT");
    int file = path ? open(path, O_RDONLY) : -1;
    if (file < 0)
        return false;
    char first = 0;
    bool is_failing = read(file, &first, 1) == 1 && first == fault;
    close(file);
    errno = cause;
    return is_failing;
}

static int sync_with(int (*real)(int), int file) {
    const char *delay = getenv("DISK_SYNC_MS");
    if (delay)
        usleep((useconds_t)strtoul(delay, NULL, 10) * 1000);
    if (fails('e', EIO))
        return -1;
    int result = real(file);
    trace("S");
    return result;
}

int fsync(int file) {
    FIND_REAL(fsync);
    return sync_with(real, file);
}

int fdatasync(int file) {
    FIND_REAL(fdatasync);
    return sync_with(real, file);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    FIND_REAL(pwrite64);
    if (fails('f', ENOSPC))
        return -1;
    trace("W");
    return real(file, bytes, size, offset);
}

time_t time(time_t *result) {
    FIND_REAL(time);
    char days[8] = "";
    const char *path = getenv("DISK_DAYS");
    int file = path ? open(path, O_RDONLY) : -1;
    if (file >= 0 && (read(file, days, sizeof days - 1) < 0 || close(file) != 0))
        abort();
    time_t now = real(NULL) + strtol(days, NULL, 10) * 24 * 60 * 60;
    if (result)
        *result = now;
    return now;
}

ssize_t send(int socket, const void *bytes, size_t size, int flags) {
    FIND_REAL(send);
    trace("R");
    return real(socket, bytes, size, flags);
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    FIND_REAL(sendmsg);
    trace("R");
    return real(socket, message, flags);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
