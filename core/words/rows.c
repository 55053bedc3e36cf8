#include "core/words/rows.h"

#include <string.h>

static const char separators[] = "\t;,";

static bool is_separator(char character) {
    return character != '\0' && strchr(separators, character);
}

/* The quote that closes a quoted cell at `cell`, or NULL if the cell is not one. */
static const char *closing_quote(const char *cell, bool may_span_lines) {
    if (*cell != '"')
        return NULL;
    for (const char *at = cell + 1; *at && (may_span_lines || *at != '\n'); at++) {
        if (*at != '"')
            continue;
        if (at[1] != '"') {
            char after = at[1 + strspn(at + 1, " ")];
            return after == '\n' || is_separator(after) ? at : NULL;
        }
        at++;
    }
    return NULL;
}

/* The separator or line end that ends the cell of a table. */
static const char *cell_end(const char *cell, char separator) {
    const char *quote = closing_quote(cell + strspn(cell, " "), true);
    const char *from = quote ? quote : cell;
    return from + strcspn(from, (char[]){separator, '\n', '\0'});
}

static size_t count_rows_with(const char *text, char separator) {
    size_t rows = 0;
    for (const char *row = text; *row;) {
        const char *end = cell_end(row, separator);
        rows += *end == separator;
        row = strchr(end, '\n') + 1;
    }
    return rows;
}

/* A table is parted by whichever separator the most rows hold, whatever its name says. */
static char sniff_separator(const char *text, hm_list_format format) {
    char best = separators[0];
    for (const char *other = separators + 1; *other; other++)
        if (count_rows_with(text, *other) > count_rows_with(text, best))
            best = *other;
    /* In a .tsv, commas that are in only some rows belong to phrases. */
    bool is_in_every_row = count_rows_with(text, best) == count_rows_with(text, '\n');
    bool is_trusted = format == HM_LIST_CSV || (is_in_every_row && !strchr(text, '\t'));
    return is_trusted ? best : '\t';
}

hm_rows hm_rows_of(const char *text, hm_list_format format) {
    if (format == HM_LIST_PLAIN)
        return (hm_rows){.next = text};
    /* Excel names its separator in a line such as "sep=;". */
    if (strncmp(text, "sep=", 4) == 0 && text[4] != '\n' && text[5] == '\n')
        return (hm_rows){.next = text + 6, .separator = text[4], .line = 1};
    return (hm_rows){.next = text, .separator = sniff_separator(text, format)};
}

/* Where a plain line's entry ends: before a comment, a tab, or cells that are empty or counts. */
static const char *plain_entry_end(const char *start) {
    const char *end = start;
    while (*end != '\n' && *end != '\t' && strncmp(end, " # ", 3) != 0)
        end++;
    for (const char *at = end; at > start && strchr("0123456789.,;\" ", at[-1]); at--)
        if (is_separator(at[-1]))
            end = at - 1;
    return end;
}

static void add_unquoted(hm_buffer *entry, const char *opening, const char *closing) {
    for (const char *at = opening + 1; at < closing; at += *at == '"' ? 2 : 1)
        hm_buffer_add_char(entry, *at);
}

bool hm_rows_next(hm_rows *rows, hm_buffer *entry) {
    const char *row = rows->next;
    if (*row == '\0')
        return false;

    const char *start = row + strspn(row, rows->separator ? " " : " \t,;");
    const char *quote = closing_quote(start, rows->separator != 0);
    const char *end = rows->separator ? cell_end(start, rows->separator) : plain_entry_end(start);
    hm_buffer_clear(entry);
    if (quote)
        add_unquoted(entry, start, quote);
    else
        hm_buffer_add_bytes(entry, start, (size_t)(end - start));

    rows->has_more_cells = end[strspn(end, (char[]){rows->separator, ' ', '"', '\0'})] != '\n';
    while (rows->separator && *end == rows->separator)
        end = cell_end(end + 1, rows->separator);
    rows->next = strchr(end, '\n') + 1;
    for (; row < rows->next; row++)
        rows->line += *row == '\n';
    return true;
}
