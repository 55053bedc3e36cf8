#include "core/words/encoding.h"
#include "core/array.h"
#include "core/words/alphabets.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1a };

static const char utf8_mark[] = "\xef\xbb\xbf";

static const struct {
    const char *mark;
    size_t length;
    const char *encoding;
} wide_marks[] = {
    {"\xff\xfe\0\0", 4, "UTF-32LE"},
    {"\0\0\xfe\xff", 4, "UTF-32BE"},
    {"\xff\xfe", 2, "UTF-16LE"},
    {"\xfe\xff", 2, "UTF-16BE"},
};

/* The encoding of UTF-16 or UTF-32 text, or NULL for any other bytes. */
static const char *wide_encoding(const char *bytes, size_t length) {
    for (size_t i = 0; i < COUNT_OF(wide_marks); i++)
        if (length >= wide_marks[i].length &&
            memcmp(bytes, wide_marks[i].mark, wide_marks[i].length) == 0)
            return wide_marks[i].encoding;

    /* Without a byte-order mark, UTF-16 shows in that Latin text has a zero in every other byte. */
    size_t zeros[2] = {0, 0};
    for (size_t at = 0; at < length; at++)
        zeros[at % 2] += bytes[at] == '\0';
    if (zeros[0] + zeros[1] <= length / 4)
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

/*
 * An old Mac ends lines with CR alone, and keeps its accented letters in bytes 0x80 to 0x9f and
 * its apostrophe in 0xd5. Windows keeps its own from 0xe0 up, and its apostrophe in 0x92.
 */
static const char *legacy_encoding(const char *bytes, size_t length) {
    size_t mac = 0;
    size_t windows = 0;
    for (size_t at = 0; at < length; at++) {
        unsigned char byte = (unsigned char)bytes[at];
        if (byte >= 0xe0 || (byte >= 0x91 && byte <= 0x94) || byte == 0x9c || byte == 0x8c)
            windows++;
        else if ((byte >= 0x80 && byte <= 0x9f) || byte == 0xd5)
            mac++;
    }
    bool has_mac_lines = !memchr(bytes, '\n', length);
    return has_mac_lines && mac > windows ? "MACINTOSH" : "WINDOWS-1252";
}

static hm_status convert(const char *encoding, const char *bytes, size_t length, hm_buffer *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1) // NOLINT(performance-no-int-to-ptr): iconv's failure value
        return HM_NOT_TEXT;
    char *input = (char *)bytes;
    hm_status status = HM_OK;
    /* A last call with no input gives up any letter that was waiting for an accent. */
    for (bool is_done = false; !is_done && status == HM_OK;) {
        is_done = length == 0;
        char chunk[4096];
        char *output = chunk;
        size_t room = sizeof chunk;
        if (iconv(converter, is_done ? NULL : &input, &length, &output, &room) == (size_t)-1 &&
            errno != E2BIG)
            status = HM_NOT_TEXT;
        hm_buffer_add_bytes(text, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    return status;
}

static bool is_binary(const char *bytes, size_t length) {
    for (size_t at = 0; at < length; at++) {
        unsigned char byte = (unsigned char)bytes[at];
        if (byte < ' ' && (byte < '\t' || byte > '\r') && byte != DOS_END_OF_FILE)
            return true;
    }
    return false;
}

/* Each line is judged alone, so that a UTF-8 list with lines added on Windows reads rightly. */
static hm_status decode_lines(const char *bytes, size_t length, const char *usual, hm_buffer *text,
                              const char **legacy) {
    if (is_binary(bytes, length))
        return HM_NOT_TEXT;
    for (size_t start = 0; start < length;) {
        if (length - start >= 3 && memcmp(bytes + start, utf8_mark, 3) == 0)
            start += 3;
        size_t end = start;
        while (end < length && bytes[end] != '\n' && bytes[end] != '\r')
            end++;

        if (hm_is_utf8(bytes + start, end - start)) {
            hm_buffer_add_bytes(text, bytes + start, end - start);
        } else {
            if (!*legacy)
                *legacy = usual ? usual : legacy_encoding(bytes, length);
            if (convert(*legacy, bytes + start, end - start, text) != HM_OK)
                hm_buffer_add(text, "\xef\xbf\xbd"); /* U+FFFD: the line is reported as skipped */
        }
        hm_buffer_add_char(text, '\n');
        bool is_crlf = end + 1 < length && bytes[end] == '\r' && bytes[end + 1] == '\n';
        start = end + (is_crlf ? 2 : 1);
    }
    return text->overflowed ? HM_NO_MEMORY : HM_OK;
}

hm_status hm_encoding_convert(const char *encoding, const char *bytes, size_t length,
                              hm_buffer *text) {
    hm_buffer utf8 = hm_buffer_growing(text->limit);
    const char *legacy = NULL;
    hm_status status = convert(encoding, bytes, length, &utf8);
    if (status == HM_OK)
        status = utf8.overflowed ? HM_NO_MEMORY
                                 : decode_lines(utf8.text, utf8.length, NULL, text, &legacy);
    hm_buffer_free(&utf8);
    return status;
}

hm_status hm_encoding_decode(const char *bytes, size_t length, const hm_alphabet *alphabet,
                             hm_buffer *text, const char **assumed) {
    *assumed = wide_encoding(bytes, length);
    return *assumed
               ? hm_encoding_convert(*assumed, bytes, length, text)
               : decode_lines(bytes, length, alphabet ? alphabet->encoding : NULL, text, assumed);
}
