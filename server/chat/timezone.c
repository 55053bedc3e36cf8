#include "server/chat/timezone.h"
#include "server/chat/text.h"
#include "server/limits.h"

#include <stdlib.h>
#include <string.h>

enum { WESTMOST = -12 * 60, EASTMOST = 14 * 60 };

static bool skip(const char **text, const char *word) {
    bool is_there = strncasecmp(*text, word, strlen(word)) == 0;
    *text += is_there ? strlen(word) : 0;
    *text += strspn(*text, " ");
    return is_there;
}

bool timezone_read(const char *text, int *offset) {
    bool is_named = skip(&text, "utc") || skip(&text, "gmt");
    bool is_west = skip(&text, "-") || skip(&text, "−") || skip(&text, "–");
    bool has_sign = is_west || skip(&text, "+");
    size_t digits = strspn(text, TEXT_DIGITS);
    long hours = text_read_number(&text);
    long minutes = 0;
    if (digits > 2) {
        minutes = hours % 100;
        hours /= 100;
    } else if (digits && skip(&text, ":")) {
        minutes = strspn(text, TEXT_DIGITS) == 2 ? text_read_number(&text) : 60;
    }
    skip(&text, ".");
    long total = (hours * 60 + minutes) * (is_west ? -1 : 1);
    /* A bare "6" could be either side of UTC. */
    bool is_clear = digits ? has_sign || total == 0 : is_named && !has_sign;
    if (*text || !is_clear || digits > 4 || minutes >= 60 || total < WESTMOST || total > EASTMOST)
        return false;
    *offset = (int)total;
    return true;
}

void timezone_write(hm_buffer *text, int offset) {
    hm_buffer_add(text, "UTC");
    if (offset != 0)
        hm_buffer_printf(text, "%c%d", offset < 0 ? '-' : '+', abs(offset) / 60);
    if (offset % 60 != 0)
        hm_buffer_printf(text, ":%02d", abs(offset) % 60);
}

int timezone_of(const store_lasting *lasting, int senders) {
    int offset = 0;
    return timezone_read(lasting->settings[STORE_SET_TIMEZONE], &offset) ? offset : senders;
}

int64_t timezone_day(int offset, int64_t time) {
    return (time + offset * INT64_C(60)) / LIMIT_DAY_SECONDS;
}

int64_t timezone_day_end(int offset, int64_t day) {
    return (day + 1) * LIMIT_DAY_SECONDS - offset * INT64_C(60) - 1;
}
