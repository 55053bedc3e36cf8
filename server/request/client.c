#include "server/request/client.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS_BITS = 128, MAPPED_BITS = 96, NETWORK_BYTES = 8 };

static struct in6_addr mapped(const struct in_addr *address) {
    struct in6_addr result = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(result.s6_addr + MAPPED_BITS / 8, address, sizeof *address);
    return result;
}

static bool parse_address(const char *start, size_t length, struct in6_addr *address) {
    hm_buffer text = HM_BUFFER(INET6_ADDRSTRLEN);
    hm_buffer_add_bytes(&text, start, length);
    struct in_addr short_address;
    if (inet_pton(AF_INET, text.text, &short_address) != 1)
        return inet_pton(AF_INET6, text.text, address) == 1;
    *address = mapped(&short_address);
    return true;
}

bool client_parse_proxies(const char *list, client_proxies *proxies) {
    for (const char *at = list; *(at += strspn(at, ", ")); proxies->count++) {
        size_t length = strcspn(at, "/, ");
        if (proxies->count == CLIENT_PROXIES_MAX ||
            !parse_address(at, length, &proxies->networks[proxies->count].address))
            return false;
        long fewest = memchr(at, ':', length) ? 0 : MAPPED_BITS;
        const char *digits = at + length + 1;
        char *end = (char *)at + length;
        long bits = *end == '/' ? fewest + strtol(digits, &end, 10) % 1000 : ADDRESS_BITS;
        if (bits < fewest || bits > ADDRESS_BITS || end == digits || !strchr(", ", *end))
            return false;
        proxies->networks[proxies->count].bits = bits;
        at = end;
    }
    return true;
}

static bool is_trusted(const client_proxies *proxies, const struct in6_addr *address) {
    for (size_t i = 0; i < proxies->count; i++) {
        const uint8_t *network = proxies->networks[i].address.s6_addr;
        long same = 0;
        while (same < ADDRESS_BITS &&
               !((network[same / 8] ^ address->s6_addr[same / 8]) & 0x80U >> same % 8))
            same++;
        if (same >= proxies->networks[i].bits)
            return true;
    }
    return false;
}

void client_add_address(hm_buffer *out, const client_proxies *proxies, const struct sockaddr *peer,
                        const char *forwarded_for) {
    struct in6_addr address = {0};
    if (peer && peer->sa_family == AF_INET)
        address = mapped(&((const struct sockaddr_in *)peer)->sin_addr);
    else if (peer && peer->sa_family == AF_INET6)
        address = ((const struct sockaddr_in6 *)peer)->sin6_addr;
    /* Each proxy adds its caller at the end. Whatever stands before that, the caller wrote. */
    for (const char *end = forwarded_for + strlen(forwarded_for);
         end > forwarded_for && is_trusted(proxies, &address);) {
        const char *start = end;
        while (start > forwarded_for && !strchr(", ", start[-1]))
            start--;
        if (start < end && !parse_address(start, (size_t)(end - start), &address))
            break;
        end = start < end ? start : end - 1;
    }
    if (!IN6_IS_ADDR_V4MAPPED(&address))
        memset(address.s6_addr + NETWORK_BYTES, 0, sizeof address - NETWORK_BYTES);
    char text[INET6_ADDRSTRLEN];
    hm_buffer_add(out, inet_ntop(AF_INET6, &address, text, sizeof text));
}
