/* The URL that names an IRC server and its channels. */
#include "server/gateways/irc.h"

#include <ctype.h>
#include <curl/curl.h>
#include <string.h>

static bool read_channels(irc_url *url, const char *path) {
    hm_buffer channels = hm_buffer_over(url->channels, sizeof url->channels);
    int length = 0;
    char *names = curl_easy_unescape(NULL, path, 0, &length);
    bool is_sound = names && strlen(names) == (size_t)length;
    for (char *rest = is_sound && length > 0 ? names : NULL, *name; (name = strsep(&rest, ","));) {
        hm_buffer channel = HM_BUFFER(IRC_SENT_BYTES);
        hm_buffer_printf(&channel, "%s%s", irc_is_channel(name) ? "" : "#", name);
        hm_buffer_printf(&channels, "%s%s", channels.length ? "," : "", channel.text);
        is_sound &= name[0] && irc_is_channel(channel.text);
    }
    curl_free(names);
    return is_sound && !channels.overflowed;
}

bool irc_read_url(irc_url *url, const char *text) {
    bool has_tls = strncasecmp(text, "ircs://", 7) == 0;
    if (!has_tls && strncasecmp(text, "irc://", 6) != 0)
        return false;
    const char *host = strchr(text, '/') + 2;
    hm_buffer address = hm_buffer_over(url->address, sizeof url->address);
    for (; *host && *host != '/'; host++)
        hm_buffer_add_char(&address, (char)tolower((unsigned char)*host));
    if (!strchr(address.text + (address.text[0] == '[' ? strcspn(address.text, "]") : 0), ':'))
        hm_buffer_add(&address, has_tls ? ":6697" : ":6667");
    hm_buffer origin = HM_BUFFER(2 * URL_SIZE);
    hm_buffer_printf(&origin, "%s://%s", has_tls ? "https" : "http", address.text);
    return url_parse(origin.text, &url->server) && read_channels(url, host + (*host == '/'));
}
