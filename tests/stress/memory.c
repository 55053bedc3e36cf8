/*
 * Under LD_PRELOAD, this makes a server run out of memory. Once it reads the header
 * "X-Fail-Allocation: N", its Nth allocation fails; with "N+", so do the next 100, until it sends.
 * Each failure adds a byte to the file that MEMORY_TRACE names.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* dlsym allocates, so these are reached by glibc's other names for them. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static atomic_long countdown, repeats;

static bool fails(void) {
    if (countdown == 0 || --countdown > 0)
        return false;
    countdown = repeats-- > 0;
    const char *path = getenv("MEMORY_TRACE");
    int file = path ? open(path, O_WRONLY | O_APPEND) : -1;
    if (write(file, "F", 1) != 1 || close(file) != 0)
        abort();
    errno = ENOMEM;
    return true;
}

/* GMP, which Nettle uses to check Discord's signatures, aborts where others report the failure. */
static bool is_in_gmp(const void *code) {
    Dl_info library;
    return countdown > 0 && dladdr(code, &library) && strstr(library.dli_fname, "/libgmp.");
}

void *malloc(size_t size) {
    return !is_in_gmp(__builtin_return_address(0)) && fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    return fails() ? NULL : __libc_realloc(block, size);
}

ssize_t recv(int socket, void *bytes, size_t size, int flags) {
    static const char header[] = "X-Fail-Allocation: ";
    ssize_t length = recvfrom(socket, bytes, size, flags, NULL, NULL);
    const char *found = length > 0 ? memmem(bytes, (size_t)length, header, strlen(header)) : NULL;
    if (found) {
        char *end = NULL;
        countdown = strtol(found + strlen(header), &end, 10);
        repeats = *end == '+' ? 100 : 0;
    }
    return length;
}

ssize_t send(int socket, const void *bytes, size_t size, int flags) {
    countdown = 0;
    return sendto(socket, bytes, size, flags, NULL, 0);
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    countdown = 0;
    return syscall(SYS_sendmsg, socket, message, flags);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
