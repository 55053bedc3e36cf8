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
    {{"<?xml", "<!", "<@@@@"}, "XML"},
    {{"{\\rtf"}, "RTF"},
    {{"%pdf-"}, "PDF"},
    {{"pk\3\4"}, "a spreadsheet (.xlsx, .ods, .numbers), a document or another ZIP file"},
    {{"\xd0\xcf\x11\xe0"}, "a spreadsheet (.xls) or a document in Office's old format"},
    {{"\x1f\x8b"}, "compressed with gzip"},
};

void hm_notes_warn(hm_list *list, const char *option, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (list->warning_count < COUNT_OF(list->warnings)) {
        hm_list_note *note = &list->warnings[list->warning_count++];
        hm_buffer text = hm_buffer_over(note->text, sizeof note->text);
        hm_buffer_vprintf(&text, format, values);
        note->option = option;
    }
    va_end(values);
}

void hm_notes_refuse(hm_list *list, hm_refusal_cause cause, const char *option, const char *format,
                     ...) {
    list->refused = cause;
    va_list values;
    va_start(values, format);
    hm_buffer text = hm_buffer_over(list->refusal.text, sizeof list->refusal.text);
    hm_buffer_vprintf(&text, format, values);
    list->refusal.option = option;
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
                hm_notes_refuse(list, HM_REFUSED_FORMAT, NULL,
                                "it is %s; save it as CSV, or as text with a word on each line",
                                formats[i].name);
                return true;
            }
        }
    }
    return false;
}

void hm_notes_set_aside(hm_list *list, size_t line, hm_cell text, hm_aside_cause cause) {
    hm_aside *kept = list->set_aside;
    list->set_aside_total++;
    for (size_t i = HM_LIST_ASIDE_MAX; cause >= HM_ASIDE_MARKS && i-- > 0;)
        if (list->set_aside_count == HM_LIST_ASIDE_MAX && kept[i].cause < HM_ASIDE_MARKS)
            memmove(kept + i, kept + i + 1, (--list->set_aside_count - i) * sizeof *kept);
    if (list->set_aside_count == HM_LIST_ASIDE_MAX)
        return;
    size_t place = list->set_aside_count++;
    for (; place > 0 && kept[place - 1].line > line; place--)
        kept[place] = kept[place - 1];
    kept[place] = (hm_aside){.line = line, .cause = cause};
    hm_buffer written = hm_buffer_over(kept[place].text, sizeof kept[place].text);
    hm_cell_add(text, &written);
}

/* UTF-8 that was once read as Windows-1252, or a character that was lost. */
static bool is_garbled(hm_cell text) {
    static const char *const signs[] = {"Ã\xc2", "Ã\xc5", "Ã\xe2", "Â\xc2", "Å“", "â€", "\ufffd"};
    for (const char *at = text.start; at < text.end; at++)
        for (size_t i = 0; *at & 0x80 && i < COUNT_OF(signs); i++)
            if (at[1] == signs[i][1] && strncmp(at, signs[i], strlen(signs[i])) == 0)
                return true;
    return false;
}

/* Whether the mark stands where a sentence could have it. */
static bool is_punctuation(const char *text, const char *at) {
    if (strchr(",;:", *at))
        return !hm_is_letter(at[1]);
    if (*at == '-') /* not as in "der Dachs, -e" */
        return at == text || at[-1] != ' ' || !hm_is_letter(at[1]);
    return strchr(" .!?'\"&0123456789", *at);
}

bool hm_notes_find_fault(hm_cell written, const hm_buffer *word, hm_aside_cause *cause) {
    const char *at = word->text;
    while (hm_is_letter(*at) || (*at && is_punctuation(word->text, at)))
        at++;
    utf8proc_int32_t character = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);
    utf8proc_category_t category = utf8proc_category(character);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    bool is_ascii = (size_t)(written.end - written.start) == word->length && !*at;
    if (!is_ascii && is_garbled(written))
        *cause = HM_ASIDE_GARBLED;
    else if (*at)
        *cause = is_letter ? HM_ASIDE_ALPHABET : HM_ASIDE_MARKS;
    else if (word->overflowed || word->length > HM_BOARD_MAX)
        *cause = HM_ASIDE_TOO_LONG;
    else if (!hm_is_playable(word->text))
        *cause = HM_ASIDE_NO_LETTER;
    else
        return false;
    return true;
}

const char *hm_notes_cause(hm_aside_cause cause) {
    static const char *const phrases[] = {
        [HM_ASIDE_HEADING] = "taken for a heading",
        [HM_ASIDE_REPEAT] = "a repeat",
        [HM_ASIDE_MARKS] = "written with a mark that no secret has",
        [HM_ASIDE_LAYOUT] = "not laid out as the others are",
        [HM_ASIDE_TOO_LONG] = "too long for a board of 80 characters",
        [HM_ASIDE_NO_LETTER] = "without a letter",
        [HM_ASIDE_ALPHABET] = "in another alphabet",
        [HM_ASIDE_GARBLED] = "garbled by a wrong encoding",
    };
    return phrases[cause];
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
