#include "core/words/encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1a, GROWTH_MAX = 4 /* bytes of UTF-8 for a byte of any encoding */ };

static hm_status add_lines(const char *at, const char *end, hm_buffer *text) {
    while (at < end) {
        at += strncmp(at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        const char *start = at;
        for (; at < end && *at != '\n' && *at != '\r'; at++)
            if ((unsigned char)*at < ' ' && (*at < '\t' || *at > '\r') && *at != DOS_END_OF_FILE)
                return HM_NOT_TEXT;
        hm_buffer_add_bytes(text, start, (size_t)(at - start));
        hm_buffer_add_char(text, '\n');
        at += at < end ? 1 + (at[0] == '\r' && at[1] == '\n') : 0;
    }
    return text->overflowed ? HM_NO_MEMORY : HM_OK;
}

hm_status hm_encoding_convert(const char *encoding, const char *bytes, size_t length,
                              hm_buffer *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1) // NOLINT(performance-no-int-to-ptr): iconv's failure value
        return HM_NOT_TEXT;
    size_t room = GROWTH_MAX * (length + 1);
    char *utf8 = calloc(room + 1, 1);
    char *end = utf8;
    hm_status status = utf8 ? HM_NOT_TEXT : HM_NO_MEMORY;
    if (utf8 && iconv(converter, &(char *){(char *)bytes}, &length, &end, &room) != (size_t)-1) {
        iconv(converter, NULL, NULL, &end, &room); /* gives up a letter that awaited an accent */
        if (hm_is_utf8(utf8, (size_t)(end - utf8)))
            status = add_lines(utf8, end, text);
    }
    iconv_close(converter);
    free(utf8);
    return status;
}
