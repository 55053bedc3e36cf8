/* Collects a word list's entries, and sorts out its repeats. */
#include "core/words/list.h"
#include "core/embed.h"
#include "core/words/alphabets.h"
#include "core/words/notes.h"

#include <stdlib.h>
#include <string.h>

EMBED(british_english, "data/solver/british-english.txt");

enum { ACCENTINGS_MAX = 16 }; /* spellings of one word that a new one is compared with */
enum { TEXT_MAX = 1 << 30, REPEAT = '#' /* replaces a word's first letter: no word starts so */ };

/* For each entry, the list's storage holds its five fields, and then its line as a size_t. */
typedef struct {
    hm_list *list;
    const char *text;
    hm_rows rows;
    hm_columns columns;
    bool has_unknown_level;
    bool keeps_accents;
    hm_cell section;    /* the last heading, which is the category of what follows */
    size_t other_clues; /* repeats that have another clue, as a category's rows would */
} reader;

static const char *level_of(reader *reader, const hm_row *row, size_t column) {
    const hm_header *header = &reader->columns.header;
    hm_cell cell = hm_cell_at(row, hm_header_find(header, HM_ROLE_LEVEL));
    const char *level = header->levels[column]   ? header->levels[column]
                        : hm_cell_is_blank(cell) ? ""
                                                 : hm_header_level(cell);
    if (!level && !reader->has_unknown_level)
        hm_notes_warn(
            reader->list, NULL,
            "levels other than easy, moderate and hard were left out; the first is on line %zu",
            reader->rows.line);
    reader->has_unknown_level |= !level;
    return level ? level : "";
}

static void store_cell(hm_cell cell, hm_buffer *storage) {
    if (cell.start != cell.end)
        hm_cell_add(cell, storage);
    hm_buffer_add_char(storage, '\0');
}

static void add_entry(reader *reader, const hm_row *row, size_t column) {
    hm_list *list = reader->list;
    char room[HM_CELL_SIZE];
    hm_buffer word = hm_buffer_over(room, sizeof room);
    hm_cell cell =
        reader->rows.separator ? hm_cell_unnumbered(row->cells[column], false) : row->cells[column];
    hm_cell_fold(cell, list->alphabet, &word);
    if (word.length == 0 || word.text[0] == '#')
        return;
    list->lines++;
    hm_aside_cause cause;
    if (hm_notes_find_fault(cell, &word, &cause)) {
        hm_notes_set_aside(list, reader->rows.line, cell, cause);
        list->skipped++;
        return;
    }
    size_t category = hm_header_find(&reader->columns.header, HM_ROLE_CATEGORY);
    const char *level = level_of(reader, row, column);
    const char *accent = cell.start;
    while (accent < cell.end && !(*accent & 0x80))
        accent++;
    hm_buffer *storage = &list->storage;
    hm_buffer_add_bytes(storage, word.text, word.length + 1);
    store_cell(hm_cell_at(row, hm_header_find(&reader->columns.header, HM_ROLE_CLUE)), storage);
    store_cell(category == HM_NO_COLUMN ? reader->section : hm_cell_at(row, category), storage);
    hm_buffer_add_bytes(storage, level, strlen(level) + 1);
    store_cell(accent < cell.end ? cell : (hm_cell){0}, storage); /* ASCII needs no spelling */
    hm_buffer_add_bytes(storage, (const char *)&reader->rows.line, sizeof(size_t));
    list->count++;
}

/* "[Birds]" and "Birds:" give a category, as does a plain heading below the top. Weeks do not. */
static void add_heading(reader *reader, const hm_row *row) {
    hm_cell text = hm_cell_trimmed(row->cells[0]);
    bool is_bracketed = *text.start == '[' && text.end[-1] == ']';
    bool is_marked = is_bracketed || text.end[-1] == ':';
    hm_cell name = {text.start + is_bracketed, text.end - is_marked};
    bool is_category = !hm_header_is_section(name) && !hm_header_is_title(name) &&
                       (is_marked || reader->list->lines > 0 || !hm_cell_find(name, " "));
    reader->section = is_category ? name : (hm_cell){0};
    if (!is_marked || !is_category)
        hm_notes_set_aside(reader->list, reader->rows.line, hm_row_text(row), HM_ASIDE_HEADING);
}

static bool is_same(hm_cell one, hm_cell other) {
    return one.end - one.start == other.end - other.start &&
           memcmp(one.start, other.start, (size_t)(one.end - one.start)) == 0;
}

static void add_row(reader *reader, const hm_row *row) {
    /* Files that were joined together have their header more than once. */
    const hm_row *headings = &reader->columns.headings;
    bool is_header = row->count > 1 && row->count == headings->count &&
                     is_same(hm_row_text(row), hm_row_text(headings));
    if (hm_rows_is_heading(&reader->rows, row)) {
        add_heading(reader, row);
        return;
    }
    for (size_t column = 0; !is_header && column < row->count; column++)
        if (reader->columns.header.roles[column] == HM_ROLE_WORD)
            add_entry(reader, row, column);
}

static const char *after(const char *field) {
    return field + strlen(field) + 1;
}

static hm_entry entry_at(const char *word) {
    hm_entry entry = {.word = word, .clue = after(word)};
    entry.category = after(entry.clue);
    entry.level = after(entry.category);
    entry.spelling = after(entry.level);
    return entry;
}

/* Equal words stay in the file's order. */
static int compare_words(const void *one, const void *other) {
    const char *first = *(const char *const *)one;
    const char *second = *(const char *const *)other;
    int order = strcmp(first, second);
    return order != 0 ? order : (first > second) - (first < second);
}

static bool is_spelt_alike(const hm_list *list, const hm_entry *one, const hm_entry *other) {
    hm_buffer first = HM_BUFFER(HM_CELL_SIZE);
    hm_buffer second = HM_BUFFER(HM_CELL_SIZE);
    hm_unfold_capitals(list->alphabet, one->word, one->spelling, HM_CELL_BY_CELL, &first);
    hm_unfold_capitals(list->alphabet, other->word, other->spelling, HM_CELL_BY_CELL, &second);
    return strcmp(first.text, second.text) == 0;
}

/* Whether the word repeats one of the last that were kept, which are the only ones that it can. */
static bool is_repeat(reader *reader, const char *word) {
    hm_list *list = reader->list;
    for (size_t i = list->count;
         i-- > 0 && list->count - i <= ACCENTINGS_MAX && strcmp(list->words[i], word) == 0;) {
        hm_entry kept = entry_at(list->words[i]);
        hm_entry own = entry_at(word);
        if (reader->keeps_accents && !is_spelt_alike(list, &kept, &own))
            continue;
        reader->other_clues +=
            strcmp(kept.spelling, own.spelling) == 0 && strcmp(kept.clue, own.clue) != 0;
        const char *shared = list->spellings[i];
        if (!*own.spelling || (shared && *shared && strcmp(shared, own.spelling) != 0))
            list->spellings[i] = *own.spelling ? NULL : "";
        return true;
    }
    return false;
}

/* Sorts the words, and marks all but the first of each as a REPEAT. */
static bool sort_distinct(reader *reader) {
    hm_list *list = reader->list;
    size_t stored = list->count;
    list->count = 0;
    list->words = malloc(stored * sizeof *list->words);
    list->spellings = malloc(stored * sizeof *list->spellings);
    if (!list->words || !list->spellings || list->storage.overflowed)
        return false;
    for (size_t i = 0; i < stored; i++)
        list->words[i] = i > 0 ? after(entry_at(list->words[i - 1]).spelling) + sizeof(size_t)
                               : list->storage.text;
    qsort(list->words, stored, sizeof *list->words, compare_words);
    for (size_t i = 0; i < stored; i++) {
        const char *word = list->words[i];
        if (is_repeat(reader, word)) {
            list->storage.text[word - list->storage.text] = REPEAT;
        } else {
            list->spellings[list->count] = entry_at(word).spelling;
            list->words[list->count++] = word;
        }
    }
    return true;
}

static hm_cell line_of(const char *text, size_t line) {
    while (--line > 0)
        text = strchr(text, '\n') + 1;
    return (hm_cell){text, strchr(text, '\n')};
}

static bool index_entries(const reader *reader) {
    hm_list *list = reader->list;
    list->entries = malloc(list->count * sizeof *list->entries);
    const char *word = list->storage.text;
    for (size_t i = 0, kept = 0; list->entries && i < list->lines - list->skipped; i++) {
        hm_entry entry = entry_at(word);
        size_t line = 0;
        memcpy(&line, after(entry.spelling), sizeof line);
        if (word[0] != REPEAT)
            list->entries[kept++] = entry;
        else if (list->set_aside_count < HM_LIST_ASIDE_MAX)
            hm_notes_set_aside(list, line, line_of(reader->text, line), HM_ASIDE_REPEAT);
        else
            list->set_aside_total++;
        word = after(entry.spelling) + sizeof line;
    }
    return list->entries != NULL;
}

/* Refuses the list if too much of it was skipped, and otherwise warns of any that was. */
static hm_status judge_faults(const reader *reader) {
    hm_list *list = reader->list;
    const hm_aside *first = list->set_aside;
    while (first->cause < HM_ASIDE_MARKS)
        first++;
    const char *cause = hm_notes_cause(first->cause);
    bool has_marks = first->cause == HM_ASIDE_MARKS;
    if (list->count == 0 || (list->skipped > 1 && list->skipped >= list->count) ||
        (reader->rows.is_one_line && has_marks))
        return hm_notes_refuse(
            list, HM_REFUSED_ENTRIES,
            first->cause == HM_ASIDE_ALPHABET ? "alphabet"
            : reader->columns.is_guessed      ? "column"
                                              : NULL,
            "%s: line %zu is %s: %s%s",
            list->count ? "too much of it cannot be played" : "it holds no playable word",
            first->line, cause, first->text, has_marks ? "; write each line as word: clue" : "");
    hm_notes_warn(
        list, NULL, "skipped %zu %s that cannot be played; the first is line %zu: %s (%s)",
        list->skipped, list->skipped == 1 ? "line" : "lines", first->line, first->text, cause);
    return HM_OK;
}

static hm_status read_entries(reader *reader, const char *column, bool needs_entries) {
    hm_list *list = reader->list;
    if (reader->rows.has_headed_terms)
        return hm_notes_refuse(list, HM_REFUSED_FORMAT, NULL,
                               "its words are headings; write each line as word: clue");
    if (hm_columns_choose(&reader->columns, &reader->rows, column, list) != HM_OK)
        return HM_NO_WORDS;
    for (hm_row row; hm_rows_next(&reader->rows, &row);)
        add_row(reader, &row);
    if (list->lines == 0)
        return hm_notes_refuse(list, HM_REFUSED_EMPTY, "column", "there is nothing in %s",
                               list->source);
    if (list->skipped > 0 && judge_faults(reader) != HM_OK)
        return HM_NO_WORDS;
    if (!sort_distinct(reader) || (needs_entries && !index_entries(reader)))
        return HM_NO_MEMORY;
    if (reader->columns.is_guessed && 3 * reader->other_clues >= list->lines)
        return hm_notes_refuse(
            list, HM_REFUSED_UNCLEAR_COLUMN, "column",
            "the first column repeats, as categories would: %zu distinct in %zu rows", list->count,
            list->lines);
    if (list->lines == 1 && strchr(list->words[0], ',') != strrchr(list->words[0], ','))
        hm_notes_warn(
            list, NULL,
            "its one line was read as a phrase. Is it three words? Then put each on a line");
    return HM_OK;
}

static hm_status read_list(hm_list *list, const char *bytes, size_t length,
                           const hm_list_options *options, bool needs_entries) {
    *list = (hm_list){.storage = hm_buffer_growing(TEXT_MAX), .alphabet = options->alphabet};
    hm_buffer text = hm_buffer_growing(TEXT_MAX);
    hm_status status = hm_encoding_decode(list, bytes, length, options->encoding, &text);
    if (status == HM_OK) {
        reader reader = {.list = list,
                         .text = text.text,
                         .rows = hm_layout_rows(text.text, options),
                         .keeps_accents = options->keeps_accents};
        status = read_entries(&reader, options->column, needs_entries);
    }
    hm_buffer_free(&text);
    if (status == HM_NO_MEMORY)
        hm_notes_refuse(list, HM_REFUSED_MEMORY, NULL, "%s", hm_status_text(status));
    return status;
}

hm_status hm_list_read(hm_list *list, const char *bytes, size_t length,
                       const hm_list_options *options) {
    return read_list(list, bytes, length, options ? options : &(hm_list_options){0}, true);
}

hm_status hm_list_british(hm_list *list) {
    return read_list(list, british_english, EMBEDDED_SIZE(british_english), &(hm_list_options){0},
                     false);
}

void hm_list_free(hm_list *list) {
    free(list->words);
    free(list->spellings);
    free(list->entries);
    hm_buffer_free(&list->storage);
    *list = (hm_list){0};
}
