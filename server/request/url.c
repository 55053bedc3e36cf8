#include "server/request/url.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443, PORT_MAX = 65535 };

bool url_parse(const char *url, url_parts *parts) {
    parts->is_https = strncasecmp(url, "https://", 8) == 0;
    if ((!parts->is_https && strncasecmp(url, "http://", 7) != 0) || strpbrk(url, "@?# \t\r\n"))
        return false;
    const char *start = strchr(url, '/') + 2;
    const char *end = start[0] == '[' ? start + strcspn(start, "]/") : start;
    end += strcspn(end, ":/");
    hm_buffer host = hm_buffer_over(parts->host, sizeof parts->host);
    hm_buffer_add_bytes(&host, start, (size_t)(end - start));

    char *path = (char *)end;
    unsigned long usual = parts->is_https ? HTTPS_PORT : HTTP_PORT;
    unsigned long port = *end == ':' ? strtoul(end + 1, &path, 10) : usual;
    parts->port = (unsigned)port;
    parts->path = path;
    return host.length > 0 && !host.overflowed && port > 0 && port <= PORT_MAX &&
           (*path == '\0' || *path == '/');
}

bool url_has_usual_port(const url_parts *parts) {
    return parts->port == (parts->is_https ? HTTPS_PORT : HTTP_PORT);
}

bool url_is_loopback_host(const char *host) {
    size_t length = host[0] == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":");
    hm_buffer name = HM_BUFFER(INET6_ADDRSTRLEN);
    hm_buffer_printf(&name, "%.*s", (int)length, host);
    uint8_t address[4];
    return strcasecmp(name.text, "localhost") == 0 || strcmp(name.text, "[::1]") == 0 ||
           (inet_pton(AF_INET, name.text, address) == 1 && address[0] == 127);
}

bool url_may_carry_credential(const url_parts *parts) {
    return parts->is_https || url_is_loopback_host(parts->host);
}

void url_add_origin(hm_buffer *out, const url_parts *parts, bool with_port) {
    hm_buffer_printf(out, "%s://%s", parts->is_https ? "https" : "http", parts->host);
    if (with_port)
        hm_buffer_printf(out, ":%u", parts->port);
}
