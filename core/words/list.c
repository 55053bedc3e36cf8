/* Reads a word list: decodes it, finds its layout and its columns, and collects its entries. */
#include "core/embed.h"
#include "core/words/alphabets.h"
#include "core/words/columns.h"
#include "core/words/encoding.h"
#include "core/words/notes.h"

#include <stdlib.h>
#include <string.h>

EMBED(british_english, "data/solver/british-english.txt");

enum { ACCENTINGS_MAX = 16 }; /* spellings of one word that a new one is compared with */
enum { TEXT_MAX = 1 << 30, REPEAT = '#' /* replaces a word's first letter: no word starts so */ };

/* The list's storage holds each word and, with `has_details`, its other fields. */
typedef struct {
    hm_list *list;
    const char *text;
    hm_rows rows;
    hm_columns columns;
    bool has_details;
    bool has_unknown_level;
    bool keeps_accents;
    hm_cell section;    /* the last heading, which is the category of what follows */
    hm_buffer lines;    /* of the stored words, as an array of size_t */
    size_t other_clues; /* repeats that have another clue, as a category's rows would */
    hm_aside_cause first_fault;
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

static void add_details(reader *reader, const hm_row *row, hm_cell word, const char *level) {
    hm_buffer *storage = &reader->list->storage;
    for (size_t role = HM_ROLE_CLUE; role <= HM_ROLE_CATEGORY; role++) {
        size_t column = reader->columns.roles.columns[role];
        bool is_section = role == HM_ROLE_CATEGORY && column == HM_NO_COLUMN;
        hm_cell_add(is_section ? reader->section : hm_cell_at(row, column), storage);
        hm_buffer_add_char(storage, '\0');
    }
    level = *level ? level : level_of(reader, row);
    hm_buffer_add_bytes(storage, level, strlen(level) + 1);
    const char *at = word.start;
    while (at < word.end && !(*at & 0x80))
        at++;
    if (at < word.end) /* ASCII needs no spelling */
        hm_cell_add(word, storage);
    hm_buffer_add_char(storage, '\0');
    hm_buffer_add_bytes(&reader->lines, (const char *)&reader->rows.line, sizeof(size_t));
}

static void add_entry(reader *reader, const hm_row *row, size_t column) {
    hm_list *list = reader->list;
    char storage[HM_CELL_SIZE];
    hm_buffer word = hm_buffer_over(storage, sizeof storage);
    hm_cell cell =
        reader->rows.separator ? hm_cell_unnumbered(row->cells[column], false) : row->cells[column];
    hm_cell_fold(cell, list->alphabet, &word);
    if (word.length == 0 || word.text[0] == '#')
        return;
    list->lines++;
    hm_aside_cause cause;
    if (!hm_notes_find_fault(cell, &word, &cause)) {
        hm_buffer_add_bytes(&list->storage, word.text, word.length + 1);
        if (reader->has_details)
            add_details(reader, row, cell, reader->columns.roles.levels[column]);
        list->count++;
        return;
    }
    hm_notes_set_aside(list, reader->rows.line, cell, cause);
    if (list->skipped++ == 0) {
        list->first_skipped_line = reader->rows.line;
        reader->first_fault = cause;
        hm_buffer first = hm_buffer_over(list->first_skipped, sizeof list->first_skipped);
        hm_cell_add(cell, &first);
    }
}

/* Files that were joined together have their header more than once. */
static bool is_same_row(const hm_row *one, const hm_row *other) {
    if (one->count != other->count || one->count < 2)
        return false;
    hm_cell first = hm_row_text(one);
    hm_cell again = hm_row_text(other);
    return first.end - first.start == again.end - again.start &&
           memcmp(first.start, again.start, (size_t)(first.end - first.start)) == 0;
}

/* "[Birds]" and "Birds:" give a category, as does a plain heading below the top. Weeks do not. */
static void add_heading(reader *reader, const hm_row *row) {
    hm_cell text = hm_cell_trimmed(row->cells[0]);
    bool is_bracketed = *text.start == '[' && text.end[-1] == ']';
    bool is_marked = is_bracketed || text.end[-1] == ':';
    hm_cell name = {text.start + is_bracketed, text.end - is_marked};
    bool is_category = !hm_header_is_section(name) && !hm_header_is_title(name) &&
                       (is_marked || reader->list->lines > 0 || !hm_cell_find(name, " "));
    reader->section = is_category ? name : (hm_cell){text.start, text.start};
    if (!is_marked || !is_category)
        hm_notes_set_aside(reader->list, reader->rows.line, hm_row_text(row), HM_ASIDE_HEADING);
}

static void add_entries(reader *reader) {
    for (hm_row row; hm_rows_next(&reader->rows, &row);) {
        if (hm_rows_is_heading(&reader->rows, &row))
            add_heading(reader, &row);
        else if (!is_same_row(&reader->columns.header, &row))
            for (size_t column = 0; column < row.count; column++)
                if (reader->columns.roles.levels[column])
                    add_entry(reader, &row, column);
    }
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
        if (!reader->has_details)
            return true;
        hm_entry kept = take_entry(&(const char *){list->words[i]}, true);
        hm_entry own = take_entry(&(const char *){word}, true);
        if (reader->keeps_accents && !is_spelt_alike(list, &kept, &own))
            continue;
        reader->other_clues +=
            strcmp(kept.spelling, own.spelling) == 0 && strcmp(kept.clue, own.clue) != 0;
        list->spellings[i] = shared_spelling(list->spellings[i], own.spelling);
        return true;
    }
    return false;
}

/* Sorts the words, and marks all but the first of each as a REPEAT. */
static bool sort_distinct(reader *reader) {
    hm_list *list = reader->list;
    bool has_details = reader->has_details;
    size_t stored = list->count;
    list->count = 0;
    list->words = list->storage.overflowed ? NULL : malloc(stored * sizeof *list->words);
    list->spellings = has_details ? malloc(stored * sizeof *list->spellings) : NULL;
    if (!list->words || (has_details && !list->spellings) || reader->lines.overflowed)
        return false;
    const char *next = list->storage.text;
    for (size_t i = 0; i < stored; i++)
        list->words[i] = take_entry(&next, has_details).word;
    qsort(list->words, stored, sizeof *list->words, compare_words);
    for (size_t i = 0; i < stored; i++) {
        const char *word = list->words[i];
        if (!is_repeat(reader, word)) {
            if (has_details)
                list->spellings[list->count] = take_entry(&(const char *){word}, true).spelling;
            list->words[list->count++] = word;
        } else {
            list->storage.text[word - list->storage.text] = REPEAT;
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
    const char *next = list->storage.text;
    for (size_t at = 0, kept = 0; list->entries && at < reader->lines.length;
         at += sizeof(size_t)) {
        hm_entry entry = take_entry(&next, true);
        size_t line = 0;
        memcpy(&line, reader->lines.text + at, sizeof line);
        if (entry.word[0] != REPEAT)
            list->entries[kept++] = entry;
        else if (list->set_aside_count < HM_LIST_ASIDE_MAX)
            hm_notes_set_aside(list, line, line_of(reader->text, line), HM_ASIDE_REPEAT);
        else
            list->set_aside_total++;
    }
    return list->entries != NULL;
}

static hm_status refuse_entries(const reader *reader) {
    hm_list *list = reader->list;
    const char *option = reader->columns.is_guessed ? "column" : NULL;
    if (list->skipped == 0)
        hm_notes_refuse(list, HM_REFUSED_EMPTY, "column", "there is nothing in %s", list->source);
    else
        hm_notes_refuse(
            list, HM_REFUSED_ENTRIES,
            reader->first_fault == HM_ASIDE_ALPHABET ? "alphabet" : option,
            "%s: line %zu is %s: %s%s",
            list->count ? "too much of it cannot be played" : "it holds no playable word",
            list->first_skipped_line, hm_notes_cause(reader->first_fault), list->first_skipped,
            reader->first_fault == HM_ASIDE_MARKS ? "; write each line as word: clue" : "");
    return HM_NO_WORDS;
}

static void warn_of_entries(const reader *reader) {
    hm_list *list = reader->list;
    if (list->skipped > 0)
        hm_notes_warn(
            list, NULL, "skipped %zu %s that cannot be played; the first is line %zu: %s (%s)",
            list->skipped, list->skipped == 1 ? "line" : "lines", list->first_skipped_line,
            list->first_skipped, hm_notes_cause(reader->first_fault));
    const char *comma = list->lines == 1 ? strchr(list->words[0], ',') : NULL;
    if (comma && strchr(comma + 1, ','))
        hm_notes_warn(
            list, NULL,
            "its one line was read as a phrase. Is it three words? Then put each on a line");
}

static hm_status read_entries(reader *reader, const char *column) {
    hm_list *list = reader->list;
    if (reader->rows.has_headed_terms) {
        hm_notes_refuse(list, HM_REFUSED_FORMAT, NULL,
                        "its words are headings; write each line as word: clue");
        return HM_NO_WORDS;
    }
    if (!hm_columns_choose(&reader->columns, &reader->rows, column, list))
        return HM_NO_WORDS;
    add_entries(reader);
    bool is_much =
        (list->skipped > 1 && 2 * list->skipped >= list->lines) ||
        (list->skipped > 0 && reader->rows.is_one_line && reader->first_fault == HM_ASIDE_MARKS);
    if (list->count == 0 || is_much)
        return refuse_entries(reader);
    if (!sort_distinct(reader) || (reader->has_details && !index_entries(reader)))
        return HM_NO_MEMORY;
    if (reader->columns.is_guessed && 3 * reader->other_clues >= list->lines) {
        hm_notes_refuse(list, HM_REFUSED_UNCLEAR_COLUMN, "column",
                        "the first column repeats, as categories would: %zu distinct in %zu rows",
                        list->count, list->lines);
        return HM_NO_WORDS;
    }
    warn_of_entries(reader);
    return HM_OK;
}

static hm_status decode(hm_list *list, const char *bytes, size_t length, const char *encoding,
                        hm_buffer *text) {
    hm_status status = hm_encoding_convert(encoding ? encoding : "UTF-8", bytes, length, text);
    /* A format shows in the bytes if it is binary, and otherwise in the text. */
    if (hm_notes_refuse_format(list, bytes, length) ||
        hm_notes_refuse_format(list, text->text, text->length))
        return status == HM_OK ? HM_NO_WORDS : status;
    if (status == HM_NOT_TEXT && encoding)
        hm_notes_refuse(list, HM_REFUSED_ENCODING, "encoding", "it cannot be read as %s", encoding);
    else if (status == HM_NOT_TEXT && hm_is_utf8(bytes, length))
        hm_notes_refuse(list, HM_REFUSED_FORMAT, NULL, "%s", hm_status_text(status));
    else if (status == HM_NOT_TEXT)
        hm_notes_refuse(
            list, HM_REFUSED_ENCODING, "encoding",
            "it is not UTF-8 text; save it as \"CSV UTF-8\", or name its encoding: a Windows "
            "spreadsheet's is %s, or UTF-16 for \"Unicode text\"",
            hm_alphabet_encoding(list->alphabet));
    return status;
}

static hm_status read_list(hm_list *list, const char *bytes, size_t length,
                           const hm_list_options *options, bool has_details) {
    *list = (hm_list){.storage = hm_buffer_growing(TEXT_MAX), .alphabet = options->alphabet};
    hm_buffer text = hm_buffer_growing(TEXT_MAX);
    hm_status status = decode(list, bytes, length, options->encoding, &text);
    if (status == HM_OK) {
        reader reader = {.list = list,
                         .text = text.text,
                         .rows = hm_layout_rows(text.text, options),
                         .has_details = has_details,
                         .keeps_accents = options->keeps_accents,
                         .section = {text.text, text.text},
                         .lines = hm_buffer_growing(TEXT_MAX)};
        status = read_entries(&reader, options->column);
        hm_buffer_free(&reader.lines);
    }
    hm_buffer_free(&text);
    if (status != HM_OK && !list->refusal.text[0])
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
