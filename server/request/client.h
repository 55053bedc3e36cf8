/* Where a request comes from, looking through the proxies that the operator trusts. */
#ifndef SERVER_REQUEST_CLIENT_H
#define SERVER_REQUEST_CLIENT_H

#include "core/buffer.h"

#include <netinet/in.h>

enum { CLIENT_PROXIES_MAX = 32 };

/* An IPv4 address is kept as IPv6 maps it. */
typedef struct {
    size_t count;
    struct {
        struct in6_addr address;
        long bits;
    } networks[CLIENT_PROXIES_MAX];
} client_proxies;

/* Reads a list such as "127.0.0.1,10.0.0.0/8,::1". Returns false if it is not one. */
bool client_parse_proxies(const char *list, client_proxies *proxies);

/*
 * Adds the address of the nearest caller that is not a trusted proxy. `forwarded_for` is the header
 * X-Forwarded-For. For IPv6 that is its /64, since one household or school has all of those.
 */
void client_add_address(hm_buffer *out, const client_proxies *proxies, const struct sockaddr *peer,
                        const char *forwarded_for);

#endif
