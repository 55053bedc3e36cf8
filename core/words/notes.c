#include "core/words/notes.h"
#include "core/array.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

enum { STARTS_MAX = 6 };

/* A format is known by how it starts, in any case and with any spacing. @ is any letter. */
static const struct {
    const char *starts[STARTS_MAX];
    const char *name;
} formats[] = {
    {{"{\"", "{}", "[\"", "[{", "[[", "[]"}, "JSON"},
    {{"<!doctypehtml", "<html"}, "HTML"},
    {{"<?xml", "<!", "<@"}, "XML"},
    {{"{\\rtf"}, "RTF"},
    {{"%pdf-"}, "PDF"},
    {{"pk\3\4"}, "a spreadsheet (.xlsx, .ods, .numbers), a document or another ZIP file"},
    {{"\xd0\xcf\x11\xe0"}, "a spreadsheet (.xls) or a document in Office's old format"},
    {{"\x1f\x8b"}, "compressed with gzip"},
};

static const struct {
    utf8proc_int32_t first;
    utf8proc_int32_t last;
    const char *fault;
} alphabets[] = {
    {0x0370, 0x03ff, "in another alphabet, Greek"},
    {0x0400, 0x052f, "in another alphabet, Cyrillic"},
    {0x0530, 0x058f, "in another alphabet, Armenian"},
    {0x0590, 0x05ff, "in another alphabet, Hebrew"},
    {0x0600, 0x06ff, "in another alphabet, Arabic"},
    {0x0900, 0x097f, "in another alphabet, Devanagari"},
    {0x0e00, 0x0e7f, "in another alphabet, Thai"},
    {0x10a0, 0x10ff, "in another alphabet, Georgian"},
    {0x1100, 0x11ff, "in another alphabet, Hangul"},
    {0x3040, 0x30ff, "in another alphabet, Japanese kana"},
    {0x3400, 0x9fff, "in another alphabet, Chinese characters"},
    {0xfffd, 0xfffd, "garbled by a wrong encoding"},
};

static void write_note(hm_list_note *note, const char *option, const char *format, va_list values)
    HM_PRINTF(3, 0);
static void write_note(hm_list_note *note, const char *option, const char *format, va_list values) {
    hm_buffer text = hm_buffer_over(note->text, sizeof note->text);
    hm_buffer_vprintf(&text, format, values);
    note->option = option;
}

void hm_notes_warn(hm_list *list, const char *option, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (list->warning_count < COUNT_OF(list->warnings))
        write_note(&list->warnings[list->warning_count++], option, format, values);
    va_end(values);
}

void hm_notes_refuse(hm_list *list, const char *option, const char *format, ...) {
    va_list values;
    va_start(values, format);
    write_note(&list->refusal, option, format, values);
    va_end(values);
}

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

bool hm_notes_refuse_format(hm_list *list, const char *bytes, size_t length) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (size_t j = 0; j < STARTS_MAX && formats[i].starts[j]; j++) {
            if (starts_with(bytes, length, formats[i].starts[j])) {
                hm_notes_refuse(list, NULL,
                                "it is %s; save it as CSV, or as text with a word on each line",
                                formats[i].name);
                return true;
            }
        }
    }
    return false;
}

static const char *fault_of_character(const char *text) {
    utf8proc_int32_t character = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
    for (size_t i = 0; i < COUNT_OF(alphabets); i++)
        if (character >= alphabets[i].first && character <= alphabets[i].last)
            return alphabets[i].fault;
    utf8proc_category_t category = utf8proc_category(character);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    return is_letter ? "in another alphabet" : "written with a symbol that a board cannot show";
}

const char *hm_notes_fault(const hm_buffer *word) {
    for (const char *at = word->text; *at; at++)
        if (((unsigned char)*at > '~' && !hm_is_letter(*at)) || isupper((unsigned char)*at))
            return fault_of_character(at);
    if (word->overflowed || word->length > HM_BOARD_MAX)
        return "too long for a board of 80 characters";
    return strchr(word->text, HM_BLANK) ? "written with _, which is a blank" : "without a letter";
}

void hm_list_describe(const hm_list *list, hm_buffer *text) {
    hm_buffer_add_count(text, list->count);
    hm_buffer_printf(text, " %s from %s", list->count == 1 ? "entry" : "entries", list->source);
    for (size_t i = 0; list->entries && i < list->count && i < 2; i++) {
        hm_buffer_add(text, i ? ", \"" : ": \"");
        hm_unfold(list->alphabet, list->entries[i].word, text);
        hm_buffer_add_char(text, '"');
    }
    hm_buffer_add(text, list->count > 2 ? ", ..." : "");
}
