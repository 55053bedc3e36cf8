#include "server/request/token.h"
#include "server/crypto.h"
#include "server/request/url.h"

#include <string.h>
#include <strings.h>

/* A browser or a proxy on this machine may be passing on a stranger's request. */
static bool is_local_trial(const exchange *exchange) {
    return exchange->service->is_local_trial &&
           url_is_loopback_host(exchange_header(exchange, "Host")) &&
           !exchange->find_header(exchange->headers, "Origin") &&
           !exchange->find_header(exchange->headers, "Forwarded") &&
           !exchange->find_header(exchange->headers, "X-Forwarded-For");
}

const char *token_after_scheme(const exchange *exchange, const char *scheme) {
    const char *header = exchange_header(exchange, "Authorization");
    size_t length = strlen(scheme);
    bool is_scheme = strncasecmp(header, scheme, length) == 0 && header[length] == ' ';
    return is_scheme ? header + length + strspn(header + length, " ") : NULL;
}

static bool has_token(const exchange *exchange) {
    const char *bearer = token_after_scheme(exchange, "Bearer");
    if (bearer)
        return crypto_equal(bearer, exchange->credential);
    const char *basic = token_after_scheme(exchange, "Basic");
    hm_buffer pair = HM_BUFFER(2048);
    if (!basic || !crypto_decode_base64(basic, &pair) || strlen(pair.text) != pair.length)
        return false;
    const char *colon = strchr(pair.text, ':');
    return colon && crypto_equal(colon + 1, exchange->credential);
}

bool token_admits(exchange *exchange) {
    if (!exchange->credential)
        return is_local_trial(exchange) ||
               exchange_refuse(
                   exchange, STATUS_FORBIDDEN,
                   "Without a token this route serves only local trials. Set " TOKEN_NAME
                   " on the server, and send it as \"Authorization: Bearer TOKEN\".");
    if (has_token(exchange))
        return true;
    exchange_add_header(exchange, "WWW-Authenticate",
                        "Basic realm=\"hangbot\", Bearer realm=\"hangbot\"");
    return exchange_refuse(exchange, STATUS_UNAUTHORIZED,
                           "The token is missing or wrong. Send it as \"Authorization: Bearer "
                           "TOKEN\", or as the password of Basic authentication.");
}
