#include "core/embed.h"
#include "core/hangman.h"
#include "core/words/encoding.h"
#include "core/words/rows.h"

#include <stdlib.h>
#include <string.h>

EMBED(british_english, "data/british-english.txt");

enum { TEXT_MAX = 1 << 30, ENTRY_MAX = 1024, TITLE_ROWS_MAX = 3 };

/* Leaves one space between words, and none around them. */
static void squeeze_spaces(hm_buffer *text) {
    size_t kept = 0;
    for (size_t at = 0; at < text->length; at++)
        if (text->text[at] != ' ' || (kept > 0 && text->text[kept - 1] != ' '))
            text->text[kept++] = text->text[at];
    text->length = kept > 0 && text->text[kept - 1] == ' ' ? kept - 1 : kept;
    text->text[text->length] = '\0';
}

/* A word processor's curly quotes, which folding has made straight. */
static void drop_quotes(hm_buffer *text) {
    if (text->text[0] != '"' || strchr(text->text + 1, '"') != text->text + text->length - 1)
        return;
    text->text[0] = text->text[text->length - 1] = ' ';
    squeeze_spaces(text);
}

/* Reads on to the next entry that is neither blank nor a comment. Returns false at the end. */
static bool next_entry(hm_rows *rows, hm_buffer *word) {
    char storage[ENTRY_MAX];
    hm_buffer entry = hm_buffer_over(storage, sizeof storage);
    while (hm_rows_next(rows, &entry)) {
        hm_buffer_clear(word);
        hm_fold(entry.text, entry.length, word);
        squeeze_spaces(word);
        drop_quotes(word);
        word->overflowed |= entry.overflowed;
        if (word->length > 0 && word->text[0] != '#')
            return true;
    }
    return false;
}

/* The header is a table's first row, or its first row of several cells if a title is above it. */
static void skip_header(hm_rows *rows) {
    hm_rows ahead = *rows;
    hm_buffer word = HM_BUFFER(ENTRY_MAX);
    for (int row = 0; row <= TITLE_ROWS_MAX && next_entry(&ahead, &word); row++) {
        bool is_header = strcmp(word.text, "word") == 0 && (row == 0 || ahead.has_more_cells);
        if (is_header)
            *rows = ahead;
        if (is_header || ahead.has_more_cells)
            return;
    }
}

/* Fills the list's storage with its playable entries, each followed by a NUL. */
static void read_entries(hm_list *list, const char *text, hm_list_format format) {
    hm_rows rows = hm_rows_of(text, format);
    if (format != HM_LIST_PLAIN)
        skip_header(&rows);
    for (hm_buffer word = HM_BUFFER(ENTRY_MAX); next_entry(&rows, &word);) {
        list->lines++;
        if (!word.overflowed && hm_is_playable(word.text)) {
            hm_buffer_add_bytes(&list->storage, word.text, word.length + 1);
            list->count++;
        } else if (list->skipped++ == 0) {
            list->first_skipped_line = rows.line;
            hm_copy(list->first_skipped, sizeof list->first_skipped, word.text);
        }
    }
}

static int compare_words(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static hm_status sort_distinct(hm_list *list) {
    size_t entries = list->count;
    list->count = 0;
    if (entries == 0)
        return HM_NO_WORDS;
    list->words = list->storage.overflowed ? NULL : malloc(entries * sizeof *list->words);
    if (!list->words)
        return HM_NO_MEMORY;

    const char *word = list->storage.text;
    for (size_t i = 0; i < entries; i++, word += strlen(word) + 1)
        list->words[i] = word;
    qsort(list->words, entries, sizeof *list->words, compare_words);
    for (size_t i = 0; i < entries; i++)
        if (i == 0 || strcmp(list->words[i], list->words[list->count - 1]) != 0)
            list->words[list->count++] = list->words[i];
    return HM_OK;
}

hm_status hm_list_parse(hm_list *list, const char *bytes, size_t length, hm_list_format format) {
    *list = (hm_list){.storage = hm_buffer_growing(TEXT_MAX)};
    hm_buffer text = hm_buffer_growing(TEXT_MAX);
    hm_status status = hm_encoding_decode(bytes, length, &text);
    if (status == HM_OK)
        read_entries(list, text.text, format);
    hm_buffer_free(&text);
    return status == HM_OK ? sort_distinct(list) : status;
}

hm_status hm_list_british(hm_list *list) {
    return hm_list_parse(list, british_english, EMBEDDED_SIZE(british_english), HM_LIST_PLAIN);
}

void hm_list_free(hm_list *list) {
    free(list->words);
    hm_buffer_free(&list->storage);
    *list = (hm_list){0};
}
