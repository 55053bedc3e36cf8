#include "core/words/layout.h"
#include "core/words/header.h"

#include <string.h>

enum { ONE_LINE_CELLS_MIN = 4 };

typedef struct {
    size_t rows;
    size_t parted; /* those with several cells, apart from any numbering */
    bool has_header;
} shape;

static size_t count_cells(const hm_row *row) {
    size_t filled = 0;
    for (size_t column = 0; column < row->count; column++)
        filled += !hm_cell_is_blank(row->cells[column]);
    hm_cell whole = hm_cell_trimmed((hm_cell){row->cells[0].start, row->cells[row->count - 1].end});
    return filled - (filled > 1 && hm_lines_unnumbered(whole).start > row->cells[0].end);
}

static shape shape_of(hm_rows rows) {
    shape shape = {0};
    for (hm_row row; shape.rows < HM_SAMPLE_ROWS && hm_rows_next(&rows, &row); shape.rows++) {
        shape.parted += count_cells(&row) > 1;
        shape.has_header |= shape.rows <= HM_TITLE_ROWS_MAX && hm_header_of(&row).is_sure;
    }
    return shape;
}

static bool is_mostly_parted(hm_rows rows) {
    shape shape = shape_of(rows);
    return shape.parted > 0 && 2 * shape.parted >= shape.rows;
}

/* A table is parted by whichever separator the most rows hold, whatever its name says. */
static hm_rows table_of(const char *text, hm_list_format format) {
    /* Excel names its separator in a line such as "sep=;". */
    if (strncmp(text, "sep=", 4) == 0 && text[4] > '\0' && text[4] != '\n' && text[5] == '\n')
        return (hm_rows){.next = text + 6, .separator = text[4], .line = 1};
    hm_rows table = {.next = text, .separator = hm_cells_separator(text)};
    shape shape = shape_of(table);
    /* In a .tsv, commas that are in only some rows belong to phrases. */
    if (format == HM_LIST_TSV && !shape.has_header &&
        (shape.parted < shape.rows || strchr(text, '\t')))
        table.separator = '\t';
    return table;
}

/* Whether text that is not called a table is one all the same. */
static bool is_table(hm_rows table, const hm_lines *lines, const hm_list_options *options) {
    const hm_mark *mark = lines->mark ? lines->mark : lines->doubtful;
    bool has_quoted_cell = strstr(table.next, (char[]){table.separator, '"', '\0'});
    bool has_columns =
        (options->column || has_quoted_cell) && (!mark || mark->text[0] == table.separator);
    return table.line > 0 || shape_of(table).has_header ||
           ((has_columns || *table.next == '|') && is_mostly_parted(table));
}

static void break_lines_at(char *text, char separator) {
    for (char *at = text; *at; at++) {
        const char *quote = *at == '"' && separator != ' ' ? hm_cells_closing_quote(at) : NULL;
        if (quote)
            at += quote - at;
        else if (*at == '"') /* the second of a pair would search all the text for its partner */
            at += strspn(at, "\"") - 1;
        else if (*at == separator)
            *at = '\n';
    }
}

static bool starts_too_long(hm_rows rows, const hm_alphabet *alphabet) {
    hm_row row;
    hm_buffer word = HM_BUFFER(HM_BOARD_MAX + 1);
    if (hm_rows_next(&rows, &row))
        hm_cell_fold(row.cells[0], alphabet, &word);
    return word.overflowed;
}

/* If the list is one row of many words, gives each of them a line of its own. */
static hm_rows split_only_row(char *text, hm_rows table, hm_rows rows,
                              const hm_alphabet *alphabet) {
    hm_row row;
    shape shape = shape_of(table);
    if (shape.rows != 1 || shape.has_header || !hm_rows_next(&table, &row))
        return rows;
    bool has_cells = row.count >= ONE_LINE_CELLS_MIN && strchr(",;", table.separator);
    if (!has_cells && !starts_too_long(rows, alphabet))
        return rows;
    char *start = text + (row.cells[0].start - text);
    text[table.next - text] = '\0';
    break_lines_at(start, has_cells ? table.separator : ' ');
    return (hm_rows){
        .next = start, .line = table.line, .lines = hm_lines_survey(start), .is_one_line = true};
}

static hm_rows rows_of(const char *text, hm_rows table, const hm_list_options *options) {
    if (options->format != HM_LIST_PLAIN)
        return table;
    hm_rows plain = {.next = text, .lines = hm_lines_survey(text)};
    hm_rows tabbed = {.next = text, .separator = '\t'};
    if (plain.lines.is_hunspell)
        return plain;
    if (table.line == 0 && is_mostly_parted(tabbed))
        return tabbed;
    if (is_table(table, &plain.lines, options))
        return table;
    if (options->column && plain.lines.doubtful)
        plain.lines = (hm_lines){plain.lines.doubtful, .is_numbered = plain.lines.is_numbered};
    return plain;
}

/* A Hunspell file starts with its number of words. */
static void skip_size(hm_rows *rows) {
    hm_rows ahead = *rows;
    hm_row row;
    if (hm_rows_next(&ahead, &row) && !hm_cell_is_text(row.cells[0]))
        *rows = ahead;
}

hm_rows hm_layout_rows(char *text, const hm_list_options *options) {
    hm_rows table = table_of(text, options->format);
    hm_rows rows = rows_of(text, table, options);
    if (rows.lines.is_hunspell)
        skip_size(&rows);
    else if (!options->column)
        rows = split_only_row(text, rows.separator ? rows : table, rows, options->alphabet);
    return rows;
}
