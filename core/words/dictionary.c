/* Builds the index that dictionary.h describes. */
#include "core/words/dictionary.h"

#include <stdlib.h>
#include <string.h>

/* Copies the list's text, cutting phrases into words. Returns false if memory runs out. */
static bool copy_words(hm_dictionary *dictionary, const hm_list *list, size_t size) {
    size_t most_words = 1;
    for (size_t i = 0; i < list->count; i++) {
        for (const char *at = list->words[i]; at; at = strchr(at + 1, ' '))
            most_words++;
    }
    dictionary->storage = malloc(size);
    dictionary->words = malloc(most_words * sizeof *dictionary->words);
    if (!dictionary->storage || !dictionary->words)
        return false;

    char *next = dictionary->storage;
    for (size_t i = 0; i < list->count; i++) {
        for (const char *word = list->words[i]; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            memcpy(next, word, length);
            next[length] = '\0';
            if (hm_is_playable(next))
                dictionary->words[dictionary->count++] = next;
            next += length + 1;
            word += length;
        }
    }
    return true;
}

static int compare_words(const void *one, const void *other) {
    const char *first = *(const char *const *)one;
    const char *second = *(const char *const *)other;
    int order = hm_compare_shapes(first, second);
    return order != 0 ? order : strcmp(first, second);
}

enum { RANKS = 2 * (HM_BOARD_MAX + 1) + 1 };

/* A rough order of shapes, by how many letters come first and by what follows those. */
static size_t rank_of(const char *word) {
    size_t letters = 0;
    while (hm_is_letter(word[letters]))
        letters++;
    return word[letters] > HM_BLANK ? RANKS - 1 : 2 * letters + (word[letters] != '\0');
}

/* Sorts words only if they are out of order, or have a repeat. */
static void sort_if_needed(const char **words, size_t count) {
    size_t sorted = 1;
    while (sorted < count && compare_words(&words[sorted - 1], &words[sorted]) < 0)
        sorted++;
    if (sorted < count)
        qsort(words, count, sizeof *words, compare_words);
}

/* A list is in alphabetical order, so a counting sort by rank leaves few words out of place. */
static bool sort_words(hm_dictionary *dictionary) {
    const char **sorted = calloc(dictionary->count + 1, sizeof *sorted);
    if (!sorted)
        return false;
    size_t places[RANKS + 1] = {0};
    for (size_t i = 0; i < dictionary->count; i++)
        places[rank_of(dictionary->words[i]) + 1]++;
    for (size_t rank = 1; rank < RANKS; rank++)
        places[rank] += places[rank - 1];
    for (size_t i = 0; i < dictionary->count; i++)
        sorted[places[rank_of(dictionary->words[i])]++] = dictionary->words[i];
    for (size_t rank = 0, first = 0; rank < RANKS; first = places[rank++])
        sort_if_needed(sorted + first, places[rank] - first);
    free(dictionary->words);
    dictionary->words = sorted;
    return true;
}

/* Drops repeats, and lays the text out in order, so that whatever walks the words reads on. */
static bool pack_words(hm_dictionary *dictionary, size_t size) {
    char *storage = malloc(size);
    if (!storage)
        return false;
    const char **words = dictionary->words;
    size_t kept = 0;
    char *next = storage;
    for (size_t i = 0; i < dictionary->count; i++) {
        const char *word = words[i];
        if (i + 1 < dictionary->count && strcmp(word, words[i + 1]) == 0)
            continue;
        words[kept++] = next;
        next = stpcpy(next, word) + 1;
    }
    free(dictionary->storage);
    dictionary->storage = storage;
    dictionary->count = kept;
    return true;
}

static void summarise_row(hm_shape *shape, size_t row) {
    for (size_t block = 0; block < shape->index->blocks; block++) {
        uint64_t has_words = hm_shape_row(shape, row)[block] != 0;
        hm_shape_summary(shape, row)[block / HM_BATCH_BLOCKS] |= has_words
                                                                 << block % HM_BATCH_BLOCKS;
    }
}

static void index_word(hm_shape *shape, size_t place) {
    const char *word = shape->words[place];
    size_t block = place / HM_BLOCK_WORDS;
    uint64_t bit = UINT64_C(1) << place % HM_BLOCK_WORDS;
    hm_shape_row(shape, HM_EVERY_WORD)[block] |= bit;
    uint8_t times[HM_LETTERS_MAX] = {0};
    for (size_t cell = 0; cell < shape->length; cell++) {
        if (!hm_is_letter(word[cell]))
            continue;
        int letter = hm_letter_index(word[cell]);
        shape->index->occurrences[letter]++;
        shape->index->holders[letter] += ++times[letter] == 1;
        hm_shape_row(shape, hm_low_row(cell, letter))[block] |= bit;
        hm_shape_row(shape, hm_high_row(cell, letter))[block] |= bit;
        hm_shape_row(shape, hm_times_row(shape, times[letter], letter))[block] |= bit;
    }
}

/*
 * Finds `most_times`, and gives each row its place, unless it is for a count that no word has.
 * Returns the blocks in all, or 0 if memory runs out.
 */
static size_t place_rows(hm_shape *shape) {
    hm_index *index = shape->index;
    hm_letters counts[HM_BOARD_MAX + 1] = {0}; /* the letters that a word has once, twice... */
    for (size_t i = 0; i < shape->count; i++) {
        uint8_t times[HM_LETTERS_MAX] = {0};
        for (const char *at = shape->words[i]; *at; at++)
            if (hm_is_letter(*at))
                counts[times[hm_letter_index(*at)]++] |= hm_letter(*at);
    }
    while (counts[index->most_times])
        index->most_times++;
    index->starts = calloc(hm_times_row(shape, index->most_times + 1, 0), sizeof *index->starts);
    if (!index->starts)
        return 0;
    size_t used = 1;
    for (size_t row = 0; row < hm_times_row(shape, 1, 0); row++)
        index->starts[row] = (uint32_t)(used++ * index->blocks);
    for (size_t times = 1; times <= index->most_times; times++)
        for (hm_letters left = counts[times - 1]; left; left &= left - 1)
            index->starts[hm_times_row(shape, times, __builtin_ctz(left))] =
                (uint32_t)(used++ * index->blocks);
    return used * index->blocks;
}

static bool index_shape(hm_shape *shape) {
    hm_index *index = shape->index = calloc(1, sizeof *index);
    if (!index)
        return false;
    index->blocks = (shape->count + HM_BLOCK_WORDS - 1) / HM_BLOCK_WORDS;
    index->batches = (index->blocks + HM_BATCH_BLOCKS - 1) / HM_BATCH_BLOCKS;
    size_t blocks = place_rows(shape);
    if (blocks == 0)
        return false;
    size_t row_count = hm_times_row(shape, index->most_times + 1, 0);
    index->rows = calloc(blocks, sizeof *index->rows);
    index->summaries = calloc(row_count * index->batches, sizeof *index->summaries);
    if (!index->rows || !index->summaries)
        return false;
    for (size_t i = 0; i < shape->count; i++)
        index_word(shape, i);
    for (size_t row = 0; row < row_count; row++)
        summarise_row(shape, row);
    return true;
}

/* The end of the run of sorted words that have the shape of the `first`. */
static size_t shape_end(const hm_dictionary *dictionary, size_t first) {
    size_t low = first + 1;
    for (size_t high = dictionary->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (hm_compare_shapes(dictionary->words[first], dictionary->words[middle]) == 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Parts the sorted words into shapes, and indexes those. */
static bool index_shapes(hm_dictionary *dictionary) {
    const char **words = dictionary->words;
    size_t shape_count = 0;
    size_t outlines_size = 1;
    for (size_t first = 0; first < dictionary->count; first = shape_end(dictionary, first)) {
        shape_count++;
        outlines_size += strlen(words[first]) + 1;
    }
    char *outline = dictionary->outlines = malloc(outlines_size);
    dictionary->shapes = calloc(shape_count + 1, sizeof *dictionary->shapes);
    dictionary->letters = calloc(dictionary->count + 1, sizeof *dictionary->letters);
    if (!outline || !dictionary->shapes || !dictionary->letters)
        return false;
    for (size_t i = 0; i < dictionary->count; i++)
        dictionary->letters[i] = hm_letters_in(words[i]);
    for (size_t first = 0; first < dictionary->count;) {
        hm_shape *shape = &dictionary->shapes[dictionary->shape_count++];
        *shape = (hm_shape){.first = first,
                            .count = shape_end(dictionary, first) - first,
                            .length = strlen(words[first]),
                            .outline = outline,
                            .words = words + first,
                            .letters = dictionary->letters + first};
        outline = stpcpy(outline, hm_board_showing(words[first], 0).cells) + 1;
        if (shape->count >= HM_BLOCK_WORDS && !index_shape(shape))
            return false;
        first += shape->count;
    }
    return true;
}

hm_dictionary *hm_dictionary_new(const hm_list *list) {
    hm_dictionary *dictionary = calloc(1, sizeof *dictionary);
    if (dictionary)
        dictionary->alphabet = list->alphabet;
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->words[i]) + 1;
    if (dictionary && copy_words(dictionary, list, size) && sort_words(dictionary) &&
        pack_words(dictionary, size) && index_shapes(dictionary))
        return dictionary;
    hm_dictionary_free(dictionary);
    return NULL;
}

typedef struct {
    const hm_dictionary *from;
    hm_dictionary *to;
    size_t most;
} narrowing;

static void take_word(void *context, size_t index) {
    narrowing *narrowing = context;
    if (narrowing->to->count < narrowing->most)
        narrowing->to->words[narrowing->to->count++] = narrowing->from->words[index];
}

hm_dictionary *hm_dictionary_narrowed(const hm_dictionary *dictionary, const hm_board *board,
                                      size_t most) {
    hm_part parts[HM_PARTS_MAX];
    bool is_one_word = hm_dictionary_parts(dictionary, board, parts) == 1;
    hm_dictionary *narrowed = is_one_word ? calloc(1, sizeof *narrowed) : NULL;
    if (!narrowed)
        return NULL;
    narrowed->alphabet = dictionary->alphabet;
    narrowed->words = reallocarray(NULL, most, sizeof *narrowed->words);
    if (narrowed->words) {
        hm_position shown = {.board = *board, .guessed = hm_letters_in(board->cells)};
        size_t fitting = hm_dictionary_fitting_once(dictionary, &shown, take_word,
                                                    &(narrowing){dictionary, narrowed, most});
        if (fitting > 0 && fitting <= most && index_shapes(narrowed))
            return narrowed;
    }
    hm_dictionary_free(narrowed);
    return NULL;
}

static void free_index(hm_index *index) {
    if (!index)
        return;
    free(index->starts);
    free(index->rows);
    free(index->summaries);
    free(index);
}

void hm_dictionary_free(hm_dictionary *dictionary) {
    if (!dictionary)
        return;
    for (size_t i = 0; i < dictionary->shape_count; i++)
        free_index(dictionary->shapes[i].index);
    free(dictionary->letters);
    free(dictionary->outlines);
    free(dictionary->shapes);
    free(dictionary->words);
    free(dictionary->storage);
    free(dictionary);
}

size_t hm_dictionary_size(const hm_dictionary *dictionary) {
    return dictionary->count;
}

const char *const *hm_dictionary_words(const hm_dictionary *dictionary) {
    return dictionary->words;
}
