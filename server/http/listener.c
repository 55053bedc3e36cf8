/* Opens the listening socket here, since libmicrohttpd does not say why it could not. */
#include "server/http/listener.h"
#include "server/limits.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PORT_MAX = 65535 };

bool listener_parse(listener *listener, const char *address) {
    const char *colon = strrchr(address, ':');
    if (!colon || colon == address || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return false;
    unsigned long port = strtoul(colon + 1, NULL, 10);
    listener->port = (unsigned)port;
    listener->socket = -1;
    hm_buffer host = hm_buffer_over(listener->host, sizeof listener->host);
    hm_buffer_add_bytes(&host, address, (size_t)(colon - address));
    bool is_bracketed = address[0] == '[' && colon[-1] == ']';
    return port <= PORT_MAX && !host.overflowed && (is_bracketed || !strpbrk(host.text, "[:"));
}

static int listen_on(const struct addrinfo *address) {
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -1;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, LIMIT_CONNECTIONS) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static void describe_socket(listener *listener) {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } bound = {.v6 = {0}};
    getsockname(listener->socket, &bound.any, &(socklen_t){sizeof bound});
    bool is_v4 = bound.any.sa_family == AF_INET;
    listener->port = ntohs(is_v4 ? bound.v4.sin_port : bound.v6.sin6_port);
    listener->is_loopback = is_v4 ? ntohl(bound.v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET
                                  : IN6_IS_ADDR_LOOPBACK(&bound.v6.sin6_addr);
}

bool listener_open(listener *listener, hm_buffer *error) {
    hm_buffer host = HM_BUFFER(sizeof listener->host);
    hm_buffer port = HM_BUFFER(8);
    const char *bare = listener->host + (listener->host[0] == '[');
    hm_buffer_add_bytes(&host, bare, strcspn(bare, "]"));
    hm_buffer_printf(&port, "%u", listener->port);

    struct addrinfo *addresses = NULL;
    int failure = getaddrinfo(host.text, port.text, &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                              &addresses);
    const char *cause = failure ? gai_strerror(failure) : NULL;
    for (const struct addrinfo *at = addresses; at && listener->socket < 0; at = at->ai_next) {
        listener->socket = listen_on(at);
        cause = listener->socket < 0 ? strerror(errno) : NULL;
        /* Another address of the same name would hide the server that has this one. */
        if (listener->socket < 0 && errno == EADDRINUSE)
            break;
    }
    if (addresses)
        freeaddrinfo(addresses);
    if (cause) {
        hm_buffer_printf(error, "cannot listen on %s:%u: %s (choose another with --listen)",
                         listener->host, listener->port, cause);
        return false;
    }
    describe_socket(listener);
    return true;
}
