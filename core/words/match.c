/* Matches boards against the index that dictionary.h describes. */
#include "core/popcount.h"
#include "core/solver/analysis.h"
#include "core/words/dictionary.h"

#include <string.h>

hm_board hm_part_outline(const hm_part *part) {
    hm_board outline = {{0}};
    for (size_t cell = 0; cell < part->length; cell++)
        outline.cells[cell] = hm_is_letter(part->cells[cell]) ? HM_BLANK : part->cells[cell];
    return outline;
}

hm_letters hm_part_letters(const hm_part *part) {
    hm_letters letters = 0;
    for (size_t cell = 0; cell < part->length; cell++)
        letters |= hm_letter(part->cells[cell]);
    return letters;
}

static const hm_shape *find_shape(const hm_dictionary *dictionary, const char *cells,
                                  size_t length) {
    hm_board outline = hm_part_outline(&(hm_part){.cells = cells, .length = length});
    size_t low = 0;
    size_t high = dictionary->shape_count;
    while (low < high) {
        const hm_shape *middle = &dictionary->shapes[low + (high - low) / 2];
        int order = strcmp(outline.cells, middle->outline);
        if (order == 0)
            return middle;
        if (order < 0)
            high = (size_t)(middle - dictionary->shapes);
        else
            low = (size_t)(middle - dictionary->shapes) + 1;
    }
    return NULL;
}

/* The length of the run of places at `cells`, with any apostrophes inside it. */
static size_t bare_word_length(const char *cells) {
    size_t length = 0;
    while (hm_is_place(cells[length]) || (cells[length] == '\'' && hm_is_place(cells[length + 1])))
        length++;
    return length;
}

size_t hm_dictionary_parts(const hm_dictionary *dictionary, const hm_board *board,
                           hm_part parts[HM_PARTS_MAX]) {
    size_t count = 0;
    for (const char *at = board->cells; *at;) {
        /* Punctuation belongs to a word only if the dictionary has words of that shape. */
        bool starts_word = *at != ' ' && (at == board->cells || at[-1] == ' ');
        size_t length = strcspn(at, " ");
        const hm_shape *shape = starts_word ? find_shape(dictionary, at, length) : NULL;
        if (!shape && !hm_is_place(*at)) {
            at++;
            continue;
        }
        if (!shape) {
            length = bare_word_length(at);
            shape = find_shape(dictionary, at, length);
        }
        parts[count++] = (hm_part){at, length, memchr(at, HM_BLANK, length) != NULL, shape};
        at += length;
    }
    return count;
}

size_t hm_dictionary_open_word(const hm_dictionary *dictionary, const hm_board *board,
                               size_t *start) {
    hm_part parts[HM_PARTS_MAX];
    size_t part_count = hm_dictionary_parts(dictionary, board, parts);
    size_t length = 0;
    for (const hm_part *part = parts; part < parts + part_count; part++) {
        if (!part->has_blank)
            continue;
        if (length > 0)
            return 0;
        *start = (size_t)(part->cells - board->cells);
        length = part->length;
    }
    return length;
}

/* The conditions for a word to fit a part: the rows in which its bit must be set, and must not. */
typedef struct {
    const hm_shape *shape;
    uint64_t scanned; /* the words that pass, if the shape has no index */
    size_t next_batch;
    size_t required_count;
    size_t forbidden_count;
    uint16_t required[2 * HM_BOARD_MAX];
    uint16_t forbidden[HM_LETTERS_MAX];
} filter;

/* A bit for each word that fits a part whose shape has no index. */
static uint64_t scan(const hm_part *part, hm_letters answered) {
    hm_letters shown = hm_part_letters(part);
    const hm_shape *shape = part->shape;
    uint64_t words = 0;
    for (size_t i = 0; i < shape->count; i++)
        if ((shape->letters[i] & (answered | shown)) == shown &&
            hm_part_has_cells(part, shape->words[i], shown))
            words |= UINT64_C(1) << i;
    return words;
}

/* Returns false if no word has the part's shape. */
static bool prepare_filter(filter *filter, const hm_part *part, hm_letters answered) {
    if (!part->shape)
        return false;
    filter->shape = part->shape;
    filter->next_batch = 0;
    filter->required_count = 0;
    filter->forbidden_count = 0;
    filter->scanned = part->shape->index ? 0 : scan(part, answered);
    if (!part->shape->index)
        return true;
    uint8_t times[HM_LETTERS_MAX] = {0};
    for (size_t cell = 0; cell < part->length; cell++) {
        if (!hm_is_letter(part->cells[cell]))
            continue;
        int letter = hm_letter_index(part->cells[cell]);
        filter->required[filter->required_count++] = hm_low_row(cell, letter);
        filter->required[filter->required_count++] = hm_high_row(cell, letter);
        answered |= 1U << letter;
        times[letter]++;
    }
    /* No word may have an answered letter more times than it is shown. */
    for (; answered; answered &= answered - 1) {
        int letter = __builtin_ctz(answered);
        if (times[letter] < part->shape->index->most_times)
            filter->forbidden[filter->forbidden_count++] =
                hm_times_row(part->shape, times[letter] + 1U, letter);
    }
    return true;
}

enum { FEW_BLOCKS = 8 };

/* The blocks of a batch in which a word passes the filter, with a bit for each word that does. */
typedef struct {
    size_t count;
    size_t blocks[HM_BATCH_BLOCKS];
    uint64_t words[HM_BATCH_BLOCKS];
} matches;

/* Keeps the words whose bit in the row differs from `flip`'s. Emptied blocks drop out. */
static inline void narrow(matches *matches, const uint64_t *row, uint64_t flip) {
    size_t kept = 0;
    for (size_t i = 0, count = matches->count; i < count; i++) {
        size_t block = matches->blocks[i];
        uint64_t words = matches->words[i] & (row[block] ^ flip);
        matches->blocks[kept] = block;
        matches->words[kept] = words;
        kept += words != 0; /* a branch here could not be predicted */
    }
    matches->count = kept;
}

static inline uint64_t blocks_to_try(const filter *filter, size_t batch) {
    uint64_t blocks = hm_shape_summary(filter->shape, HM_EVERY_WORD)[batch];
    for (size_t i = 0; i < filter->required_count; i++)
        blocks &= hm_shape_summary(filter->shape, filter->required[i])[batch];
    return blocks;
}

/* Filters the next batch. Returns false if there is none. */
static bool next_matches(filter *filter, matches *matches) {
    const hm_shape *shape = filter->shape;
    size_t batch = filter->next_batch++;
    if (!shape->index) {
        matches->count = filter->scanned != 0;
        matches->blocks[0] = 0;
        matches->words[0] = filter->scanned;
        return batch == 0;
    }
    if (batch == shape->index->batches)
        return false;
    uint64_t blocks = blocks_to_try(filter, batch);
    for (matches->count = 0; blocks; blocks &= blocks - 1) {
        size_t block = batch * HM_BATCH_BLOCKS + (size_t)__builtin_ctzll(blocks);
        matches->blocks[matches->count] = block;
        matches->words[matches->count++] = hm_shape_row(shape, HM_EVERY_WORD)[block];
    }
    for (size_t i = 0; matches->count && i < filter->required_count; i++)
        narrow(matches, hm_shape_row(shape, filter->required[i]), 0);
    for (size_t i = 0; matches->count && i < filter->forbidden_count; i++)
        narrow(matches, hm_shape_row(shape, filter->forbidden[i]), UINT64_MAX);
    return true;
}

/* The letters worth counting. Most positions have a few words left, which hold few letters. */
static inline hm_letters letters_of(const hm_shape *shape, const matches *matches) {
    if (matches->count > FEW_BLOCKS)
        return HM_ANY_LETTER;
    hm_letters letters = 0;
    for (size_t i = 0; i < matches->count; i++)
        for (uint64_t left = matches->words[i]; left; left &= left - 1)
            letters |=
                shape->letters[matches->blocks[i] * HM_BLOCK_WORDS + (size_t)__builtin_ctzll(left)];
    return letters;
}

static inline uint32_t count_in_row(const matches *matches, const uint64_t *row) {
    uint32_t count = 0;
    for (size_t i = 0; i < matches->count; i++)
        count += (uint32_t)__builtin_popcountll(matches->words[i] & row[matches->blocks[i]]);
    return count;
}

/* What count_letters gives, for a shape with no index. */
static size_t count_scanned(const filter *filter, hm_letters answered, size_t most_times,
                            uint32_t *counts) {
    size_t words = 0;
    for (uint64_t left = filter->scanned; left; left &= left - 1, words++) {
        uint8_t times[HM_LETTERS_MAX] = {0};
        for (const char *at = filter->shape->words[__builtin_ctzll(left)]; *at; at++)
            if (hm_letter(*at) & ~answered)
                counts[hm_letter_index(*at)] += ++times[hm_letter_index(*at)] <= most_times;
    }
    return words;
}

/* Counts, for each open letter, how often the matching words have it, up to `most_times` each. */
FAST_POPCOUNT static size_t count_letters(const hm_part *part, hm_letters answered,
                                          size_t most_times, uint32_t *counts) {
    filter filter;
    if (!prepare_filter(&filter, part, answered))
        return 0;
    if (!part->shape->index)
        return count_scanned(&filter, answered, most_times, counts);
    size_t words = 0;
    for (matches matches; next_matches(&filter, &matches);) {
        words += count_in_row(&matches, hm_shape_row(part->shape, HM_EVERY_WORD));
        hm_letters open = letters_of(part->shape, &matches) & ~answered;
        for (; open; open &= open - 1) {
            int letter = __builtin_ctz(open);
            uint32_t found = 1;
            for (size_t times = 1; found > 0 && times <= most_times; times++) {
                found = count_in_row(
                    &matches, hm_shape_row(part->shape, hm_times_row(part->shape, times, letter)));
                counts[letter] += found;
            }
        }
    }
    return words;
}

static size_t add_opening(const hm_shape *shape, const uint32_t *opening, uint32_t *counts) {
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        counts[letter] += opening[letter];
    return shape->count;
}

size_t hm_part_count_holders(const hm_part *part, hm_letters answered,
                             uint32_t counts[HM_LETTERS_MAX]) {
    const hm_shape *shape = part->shape;
    if (!shape)
        return 0;
    if (shape->index && !answered)
        return add_opening(shape, shape->index->holders, counts);
    return count_letters(part, answered, 1, counts);
}

size_t hm_part_count_occurrences(const hm_part *part, hm_letters answered,
                                 uint32_t counts[HM_LETTERS_MAX]) {
    const hm_shape *shape = part->shape;
    if (!shape)
        return 0;
    if (shape->index && !answered)
        return add_opening(shape, shape->index->occurrences, counts);
    return count_letters(part, answered, shape->index ? shape->index->most_times : shape->length,
                         counts);
}

size_t hm_part_visit_fitting(const hm_part *part, hm_letters answered,
                             void (*visit)(void *context, size_t index), void *context) {
    filter filter;
    if (!prepare_filter(&filter, part, answered))
        return 0;
    size_t words = 0;
    for (matches matches; next_matches(&filter, &matches);) {
        for (size_t i = 0; i < matches.count; i++) {
            size_t index = part->shape->first + matches.blocks[i] * HM_BLOCK_WORDS;
            words += (size_t)__builtin_popcountll(matches.words[i]);
            for (uint64_t left = matches.words[i]; visit && left; left &= left - 1)
                visit(context, index + (size_t)__builtin_ctzll(left));
        }
    }
    return words;
}

static uint64_t words_passing(const filter *filter, size_t block) {
    const hm_shape *shape = filter->shape;
    uint64_t words = hm_shape_row(shape, HM_EVERY_WORD)[block];
    for (size_t i = 0; words && i < filter->required_count; i++)
        words &= hm_shape_row(shape, filter->required[i])[block];
    for (size_t i = 0; words && i < filter->forbidden_count; i++)
        words &= ~hm_shape_row(shape, filter->forbidden[i])[block];
    return words;
}

/* Goes a block at a time. That is slower than a batch at a time, but stops early. */
bool hm_part_any_fits(const hm_part *part, hm_letters answered) {
    filter filter;
    if (!prepare_filter(&filter, part, answered))
        return false;
    const hm_index *index = part->shape->index;
    for (size_t batch = 0; index && batch < index->batches; batch++)
        for (uint64_t left = blocks_to_try(&filter, batch); left; left &= left - 1)
            if (words_passing(&filter, batch * HM_BATCH_BLOCKS + (size_t)__builtin_ctzll(left)))
                return true;
    return filter.scanned != 0;
}

bool hm_dictionary_covers(const hm_dictionary *dictionary, const hm_position *position) {
    hm_part parts[HM_PARTS_MAX];
    size_t part_count = hm_dictionary_parts(dictionary, &position->board, parts);
    for (size_t i = 0; i < part_count; i++)
        if (!hm_part_any_fits(&parts[i], position->guessed))
            return false;
    return true;
}

/* Two parts that differ have no fitting word in common, so it is enough to skip repeated parts. */
size_t hm_dictionary_fitting_once(const hm_dictionary *dictionary, const hm_position *position,
                                  void (*visit)(void *context, size_t index), void *context) {
    hm_part parts[HM_PARTS_MAX];
    size_t part_count = hm_dictionary_parts(dictionary, &position->board, parts);
    size_t words = 0;
    for (const hm_part *part = parts; part < parts + part_count; part++) {
        const hm_part *twin = parts;
        while (twin->length != part->length || memcmp(twin->cells, part->cells, part->length) != 0)
            twin++;
        if (part->has_blank && twin == part)
            words += hm_part_visit_fitting(part, position->guessed, visit, context);
    }
    return words;
}
