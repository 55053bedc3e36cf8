#include "core/array.h"
#include "core/words/alphabets.h"
#include "core/words/list.h"
#include "core/words/notes.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { DOS_END_OF_FILE = 0x1a, GROWTH_MAX = 4 /* bytes of UTF-8 for a byte of any encoding */ };

enum { STARTS_MAX = 6 };

/* A format is known by how it starts, in any case and with any spacing. @ is any letter. */
static const struct {
    const char *starts[STARTS_MAX];
    const char *name;
} formats[] = {
    {{"{\"", "{}", "[\"", "[{", "[[", "[]"}, "JSON"},
    {{"<!doctypehtml", "<html"}, "HTML"},
    {{"<?xml", "<!", "<@@@@"}, "XML"},
    {{"{\\rtf"}, "RTF"},
    {{"%pdf-"}, "PDF"},
    {{"pk\3\4"}, "a spreadsheet (.xlsx, .ods, .numbers), a document or another ZIP file"},
    {{"\xd0\xcf\x11\xe0"}, "a spreadsheet (.xls) or a document in Office's old format"},
    {{"\x1f\x8b"}, "compressed with gzip"},
};

static bool starts_with(const char *bytes, size_t length, const char *start) {
    for (size_t at = 0; at < length && *start; at++) {
        int byte = tolower((unsigned char)bytes[at]);
        if (*start == '@' ? hm_is_letter((char)byte) : byte == (unsigned char)*start)
            start++;
        else if (!isspace(byte))
            return false;
    }
    return *start == '\0';
}

static const char *format_of(const char *bytes, size_t length) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        for (size_t j = 0; j < STARTS_MAX && formats[i].starts[j]; j++)
            if (starts_with(bytes, length, formats[i].starts[j]))
                return formats[i].name;
    return NULL;
}

/* Drops byte-order marks, which joined files have within them too, and refuses control codes. */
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

static hm_status convert(const char *encoding, const char *bytes, size_t length, hm_buffer *text) {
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

hm_status hm_encoding_decode(hm_list *list, const char *bytes, size_t length, const char *encoding,
                             hm_buffer *text) {
    hm_status status = convert(encoding ? encoding : "UTF-8", bytes, length, text);
    /* A format shows in the bytes if it is binary, and otherwise in the text. */
    const char *format = format_of(bytes, length);
    if (format || (format = format_of(text->text, text->length)))
        hm_notes_refuse(list, HM_REFUSED_FORMAT, NULL,
                        "it is %s; save it as CSV, or as text with a word on each line", format);
    else if (status == HM_NOT_TEXT && encoding)
        hm_notes_refuse(list, HM_REFUSED_ENCODING, "encoding", "it cannot be read as %s", encoding);
    else if (status == HM_NOT_TEXT && hm_is_utf8(bytes, length))
        hm_notes_refuse(list, HM_REFUSED_FORMAT, NULL, "%s", hm_status_text(status));
    else if (status == HM_NOT_TEXT)
        hm_notes_refuse(
            list, HM_REFUSED_ENCODING, "encoding",
            "it is not UTF-8 text; save it as \"CSV UTF-8\", or name its encoding: a Windows "
            "spreadsheet's is %s, or UTF-16 for \"Unicode text\"",
            hm_alphabet_encoding(list->alphabet));
    return format && status == HM_OK ? HM_NO_WORDS : status;
}
