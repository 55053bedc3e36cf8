#include "server/request/visitor.h"
#include "server/entropy.h"
#include "server/request/url.h"

#include <inttypes.h>
#include <string.h>

#define COOKIE_PREFIX "hangbot="

enum { COOKIE_SECONDS = LIMIT_KEPT_DAYS * LIMIT_DAY_SECONDS };

static const char *find_token(const char *cookies) {
    for (const char *at = cookies; *(at += strspn(at, "; ")); at += strcspn(at, ";")) {
        if (strncmp(at, COOKIE_PREFIX, strlen(COOKIE_PREFIX)) != 0)
            continue;
        const char *value = at + strlen(COOKIE_PREFIX);
        if (strcspn(value, "; ") == VISITOR_TOKEN_LENGTH &&
            strspn(value, "0123456789abcdef") == VISITOR_TOKEN_LENGTH)
            return value;
    }
    return NULL;
}

static bool read_public_url(const exchange *exchange, url_parts *url) {
    return exchange->service->public_url && url_parse(exchange->service->public_url, url);
}

void visitor_identify(exchange *exchange, bool is_leaving, char token[VISITOR_TOKEN_LENGTH + 1]) {
    hm_buffer value = hm_buffer_over(token, VISITOR_TOKEN_LENGTH + 1);
    const char *known = find_token(exchange_header(exchange, "Cookie"));
    if (known && !is_leaving)
        hm_buffer_add_bytes(&value, known, VISITOR_TOKEN_LENGTH);
    else
        hm_buffer_printf(&value, "%016" PRIx64 "%016" PRIx64, entropy_draw(), entropy_draw());
    /* It is sent each time, so that it lasts from its last use. */
    url_parts url;
    hm_buffer cookie = HM_BUFFER(sizeof exchange->response_headers->value);
    hm_buffer_printf(&cookie, COOKIE_PREFIX "%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                     token, COOKIE_SECONDS,
                     read_public_url(exchange, &url) && url.is_https ? "; Secure" : "");
    exchange_add_header(exchange, "Set-Cookie", cookie.text);
}

static bool is_our_origin(const exchange *exchange, const char *origin) {
    url_parts ours;
    if (read_public_url(exchange, &ours)) {
        hm_buffer expected = HM_BUFFER(URL_SIZE);
        url_add_origin(&expected, &ours, !url_has_usual_port(&ours));
        return strcasecmp(origin, expected.text) == 0;
    }
    /* Either scheme will do, since a proxy may have taken HTTPS off. */
    const char *host = strstr(origin, "://");
    return host && strcasecmp(host + 3, exchange_header(exchange, "Host")) == 0;
}

bool visitor_is_from_this_site(exchange *exchange) {
    const char *site = exchange_header(exchange, "Sec-Fetch-Site");
    const char *origin = exchange_header(exchange, "Origin");
    bool is_foreign = strcmp(site, "cross-site") == 0 || strcmp(site, "same-site") == 0 ||
                      (origin[0] && !is_our_origin(exchange, origin));
    return !is_foreign ||
           exchange_refuse(exchange, STATUS_FORBIDDEN,
                           "Requests from another site are refused. If this is the bot's own page, "
                           "set HANGBOT_PUBLIC_URL to the address in the browser.");
}
