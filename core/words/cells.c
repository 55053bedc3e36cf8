#include "core/words/cells.h"
#include "core/array.h"
#include "core/words/fold.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

hm_cell hm_cell_at(const hm_row *row, size_t column) {
    static const char nothing[] = "";
    return column < row->count ? row->cells[column] : (hm_cell){nothing, nothing};
}

hm_cell hm_row_text(const hm_row *row) {
    return (hm_cell){row->cells[0].start, row->cells[row->count - 1].end};
}

hm_cell hm_cell_trimmed(hm_cell cell) {
    while (cell.start < cell.end && (unsigned char)*cell.start <= ' ')
        cell.start++;
    while (cell.start < cell.end && (unsigned char)cell.end[-1] <= ' ')
        cell.end--;
    return cell;
}

const char *hm_cell_find(hm_cell cell, const char *text) {
    size_t length = (size_t)(cell.end - cell.start);
    return text[1] ? memmem(cell.start, length, text, strlen(text))
                   : memchr(cell.start, *text, length);
}

hm_cell hm_cell_unnumbered(hm_cell cell, bool is_loose) {
    static const char *const bullets[] = {"- ", "-\t", "* ", "*\t", "+ ", "– ", "— ", "•",     "·",
                                          "◦",  "▪",   "‣",  "●",   "○",  "■",  "☐",  "\uf0b7"};
    cell = hm_cell_trimmed(cell);
    if (cell.start == cell.end)
        return cell;
    const char *label = cell.start + (*cell.start == '(');
    size_t digits = strspn(label, "0123456789");
    const char *end = label + (digits ? digits : isalpha((unsigned char)*label) != 0);
    bool is_closed = end > label && (*end == ')' || (digits && *end == '.')) &&
                     (digits ? !isdigit((unsigned char)end[1]) : end[1] == ' ');
    size_t gap = is_closed                                             ? strspn(end, ".)")
                 : is_loose && (digits || end == label || *end == '.') ? strspn(end, " \t.:,;|-")
                                                                       : 0;
    const char *start = gap ? end + gap : cell.start;
    for (size_t i = 0; !gap && end == label && i < COUNT_OF(bullets); i++)
        if (strncmp(cell.start, bullets[i], strlen(bullets[i])) == 0)
            start += strlen(bullets[i]);
    return start < cell.end ? hm_cell_trimmed((hm_cell){start, cell.end}) : cell;
}

static bool is_made_of(hm_cell cell, const char *characters) {
    while (cell.start < cell.end && strchr(characters, *cell.start))
        cell.start++;
    return cell.start == cell.end;
}

bool hm_cell_is_blank(hm_cell cell) {
    return is_made_of(hm_cell_trimmed(cell), " \"");
}

/* Moves the cell's start past one character, and returns it; or -1 for a part of one. */
static int32_t take_character(hm_cell *cell) {
    utf8proc_int32_t character = -1;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)cell->start,
                                             cell->end - cell->start, &character);
    cell->start += size > 0 ? size : 1;
    return character;
}

bool hm_cell_starts_with_letter(hm_cell cell) {
    utf8proc_category_t category = utf8proc_category(take_character(&cell));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool hm_cell_is_text(hm_cell cell) {
    bool is_number = is_made_of(cell, "0123456789.,+-eE \"") && !is_made_of(cell, ".,+-eE \"");
    while (cell.start < cell.end && !hm_cell_starts_with_letter(cell))
        cell.start++;
    return !is_number && cell.start < cell.end;
}

/* The first quote after the opening one that is not doubled, or NULL. */
static const char *lone_quote(const char *opening) {
    const char *quote = *opening == '"' ? strchr(opening + 1, '"') : NULL;
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

/* The character that an HTML entity stands for, given what follows its "&"; or 0. */
static int32_t entity_named(const char *name) {
    static const char *const names[] = {"nbsp;", "amp;", "lt;", "gt;", "quot;", "apos;"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strncmp(name, names[i], strlen(names[i])) == 0)
            return " &<>\"'"[i];
    char *end = NULL;
    bool is_hex = name[0] == '#' && name[1] == 'x';
    long code = name[0] == '#' ? strtol(name + 1 + is_hex, &end, is_hex ? 16 : 10) : 0;
    return code > 0 && code < 0xd800 && *end == ';' ? (int32_t)code : 0;
}

/* Moves past a tag, an entity, bold's stars or a character. Returns what it shows as, or 0. */
static int32_t take_shown(hm_cell *cell) {
    const char *at = cell->start;
    const char *name = at + 1 + (at[1] == '/');
    int32_t shown = *at == '&' ? entity_named(at + 1) : 0;
    const char *last = shown ? strchr(at, ';') : strncmp(at, "**", 2) == 0 ? at + 1 : NULL;
    if (*at == '<' && isalpha((unsigned char)*name)) {
        last = name + strcspn(name, "<>\n");
        last = *last == '>' ? last : NULL;
        /* <p>, <div>, <li> and <br> part words, and <b> or <i> do not. */
        shown = strchr("pdl", *name) || strncmp(name, "br", 2) == 0 ? ' ' : 0;
    }
    if (last && last < cell->end)
        cell->start = last + 1;
    else
        shown = take_character(cell);
    utf8proc_category_t category = utf8proc_category(shown);
    bool is_space = category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC;
    return shown < 0 || (shown && is_space) ? ' ' : shown;
}

/* From `start` on, leaves one space between words, and none around them. */
static void squeeze_spaces(hm_buffer *text, size_t start) {
    if (!strchr(text->text + start, ' '))
        return;
    size_t kept = start;
    for (size_t at = start; at < text->length; at++)
        if (text->text[at] != ' ' || (kept > start && text->text[kept - 1] != ' '))
            text->text[kept++] = text->text[at];
    text->length = kept - (kept > start && text->text[kept - 1] == ' ');
    text->text[text->length] = '\0';
}

void hm_cell_add(hm_cell cell, hm_buffer *text) {
    cell = hm_cell_trimmed(cell);
    bool is_quoted = cell.start < cell.end && lone_quote(cell.start) == cell.end - 1;
    if (is_quoted)
        cell = (hm_cell){cell.start + 1, cell.end - 1};
    while (cell.end - cell.start > 2 && *cell.start == cell.end[-1] && strchr("*_`", *cell.start))
        cell = (hm_cell){cell.start + 1, cell.end - 1}; /* Markdown's emphasis */
    size_t before = text->length;
    while (cell.start < cell.end && !text->overflowed) {
        const char *start = cell.start;
        while (cell.start < cell.end && isalnum((unsigned char)*cell.start))
            cell.start++;
        int32_t shown = 0;
        if (cell.start > start)
            hm_buffer_add_bytes(text, start, (size_t)(cell.start - start));
        else if ((shown = take_shown(&cell)))
            hm_add_character(text, shown);
        cell.start += is_quoted && *start == '"'; /* which is doubled */
    }
    squeeze_spaces(text, before);
}

void hm_cell_fold(hm_cell cell, const hm_alphabet *alphabet, hm_buffer *word) {
    char storage[HM_CELL_SIZE];
    hm_buffer written = hm_buffer_over(storage, sizeof storage);
    hm_cell_add(cell, &written);
    hm_buffer_clear(word);
    hm_fold_in(alphabet, written.text, written.length, word);
    squeeze_spaces(word, 0);
    /* Single quotes around it, or a word processor's curly ones, which are straight by now. */
    char *first = word->text;
    if ((*first == '"' || *first == '\'') &&
        strchr(first + 1, *first) == first + word->length - 1) {
        first[0] = first[word->length - 1] = ' ';
        squeeze_spaces(word, 0);
    }
    word->overflowed |= written.overflowed;
}

const char *hm_cells_closing_quote(const char *start) {
    const char *quote = lone_quote(start);
    return quote && strchr("\t;,|\n", quote[1 + strspn(quote + 1, " ")]) ? quote : NULL;
}

const char *hm_cells_end(const char *start, char separator) {
    const char *quote =
        separator == ' ' ? NULL : hm_cells_closing_quote(start + strspn(start, " "));
    const char *from = quote ? quote : start;
    return from + strcspn(from, (char[]){separator, '\n', '\0'});
}

const char *hm_cells_split(const char *start, char separator, hm_row *row) {
    row->count = 0;
    for (size_t column = 0;; column++) {
        hm_cell cell = {start, hm_cells_end(start, separator)};
        if (column < HM_CELLS_MAX) {
            row->cells[column] = cell;
            row->count = hm_cell_is_blank(cell) ? row->count : column + 1;
        }
        start = cell.end + 1;
        if (*cell.end == '\n')
            return start;
    }
}
