/* Reads a word list: decodes it, finds its layout and its columns, and collects its entries. */
#include "core/embed.h"
#include "core/words/alphabets.h"
#include "core/words/columns.h"
#include "core/words/encoding.h"
#include "core/words/layout.h"
#include "core/words/notes.h"

#include <stdlib.h>
#include <string.h>

EMBED(british_english, "data/solver/british-english.txt");

enum { TEXT_MAX = 1 << 30, REPEAT = '#' /* replaces a word's first letter: no word starts so */ };

/* The list's storage holds each word and, with `has_details`, its other fields. */
typedef struct {
    hm_list *list;
    hm_rows rows;
    hm_columns columns;
    bool has_details;
    bool has_unknown_level;
    bool needs_alphabet;
    size_t heading_line; /* of the first word such as "Animals:" or "[Animals]" */
    const char *first_fault;
} reader;

static const char *level_of(reader *reader, const hm_row *row) {
    hm_cell cell = hm_cell_at(row, reader->columns.roles.columns[HM_ROLE_LEVEL]);
    const char *level = hm_cell_is_blank(cell) ? "" : hm_header_level(cell);
    if (!level && !reader->has_unknown_level)
        hm_notes_warn(
            reader->list, NULL,
            "levels other than easy, moderate and hard were left out; the first is on line %zu",
            reader->rows.line);
    reader->has_unknown_level |= !level;
    return level ? level : "";
}

static void add_spelling(hm_cell cell, hm_buffer *storage) {
    const char *at = cell.start;
    while (at < cell.end && !(*at & 0x80))
        at++;
    if (at < cell.end)
        hm_cell_add(cell, storage);
    hm_buffer_add_char(storage, '\0');
}

static void add_details(reader *reader, const hm_row *row, hm_cell word, const char *level) {
    hm_buffer *storage = &reader->list->storage;
    for (size_t role = HM_ROLE_CLUE; role <= HM_ROLE_CATEGORY; role++) {
        hm_cell_add(hm_cell_at(row, reader->columns.roles.columns[role]), storage);
        hm_buffer_add_char(storage, '\0');
    }
    level = *level ? level : level_of(reader, row);
    hm_buffer_add_bytes(storage, level, strlen(level) + 1);
    add_spelling(word, storage);
}

static void add_entry(reader *reader, const hm_row *row, size_t column) {
    hm_list *list = reader->list;
    char storage[HM_CELL_SIZE];
    hm_buffer word = hm_buffer_over(storage, sizeof storage);
    hm_cell cell =
        reader->rows.separator ? hm_lines_unnumbered(row->cells[column]) : row->cells[column];
    hm_cell_fold(cell, list->alphabet, &word);
    if (word.length == 0 || word.text[0] == '#')
        return;
    list->lines++;
    if (!word.overflowed && hm_alphabet_can_play(word.text)) {
        hm_buffer_add_bytes(&list->storage, word.text, word.length + 1);
        if (reader->has_details)
            add_details(reader, row, cell, reader->columns.roles.levels[column]);
        list->count++;
        char last = word.text[word.length - 1];
        if (!reader->heading_line && (last == ':' || (last == ']' && word.text[0] == '[')))
            reader->heading_line = reader->rows.line;
    } else if (list->skipped++ == 0) {
        list->first_skipped_line = reader->rows.line;
        reader->first_fault = hm_notes_fault(&word);
        reader->needs_alphabet = strstr(reader->first_fault, "alphabet") != NULL;
        if (!hm_alphabet_is_english(list->alphabet)) {
            hm_buffer_clear(&word);
            hm_cell_add(cell, &word);
        }
        hm_copy(list->first_skipped, sizeof list->first_skipped, word.text);
    }
}

/* Files that were joined together have their header more than once. */
static bool is_same_row(const hm_row *one, const hm_row *other) {
    if (one->count != other->count || one->count < 2)
        return false;
    const char *start = one->cells[0].start;
    size_t length = (size_t)(one->cells[one->count - 1].end - start);
    const char *again = other->cells[0].start;
    return (size_t)(other->cells[other->count - 1].end - again) == length &&
           memcmp(start, again, length) == 0;
}

static void add_entries(reader *reader) {
    for (hm_row row; hm_rows_next(&reader->rows, &row);)
        for (size_t column = 0; column < row.count; column++)
            if (reader->columns.roles.levels[column] && !is_same_row(&reader->columns.header, &row))
                add_entry(reader, &row, column);
}

static const char *take_string(const char **next) {
    const char *string = *next;
    *next += strlen(string) + 1;
    return string;
}

static hm_entry take_entry(const char **next, bool has_details) {
    hm_entry entry = {.word = take_string(next)};
    if (has_details) {
        entry.clue = take_string(next);
        entry.category = take_string(next);
        entry.level = take_string(next);
        entry.spelling = take_string(next);
    }
    return entry;
}

/* Equal words stay in the file's order. */
static int compare_words(const void *one, const void *other) {
    const char *first = *(const char *const *)one;
    const char *second = *(const char *const *)other;
    int order = strcmp(first, second);
    return order != 0 ? order : (first > second) - (first < second);
}

static const char *shared_spelling(const char *one, const char *other) {
    if (!*other || (one && !*one))
        return "";
    return one && strcmp(one, other) == 0 ? one : NULL;
}

/* Sorts the words, and marks all but the first of each as a REPEAT. */
static bool sort_distinct(hm_list *list, bool has_details) {
    size_t stored = list->count;
    list->count = 0;
    list->words = list->storage.overflowed ? NULL : malloc(stored * sizeof *list->words);
    list->spellings = has_details ? malloc(stored * sizeof *list->spellings) : NULL;
    if (!list->words || (has_details && !list->spellings))
        return false;
    const char *next = list->storage.text;
    for (size_t i = 0; i < stored; i++)
        list->words[i] = take_entry(&next, has_details).word;
    qsort(list->words, stored, sizeof *list->words, compare_words);
    for (size_t i = 0; i < stored; i++) {
        bool is_new = i == 0 || strcmp(list->words[i], list->words[list->count - 1]) != 0;
        if (has_details) {
            const char *own = take_entry(&(const char *){list->words[i]}, true).spelling;
            const char **kept = &list->spellings[list->count - !is_new];
            *kept = is_new ? own : shared_spelling(*kept, own);
        }
        if (is_new)
            list->words[list->count++] = list->words[i];
        else
            list->storage.text[list->words[i] - list->storage.text] = REPEAT;
    }
    return true;
}

static bool index_entries(hm_list *list) {
    list->entries = malloc(list->count * sizeof *list->entries);
    const char *next = list->storage.text;
    for (size_t i = 0; list->entries && i < list->count; i += list->entries[i].word[0] != REPEAT)
        list->entries[i] = take_entry(&next, true);
    return list->entries != NULL;
}

static hm_status refuse_unplayable(const reader *reader) {
    hm_list *list = reader->list;
    const char *option = reader->columns.is_guessed || !list->skipped ? "column" : NULL;
    option = reader->needs_alphabet ? "alphabet" : option;
    if (list->skipped == 0)
        hm_notes_refuse(list, option, "there is nothing in %s", list->source);
    else
        hm_notes_refuse(list, option, "it holds no playable word: line %zu is %s: %s",
                        list->first_skipped_line, reader->first_fault, list->first_skipped);
    return HM_NO_WORDS;
}

static void warn_of_entries(const reader *reader) {
    hm_list *list = reader->list;
    if (list->skipped > 0)
        hm_notes_warn(list, NULL,
                      "skipped %zu %s that cannot be played; the first is line %zu: %s (%s)",
                      list->skipped, list->skipped == 1 ? "line" : "lines",
                      list->first_skipped_line, list->first_skipped, reader->first_fault);
    if (reader->heading_line)
        hm_notes_warn(list, NULL, "line %zu looks like a heading, but was read as an entry",
                      reader->heading_line);
    size_t playable = list->lines - list->skipped;
    if (reader->columns.is_guessed && list->count < playable)
        hm_notes_warn(list, "column",
                      "the first column repeats, as categories would: %zu distinct in %zu rows",
                      list->count, playable);
}

static hm_status read_text(hm_list *list, char *text, const hm_list_options *options,
                           bool has_details) {
    reader reader = {
        .list = list, .rows = hm_layout_rows(text, options), .has_details = has_details};
    if (!hm_columns_choose(&reader.columns, &reader.rows, options->column, list))
        return HM_NO_WORDS;
    add_entries(&reader);
    if (list->count == 0)
        return refuse_unplayable(&reader);
    if (!sort_distinct(list, has_details) || (has_details && !index_entries(list)))
        return HM_NO_MEMORY;
    warn_of_entries(&reader);
    return HM_OK;
}

static hm_status decode(hm_list *list, const char *bytes, size_t length, const char *encoding,
                        hm_buffer *text) {
    const char *assumed = NULL;
    hm_status status = encoding ? hm_encoding_convert(encoding, bytes, length, text)
                                : hm_encoding_decode(bytes, length, list->alphabet, text, &assumed);
    /* A format shows in the bytes if it is binary, and otherwise in the text. */
    if (hm_notes_refuse_format(list, bytes, length) ||
        hm_notes_refuse_format(list, text->text, text->length))
        return status == HM_OK ? HM_NO_WORDS : status;
    if (status == HM_NOT_TEXT && encoding)
        hm_notes_refuse(list, "encoding", "it cannot be read as %s", encoding);
    if (status == HM_OK && assumed)
        hm_notes_warn(list, "encoding", "it is not UTF-8, so it was taken to be %s", assumed);
    return status;
}

static hm_status read_list(hm_list *list, const char *bytes, size_t length,
                           const hm_list_options *options, bool has_details) {
    *list = (hm_list){.storage = hm_buffer_growing(TEXT_MAX), .alphabet = options->alphabet};
    hm_buffer text = hm_buffer_growing(TEXT_MAX);
    hm_status status = decode(list, bytes, length, options->encoding, &text);
    if (status == HM_OK)
        status = read_text(list, text.text, options, has_details);
    hm_buffer_free(&text);
    if (status != HM_OK && !list->refusal.text[0])
        hm_notes_refuse(list, NULL, "%s", hm_status_text(status));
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
