/*
 * The index behind hm_dictionary.
 *
 * Words are grouped by shape. A shape has a row of bits, one for each word, for every "has this
 * letter at least so many times", and a few rows for each cell that tell its letter. So finding the
 * words that fit a board is a few ANDs for each block of 64 words, and counting them is a popcount.
 *
 * Each row has a summary, with a bit for each block that is not empty. The words are in order, so
 * a letter shown near the start rules out nearly every block, a batch of 64 at a time.
 *
 * A row takes a whole block however few words it has. So a shape with less than a block of words
 * has no rows, and its words are read one by one. That keeps memory in proportion to the list,
 * even if each word has a shape of its own, as "otter-123" and "otter-124" do.
 */
#ifndef CORE_WORDS_DICTIONARY_H
#define CORE_WORDS_DICTIONARY_H

#include "core/game/board.h"
#include "core/words/alphabets.h"

enum { HM_BLOCK_WORDS = 64, HM_BATCH_BLOCKS = 64, HM_PARTS_MAX = (HM_BOARD_MAX + 1) / 2 };

typedef struct {
    size_t most_times; /* that any word has one letter */
    size_t blocks;     /* in each row */
    size_t batches;    /* in each summary */
    uint32_t *starts;  /* of each row. The empty ones share the first blocks. */
    uint64_t *rows;
    uint64_t *summaries;
    uint32_t occurrences[HM_LETTERS_MAX]; /* of each letter, in all the words */
    uint32_t holders[HM_LETTERS_MAX];     /* how many of the words hold each letter */
} hm_index;

typedef struct {
    size_t first; /* index of the shape's first word; the others follow in alphabetical order */
    size_t count;
    size_t length;
    const char *outline; /* its words with every letter blank */
    const char *const *words;
    const hm_letters *letters; /* of each word */
    hm_index *index;           /* NULL if it has less than a block of words */
} hm_shape;

/*
 * Row 0 has a bit for every word. Then come the rows of each cell, then an alphabet of rows for
 * each count. A letter in a cell is told by two rows, for the low and the high digit of its index.
 * That takes less than half the memory of a row for each letter.
 */
enum { HM_EVERY_WORD = 0, HM_LOW_ROWS = 8 };
enum { HM_ROWS_PER_CELL = HM_LOW_ROWS + HM_LETTERS_MAX / HM_LOW_ROWS };

static inline uint16_t hm_low_row(size_t cell, int letter) {
    return (uint16_t)(1 + cell * HM_ROWS_PER_CELL + (size_t)letter % HM_LOW_ROWS);
}

static inline uint16_t hm_high_row(size_t cell, int letter) {
    return (uint16_t)(1 + cell * HM_ROWS_PER_CELL + HM_LOW_ROWS + (size_t)letter / HM_LOW_ROWS);
}

/* The words that have the letter at least this many `times`, from 1 to the index's `most_times`. */
static inline uint16_t hm_times_row(const hm_shape *shape, size_t times, int letter) {
    return (uint16_t)(1 + shape->length * HM_ROWS_PER_CELL + (times - 1) * HM_LETTERS_MAX +
                      (size_t)letter);
}

static inline uint64_t *hm_shape_row(const hm_shape *shape, size_t row) {
    return shape->index->rows + shape->index->starts[row];
}

static inline uint64_t *hm_shape_summary(const hm_shape *shape, size_t row) {
    return shape->index->summaries + row * shape->index->batches;
}

struct hm_dictionary {
    const hm_alphabet *alphabet;
    char *storage;
    char *outlines;
    const char **words;
    hm_letters *letters; /* of each word */
    size_t count;
    hm_shape *shapes;
    size_t shape_count;
};

/*
 * A dictionary of only the words that have the letters of a one-word board, which borrows their
 * text. Returns NULL for a phrase, if there are none or more than `most`, or if memory runs out.
 */
hm_dictionary *hm_dictionary_narrowed(const hm_dictionary *dictionary, const hm_board *board,
                                      size_t most);

/* One word of a board. */
typedef struct {
    const char *cells; /* not terminated */
    size_t length;
    bool has_blank;
    const hm_shape *shape; /* NULL if the dictionary has no word of this shape */
} hm_part;

/* Cuts a board into words, and returns their number. The parts point into the board. */
size_t hm_dictionary_parts(const hm_dictionary *dictionary, const hm_board *board,
                           hm_part parts[HM_PARTS_MAX]);

/* The part with every letter blank. */
hm_board hm_part_outline(const hm_part *part);
/* The letters that the part shows. */
hm_letters hm_part_letters(const hm_part *part);

/* Whether a word of the part's shape has the letters `shown` just where the part shows them. */
static inline bool hm_part_has_cells(const hm_part *part, const char *word, hm_letters shown) {
    for (size_t cell = 0; cell < part->length; cell++)
        if (part->cells[cell] == HM_BLANK ? hm_letter(word[cell]) & shown
                                          : word[cell] != part->cells[cell])
            return false;
    return true;
}

/* Whether some word has the `answered` letters exactly where the part shows them. */
bool hm_part_any_fits(const hm_part *part, hm_letters answered);

/*
 * These two add to `counts`, for each letter that is not `answered`, a count over the words that
 * have the `answered` letters exactly where the part shows them. They return the number of words.
 */
size_t hm_part_count_holders(const hm_part *part, hm_letters answered,
                             uint32_t counts[HM_LETTERS_MAX]);
size_t hm_part_count_occurrences(const hm_part *part, hm_letters answered,
                                 uint32_t counts[HM_LETTERS_MAX]);

/* Visits the words that fit the part, if `visit` is not NULL, and returns their number. */
size_t hm_part_visit_fitting(const hm_part *part, hm_letters answered,
                             void (*visit)(void *context, size_t index), void *context);

#endif
