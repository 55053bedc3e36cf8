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
    for (hm_row row; found.rows < HM_SAMPLE_ROWS && hm_rows_next(&rows, &row); found.rows++) {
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

/* Only titles may be above a header, and they have one cell unless the header is beyond doubt. */
static void take_header(hm_rows *rows, const char *wanted, hm_row *header) {
    hm_rows ahead = *rows;
    hm_row row;
    bool is_under_titles = rows->separator != 0;
    for (size_t i = 0; i <= HM_TITLE_ROWS_MAX && hm_rows_next(&ahead, &row); i++) {
        hm_header said = hm_header_of(&row);
        bool is_first = is_under_titles && (i == 0 || row.count > 1);
        bool has_wanted = wanted && !is_number(wanted) && (is_first || row.count > 1) &&
                          hm_header_column(&row, wanted) != HM_NO_COLUMN;
        bool is_sure = said.is_sure && (rows->separator || i == 0);
        if (is_sure ||
            (header->count == 0 &&
             (has_wanted || (is_first && (said.is_likely || heads_numbers(&row, ahead)))))) {
            *header = row;
            *rows = ahead;
            if (is_sure || (said.is_likely && row.count > 1))
                return;
        }
        is_under_titles &= row.count == 1;
    }
}

static bool has_role(const hm_header *roles, size_t column) {
    for (size_t role = 0; role < HM_ROLES; role++)
        if (roles->columns[role] == column)
            return true;
    return roles->levels[column] != NULL;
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

/* Numbers cannot be played, so a column of them, or an empty one, is passed over. */
static size_t first_of_text(const hm_header *roles, const contents *found) {
    for (size_t column = 0; column < found->width; column++)
        if (2 * found->texts[column] > found->rows && !has_role(roles, column))
            return column;
    return 0;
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
    hm_notes_refuse(list, "column", "it has no such column, only %s", labels.text);
    return false;
}

static void take_unasked(hm_columns *columns, const contents *found, bool is_table) {
    hm_header *roles = &columns->roles;
    if (roles->level_count > 0)
        return;
    size_t named = roles->columns[HM_ROLE_WORD];
    memset(roles->levels, 0, sizeof roles->levels);
    columns->is_guessed = named == HM_NO_COLUMN && found->width > 1;
    set_words(roles, named != HM_NO_COLUMN ? named : is_table ? first_of_text(roles, found) : 0);
}

/* Where nothing names them, the clues are the text that follows the first column of text. */
static void take_clues(hm_header *roles, const contents *found) {
    size_t next = roles->columns[HM_ROLE_WORD] + 1;
    for (size_t column = 0; column + 1 < next; column++)
        if (found->texts[column] > found->numbers[column])
            return;
    if (next < found->width && found->texts[next] > 0 && found->texts[next] >= found->numbers[next])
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

static void note_table(const hm_columns *columns, hm_list *list) {
    hm_buffer labels = HM_BUFFER(LABELS_SIZE);
    for (size_t column = 0; column < HM_CELLS_MAX; column++)
        if (columns->roles.levels[column])
            add_label(&labels, &columns->header, column);
    hm_buffer source = hm_buffer_over(list->source, sizeof list->source);
    hm_buffer_printf(&source, "column%s %s", columns->roles.level_count ? "s" : "", labels.text);
}

static void note_lines(const hm_columns *columns, const hm_rows *rows, hm_list *list) {
    const hm_lines *lines = &rows->lines;
    bool is_first = columns->roles.columns[HM_ROLE_WORD] == 0;
    hm_buffer source = hm_buffer_over(list->source, sizeof list->source);
    if (lines->mark)
        hm_buffer_printf(&source, "column %s %s", is_first ? "1, before" : "2, after",
                         lines->mark->name);
    else
        hm_buffer_add(&source, rows->is_one_line ? "one line" : "its lines");
    if (lines->doubtful)
        hm_notes_warn(list, "column",
                      "whole lines were read, though many have %s, as if after a word",
                      lines->doubtful->name);
    if (lines->mark && lines->repeats_mark)
        hm_notes_warn(list, "column",
                      "every line has %s more than once, and was parted at the first",
                      lines->mark->name);
    else if (lines->mark && lines->heads_lists)
        hm_notes_warn(list, NULL, "what follows %s looks like more words, but was read as a clue",
                      lines->mark->name);
}

bool hm_columns_choose(hm_columns *columns, hm_rows *rows, const char *wanted, hm_list *list) {
    *columns = (hm_columns){0};
    take_header(rows, wanted, &columns->header);
    columns->roles = hm_header_of(&columns->header);
    contents found = contents_of(*rows);
    if (found.rows == 0) {
        hm_notes_refuse(list, NULL, columns->header.count ? "it has only a header" : "it is empty");
        return false;
    }
    /* One choice of column serves all of a command's lists, of which some may have only one. */
    bool is_asked = wanted && (found.width > 1 || columns->header.count > 1);
    if (!is_asked)
        take_unasked(columns, &found, rows->separator);
    else if (!take_wanted(columns, &found, wanted, list))
        return false;
    if (!hm_header_of(&columns->header).is_likely)
        take_clues(&columns->roles, &found);

    if (!rows->separator)
        note_lines(columns, rows, list);
    else
        note_table(columns, list);
    if (rows->separator && (columns->is_guessed || columns->roles.level_count > 0))
        warn_of_unread(columns, &found, list);
    return true;
}
