#include "core/words/notes.h"
#include "core/array.h"

#include <assert.h>
#include <string.h>

void hm_notes_warn(hm_list *list, const char *option, const char *format, ...) {
    assert(list->warning_count < HM_LIST_WARNINGS_MAX); /* each kind is given only once */
    hm_list_note *note = &list->warnings[list->warning_count++];
    note->option = option;
    hm_buffer text = hm_buffer_over(note->text, sizeof note->text);
    va_list values;
    va_start(values, format);
    hm_buffer_vprintf(&text, format, values);
    va_end(values);
}

hm_status hm_notes_refuse(hm_list *list, hm_refusal_cause cause, const char *option,
                          const char *format, ...) {
    list->refused = cause;
    list->refusal.option = option;
    hm_buffer text = hm_buffer_over(list->refusal.text, sizeof list->refusal.text);
    va_list values;
    va_start(values, format);
    hm_buffer_vprintf(&text, format, values);
    va_end(values);
    return HM_NO_WORDS;
}

void hm_notes_set_aside(hm_list *list, size_t line, hm_cell text, hm_aside_cause cause) {
    hm_aside *kept = list->set_aside;
    list->set_aside_total++;
    /* With no room left, a fault takes the place of the last heading or repeat. */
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
    bool is_ascii = (size_t)(written.end - written.start) == word->length && !*at;
    if (!is_ascii && is_garbled(written))
        *cause = HM_ASIDE_GARBLED;
    else if (*at)
        *cause = hm_cell_starts_with_letter((hm_cell){at, strchr(at, '\0')}) ? HM_ASIDE_ALPHABET
                                                                             : HM_ASIDE_MARKS;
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
