#include "core/words/columns.h"
#include "core/words/notes.h"

#include <stdlib.h>
#include <string.h>

enum { LABEL_SIZE = 32, LABELS_SIZE = 160 };

/* What the first rows hold in each column. */
typedef struct {
    size_t rows;
    size_t width;
    size_t texts[HM_CELLS_MAX];
    size_t numbers[HM_CELLS_MAX];
    hm_row first;
} contents;

static contents contents_of(hm_rows rows) {
    contents found = {0};
    for (hm_row row; found.rows < HM_SAMPLE_ROWS && hm_rows_next(&rows, &row);) {
        found.rows += !hm_rows_is_heading(&rows, &row) || found.rows == 0;
        if (row.count > found.width) {
            found.width = row.count;
            found.first = row;
        }
        for (size_t column = 0; column < row.count; column++) {
            bool is_text = hm_cell_is_text(row.cells[column]);
            found.texts[column] += is_text;
            found.numbers[column] += !is_text && !hm_cell_is_blank(row.cells[column]);
        }
    }
    return found;
}

/* A row such as "lemma,freq" is a header, even with unknown names, if one of them heads numbers. */
static bool heads_numbers(const hm_row *row, hm_rows below) {
    contents found = contents_of(below);
    for (size_t column = 0; row->count > 1 && column < row->count; column++)
        if (hm_cell_is_text(row->cells[column]) && !found.texts[column] &&
            found.numbers[column] > 1)
            return true;
    return false;
}

static bool is_number(const char *text) {
    return text[strspn(text, "0123456789")] == '\0';
}

/* A header is a table's first row, below titles. Those have one cell, unless it is sure. */
static void take_header(hm_rows *rows, const char *wanted, hm_row *header, hm_list *list) {
    hm_rows ahead = *rows;
    hm_rows found = *rows;
    hm_row row;
    bool is_first = true;
    bool is_sure = false;
    for (size_t i = 0; !is_sure && i <= HM_TITLE_ROWS_MAX && hm_rows_next(&ahead, &row); i++) {
        hm_header said = hm_header_of(&row, list->alphabet);
        bool has_wanted =
            wanted && !is_number(wanted) && hm_header_column(&row, wanted) != HM_NO_COLUMN;
        is_sure =
            (said.is_sure && (is_first || !said.level_count)) || (has_wanted && row.count > 1);
        if (is_sure || (is_first && (i == 0 || row.count > 1) &&
                        (said.is_likely || heads_numbers(&row, ahead)))) {
            *header = row;
            found = ahead;
        }
        is_first &= row.count == 1;
    }
    while (rows->next < found.next && hm_rows_next(rows, &row))
        if (rows->next < found.next || !is_sure)
            hm_notes_set_aside(list, rows->line, hm_row_text(&row), HM_ASIDE_HEADING);
}

/* Anki's export names its other columns in lines such as "#deck column:2". */
static void take_directives(hm_header *roles, const char *text) {
    for (; *text == '#'; text = strchr(text, '\n') + 1) {
        const char *label = hm_cell_find((hm_cell){text, strchr(text, '\n')}, " column:");
        size_t column = label ? strtoul(label + strlen(" column:"), NULL, 10) - 1 : HM_NO_COLUMN;
        if (column < HM_CELLS_MAX)
            roles->is_unread[column] = true;
    }
}

static bool has_role(const hm_header *roles, size_t column) {
    for (size_t role = 0; role < HM_ROLES; role++)
        if (roles->columns[role] == column)
            return true;
    return roles->levels[column] || roles->is_unread[column];
}

/* Adds a column's number and a cell of it, as in `2 ("Word")`, to a list of such. */
static void add_label(hm_buffer *labels, const hm_row *row, size_t column) {
    hm_buffer label = HM_BUFFER(LABEL_SIZE);
    hm_cell_add(hm_cell_at(row, column), &label);
    hm_buffer_printf(labels, "%s%zu", labels->length ? ", " : "", column + 1);
    if (label.length > 0)
        hm_buffer_printf(labels, " (\"%s%s\")", label.text, label.overflowed ? "..." : "");
}

static const hm_row *labels_of(const hm_columns *columns, const contents *found) {
    return columns->header.count ? &columns->header : &found->first;
}

static void set_words(hm_header *roles, size_t column) {
    const char *level = roles->level_count ? roles->levels[column] : NULL;
    memset(roles->levels, 0, sizeof roles->levels);
    for (size_t role = 0; role < HM_ROLES; role++)
        if (roles->columns[role] == column)
            roles->columns[role] = HM_NO_COLUMN;
    roles->columns[HM_ROLE_WORD] = column;
    roles->levels[column] = level ? level : "";
    roles->level_count = 0;
}

static bool take_wanted(hm_columns *columns, const contents *found, const char *wanted,
                        hm_list *list) {
    size_t column = is_number(wanted) ? strtoul(wanted, NULL, 10) - 1
                                      : hm_header_column(&columns->header, wanted);
    const hm_row *row = labels_of(columns, found);
    if (column < found->width || column < row->count) {
        set_words(&columns->roles, column);
        return true;
    }
    hm_buffer labels = HM_BUFFER(LABELS_SIZE);
    for (size_t other = 0; other < row->count; other++)
        add_label(&labels, row, other);
    hm_notes_refuse(list, HM_REFUSED_NO_SUCH_COLUMN, "column", "it has no such column, only %s",
                    labels.text);
    return false;
}

/* Unless a header names them, the words are the first column of text. */
static void take_unasked(hm_columns *columns, const contents *found, bool is_table) {
    hm_header *roles = &columns->roles;
    size_t words = roles->columns[HM_ROLE_WORD];
    memset(roles->levels, 0, sizeof roles->levels);
    columns->is_guessed = words == HM_NO_COLUMN && found->width > 1;
    for (size_t column = 0; is_table && words == HM_NO_COLUMN && column < found->width; column++)
        if (2 * found->texts[column] > found->rows && !has_role(roles, column))
            words = column;
    set_words(roles, words == HM_NO_COLUMN ? 0 : words);
}

/* Where nothing names them, the clues are the text that follows the first column of text. */
static void take_clues(hm_header *roles, const contents *found) {
    size_t next = roles->columns[HM_ROLE_WORD] + 1;
    for (size_t column = 0; column + 1 < next; column++)
        if (found->texts[column] > found->numbers[column] && !has_role(roles, column))
            return;
    if (next < found->width && !has_role(roles, next) && found->texts[next] > 0 &&
        found->texts[next] >= found->numbers[next])
        roles->columns[HM_ROLE_CLUE] = next;
}

static void warn_of_unread(const hm_columns *columns, const contents *found, hm_list *list) {
    hm_buffer labels = HM_BUFFER(LABELS_SIZE);
    for (size_t column = 0; column < found->width; column++)
        if (found->texts[column] + found->numbers[column] > 0 && !has_role(&columns->roles, column))
            add_label(&labels, labels_of(columns, found), column);
    if (labels.length > 0)
        hm_notes_warn(list, "column", "these columns were not read: %s", labels.text);
}

static void note_source(const hm_columns *columns, const hm_rows *rows, hm_list *list) {
    hm_buffer labels = HM_BUFFER(LABELS_SIZE);
    for (size_t column = 0; column < HM_CELLS_MAX; column++)
        if (columns->roles.levels[column])
            add_label(&labels, &columns->header, column);
    hm_buffer source = hm_buffer_over(list->source, sizeof list->source);
    if (rows->mark || hm_rows_are_table(rows))
        hm_buffer_printf(&source, "column%s %s", columns->roles.level_count ? "s" : "",
                         labels.text);
    else
        hm_buffer_add(&source, rows->is_grid && rows->is_one_line ? "one line" : "its lines");
}

bool hm_columns_choose(hm_columns *columns, hm_rows *rows, const char *wanted, hm_list *list) {
    *columns = (hm_columns){0};
    const char *text = rows->next;
    bool is_table = hm_rows_are_table(rows);
    if (is_table)
        take_header(rows, wanted, &columns->header, list);
    columns->roles = hm_header_of(&columns->header, list->alphabet);
    take_directives(&columns->roles, text);
    contents found = contents_of(*rows);
    if (found.rows == 0) {
        hm_notes_refuse(list, HM_REFUSED_EMPTY, NULL,
                        columns->header.count ? "it has only a header" : "it is empty");
        return false;
    }
    /* One choice of column serves all of a command's lists, of which some may have only one. */
    bool is_asked = wanted && (found.width > 1 || columns->header.count > 1);
    if (!is_asked && !columns->roles.level_count)
        take_unasked(columns, &found, is_table);
    else if (is_asked && !take_wanted(columns, &found, wanted, list))
        return false;
    if (columns->roles.columns[HM_ROLE_CLUE] == HM_NO_COLUMN && !columns->roles.level_count)
        take_clues(&columns->roles, &found);
    note_source(columns, rows, list);
    if (is_table && (columns->is_guessed || columns->roles.level_count > 0))
        warn_of_unread(columns, &found, list);
    return true;
}
