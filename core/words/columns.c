#include "core/words/list.h"
#include "core/words/notes.h"

#include <stdlib.h>
#include <string.h>

enum { LABEL_SIZE = 32, LABELS_SIZE = 160 };

/* What the first rows hold in each column. */
typedef struct {
    size_t rows; /* that are not headings */
    size_t texts[HM_CELLS_MAX];
    size_t numbers[HM_CELLS_MAX];
    hm_row labels; /* the widest row, by which a note names the columns if no header does */
} contents;

static contents contents_of(hm_rows rows) {
    contents found = {0};
    for (hm_row row; found.rows < HM_SAMPLE_ROWS && hm_rows_next(&rows, &row);) {
        if (row.count > found.labels.count)
            found.labels = row;
        if (hm_rows_is_heading(&rows, &row))
            continue;
        found.rows++;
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

/*
 * Finds the header among the first rows, and sets aside the titles above it. A row that is only
 * likely to be one must be the first with several cells.
 */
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
            (said.is_sure && (is_first || !said.is_by_level)) || (has_wanted && row.count > 1);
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
static void take_directives(hm_header *header, const char *text) {
    for (; *text == '#'; text = strchr(text, '\n') + 1) {
        const char *label = hm_cell_find((hm_cell){text, strchr(text, '\n')}, " column:");
        size_t column = label ? strtoul(label + strlen(" column:"), NULL, 10) - 1 : HM_NO_COLUMN;
        if (column < HM_CELLS_MAX && !header->roles[column])
            header->roles[column] = HM_ROLE_OTHER;
    }
}

/* Adds a column's number and a cell of it, as in `2 ("Word")`, to a list of such. */
static void add_label(hm_buffer *labels, const hm_row *row, size_t column) {
    hm_buffer label = HM_BUFFER(LABEL_SIZE);
    hm_cell_add(hm_cell_at(row, column), &label);
    hm_buffer_printf(labels, "%s%zu", labels->length ? ", " : "", column + 1);
    if (label.length > 0)
        hm_buffer_printf(labels, " (\"%s%s\")", label.text, label.overflowed ? "..." : "");
}

/* Unless a header names them, the words are the first column of text. */
static size_t find_words(const hm_header *header, const contents *found, bool is_table) {
    size_t words = hm_header_find(header, HM_ROLE_WORD);
    for (size_t column = 0; is_table && words == HM_NO_COLUMN && column < HM_CELLS_MAX; column++)
        if (2 * found->texts[column] > found->rows && !header->roles[column])
            words = column;
    return words == HM_NO_COLUMN ? 0 : words;
}

/* Where nothing names them, the clues follow the words, if those are the first column of text. */
static void find_clues(hm_header *header, const contents *found, size_t words) {
    for (size_t column = 0; column < words; column++)
        if (found->texts[column] > found->numbers[column] && !header->roles[column])
            return;
    size_t next = words + 1;
    if (hm_header_find(header, HM_ROLE_CLUE) == HM_NO_COLUMN && next < HM_CELLS_MAX &&
        !header->roles[next] && !header->levels[next] && found->texts[next] > 0 &&
        found->texts[next] >= found->numbers[next])
        header->roles[next] = HM_ROLE_CLUE;
}

/* Gives the words one column, or with HM_NO_COLUMN each that is headed by a level. */
static void set_words(hm_header *header, const contents *found, size_t words) {
    for (size_t column = 0; column < HM_CELLS_MAX; column++) {
        if (!header->is_by_level)
            header->levels[column] = NULL;
        if (column == words || (words == HM_NO_COLUMN && header->levels[column]))
            header->roles[column] = HM_ROLE_WORD;
        else if (header->roles[column] == HM_ROLE_WORD)
            header->roles[column] = HM_ROLE_UNKNOWN;
    }
    header->is_by_level = words == HM_NO_COLUMN;
    if (!header->is_by_level)
        find_clues(header, found, words);
}

/* Notes where the words are, and warns of any columns that a guess has left out. */
static void note_choice(const hm_columns *columns, const hm_rows *rows, const contents *found,
                        hm_list *list) {
    const hm_header *header = &columns->header;
    hm_buffer read = HM_BUFFER(LABELS_SIZE);
    hm_buffer unread = HM_BUFFER(LABELS_SIZE);
    for (size_t column = 0; column < HM_CELLS_MAX; column++)
        if (header->roles[column] == HM_ROLE_WORD)
            add_label(&read, &columns->headings, column);
        else if (!header->roles[column] && found->texts[column] + found->numbers[column] > 0)
            add_label(&unread, &found->labels, column);
    hm_buffer source = hm_buffer_over(list->source, sizeof list->source);
    if (rows->mark || hm_rows_are_table(rows))
        hm_buffer_printf(&source, "column%s %s", header->is_by_level ? "s" : "", read.text);
    else
        hm_buffer_add(&source, rows->is_grid && rows->is_one_line ? "one line" : "its lines");
    if (unread.length > 0 && hm_rows_are_table(rows) &&
        (columns->is_guessed || header->is_by_level))
        hm_notes_warn(list, "column", "these columns were not read: %s", unread.text);
}

static hm_status refuse_column(const hm_row *row, hm_list *list) {
    hm_buffer labels = HM_BUFFER(LABELS_SIZE);
    for (size_t column = 0; column < row->count; column++)
        add_label(&labels, row, column);
    return hm_notes_refuse(list, HM_REFUSED_NO_SUCH_COLUMN, "column",
                           "it has no such column, only %s", labels.text);
}

hm_status hm_columns_choose(hm_columns *columns, hm_rows *rows, const char *wanted, hm_list *list) {
    const char *text = rows->next;
    hm_row *headings = &columns->headings;
    hm_header *header = &columns->header;
    if (hm_rows_are_table(rows))
        take_header(rows, wanted, headings, list);
    *header = hm_header_of(headings, list->alphabet);
    take_directives(header, text);
    contents found = contents_of(*rows);
    if (found.rows == 0)
        return hm_notes_refuse(list, HM_REFUSED_EMPTY, NULL,
                               found.labels.count
                                   ? "it has only headings; put each word on a line below them"
                               : headings->count ? "it has only a header"
                                                 : "it is empty");
    size_t width = found.labels.count > headings->count ? found.labels.count : headings->count;
    bool has_several = found.labels.count > 1;
    if (headings->count > 0)
        found.labels = *headings;
    size_t words = HM_NO_COLUMN;
    /* One choice of column serves all of a command's lists, of which some may have only one. */
    if (wanted && width > 1) {
        words =
            is_number(wanted) ? strtoul(wanted, NULL, 10) - 1 : hm_header_column(headings, wanted);
        if (words >= width)
            return refuse_column(&found.labels, list);
    } else if (!header->is_by_level) {
        columns->is_guessed = has_several && hm_header_find(header, HM_ROLE_WORD) == HM_NO_COLUMN;
        words = find_words(header, &found, hm_rows_are_table(rows));
    }
    set_words(header, &found, words);
    note_choice(columns, rows, &found, list);
    return HM_OK;
}
