#include "core/words/cells.h"
#include "core/array.h"
#include "core/words/fold.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define SEPARATORS "\t;,|"

hm_cell hm_cell_at(const hm_row *row, size_t column) {
    static const char nothing[] = "";
    return column < row->count ? row->cells[column] : (hm_cell){nothing, nothing};
}

hm_cell hm_cell_trimmed(hm_cell cell) {
    while (cell.start < cell.end && (unsigned char)*cell.start <= ' ')
        cell.start++;
    while (cell.start < cell.end && (unsigned char)cell.end[-1] <= ' ')
        cell.end--;
    return cell;
}

const char *hm_cell_find(hm_cell cell, const char *text) {
    return memmem(cell.start, (size_t)(cell.end - cell.start), text, strlen(text));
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

/* Moves the cell's start past one character, and returns its category. */
static utf8proc_category_t take_character(hm_cell *cell) {
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)cell->start,
                                             cell->end - cell->start, &character);
    cell->start += size > 0 ? size : 1;
    return size > 0 ? utf8proc_category(character) : UTF8PROC_CATEGORY_CC;
}

bool hm_cell_is_text(hm_cell cell) {
    if (is_made_of(cell, "0123456789.,+-eE \"") && !is_made_of(cell, ".,+-eE \""))
        return false;
    while (cell.start < cell.end) {
        utf8proc_category_t category = take_character(&cell);
        if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
            return true;
    }
    return false;
}

/* The first quote after the opening one that is not doubled, or NULL. */
static const char *lone_quote(const char *opening) {
    const char *quote = *opening == '"' ? strchr(opening + 1, '"') : NULL;
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

/* Moves the cell's start past some text, or past one space or control, and says which. */
static bool take_text(hm_cell *cell) {
    const char *start = cell->start;
    while (cell->start < cell->end && isalnum((unsigned char)*cell->start))
        cell->start++;
    if (cell->start > start)
        return true;
    utf8proc_category_t category = take_character(cell);
    return category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_CC;
}

/* Moves past an HTML entity. Returns its character, or -1 if the cell starts with none. */
static int32_t take_entity(hm_cell *cell) {
    static const char *const names[] = {"nbsp;", "amp;", "lt;", "gt;", "quot;", "apos;"};
    static const char characters[] = " &<>\"'";
    const char *name = cell->start + 1;
    char *end = NULL;
    long code = -1;
    if (name[0] == '#' && isalnum((unsigned char)name[1]))
        code = strtol(name + 1 + (name[1] == 'x'), &end, name[1] == 'x' ? 16 : 10);
    if (end && end < cell->end && *end == ';' && code >= ' ' && code < 0x2028 &&
        (code < 0x7f || code >= 0xa0)) {
        cell->start = end + 1;
        return code == 0xa0 ? ' ' : (int32_t)code;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (strncmp(name, names[i], length) == 0 && name + length <= cell->end) {
            cell->start = name + length;
            return characters[i];
        }
    }
    return -1;
}

/* Moves past a tag, an entity or bold's stars. Returns what it stands for, 0 if nothing, or -1. */
static int32_t take_markup(hm_cell *cell) {
    const char *at = cell->start;
    if (*at == '&')
        return take_entity(cell);
    if (at[0] == '*' && at[1] == '*' && at + 2 <= cell->end) {
        cell->start += 2;
        return 0;
    }
    const char *name = at + 1 + (at[1] == '/');
    const char *end =
        *at == '<' && isalpha((unsigned char)*name) ? at + 1 + strcspn(at + 1, "<>\n") : at;
    if (end == at || end >= cell->end || *end != '>')
        return -1;
    cell->start = end + 1;
    return strchr("pdl", *name) || strncmp(name, "br", 2) == 0 ? ' ' : 0;
}

/* The cell without Markdown's emphasis around it. */
static hm_cell unemphasised(hm_cell cell) {
    while (cell.end - cell.start > 2 && *cell.start == cell.end[-1] && strchr("*_`", *cell.start))
        cell = (hm_cell){cell.start + 1, cell.end - 1};
    return cell;
}

void hm_cell_add(hm_cell cell, hm_buffer *text) {
    cell = hm_cell_trimmed(cell);
    bool is_quoted = cell.start < cell.end && lone_quote(cell.start) == cell.end - 1;
    if (is_quoted)
        cell = (hm_cell){cell.start + 1, cell.end - 1};
    cell = unemphasised(cell);
    size_t before = text->length;
    for (bool owes_space = false; cell.start < cell.end && !text->overflowed;) {
        const char *start = cell.start;
        int32_t meant = isalnum((unsigned char)*start) ? -1 : take_markup(&cell);
        if (meant == 0)
            continue;
        bool is_text = meant < 0 ? take_text(&cell) : meant != ' ';
        if (is_text && owes_space)
            hm_buffer_add_char(text, ' ');
        if (is_text && meant > 0)
            hm_add_character(text, meant);
        else if (is_text)
            hm_buffer_add_bytes(text, start, (size_t)(cell.start - start));
        owes_space = !is_text && text->length > before;
        cell.start += is_quoted && *start == '"';
    }
}

/* Leaves one space between words, and none around them. */
static void squeeze_spaces(hm_buffer *text) {
    size_t kept = 0;
    for (size_t at = 0; at < text->length; at++)
        if (text->text[at] != ' ' || (kept > 0 && text->text[kept - 1] != ' '))
            text->text[kept++] = text->text[at];
    text->length = kept > 0 && text->text[kept - 1] == ' ' ? kept - 1 : kept;
    text->text[text->length] = '\0';
}

/* Single quotes, or a word processor's curly ones, which folding has made straight. */
static void drop_quotes(hm_buffer *text) {
    char quote = text->text[0];
    if ((quote != '"' && quote != '\'') ||
        strchr(text->text + 1, quote) != text->text + text->length - 1)
        return;
    text->text[0] = text->text[text->length - 1] = ' ';
    squeeze_spaces(text);
}

void hm_cell_fold(hm_cell cell, const hm_alphabet *alphabet, hm_buffer *word) {
    char storage[HM_CELL_SIZE];
    hm_buffer written = hm_buffer_over(storage, sizeof storage);
    hm_cell_add(cell, &written);
    hm_buffer_clear(word);
    hm_fold_in(alphabet, written.text, written.length, word);
    squeeze_spaces(word);
    drop_quotes(word);
    word->overflowed |= written.overflowed;
}

const char *hm_cells_closing_quote(const char *start) {
    const char *quote = lone_quote(start);
    return quote && strchr(SEPARATORS "\n", quote[1 + strspn(quote + 1, " ")]) ? quote : NULL;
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
