/* Gathers the words that fit each word of a board. */
#include "core/solver/readings.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

/*
 * The player's word may be one that is not known. Such words are taken to fit as often as known
 * ones do, so each word that fits adds this to their prior, and one obscure word never makes the
 * bot sure. Here "alone" is for a board of one word, and "among" for a word of a phrase.
 */
static const float unknown_alone = 7e-8F;
static const float unknown_among = 1.5e-8F;
static const float unknown_with_apostrophe = 0.1F;
/* A search stops at a word that weighs this little beside those found so far. */
static const float negligible_alone = 1e-3F;
static const float negligible_among = 5e-5F;
/* The prior of a dictionary word that is not in hm_english. */
static const float unlisted_prior = 2e-6F;

/* Of a row in one cache line, and between checks of whether a search is hopeless. */
enum { BLOCKS_PER_LINE = 8, BLOCKS_PER_CHECK = 16 };

typedef struct {
    size_t number;
    uint64_t words; /* a bit for each that is still in question */
} block;

struct hm_shortlist {
    const hm_english_shape *shape;
    size_t length;      /* of the board */
    hm_letters guessed; /* whose answers it has taken into account */
    size_t count;
    block blocks[];
};

typedef struct {
    const hm_english *english;
    const hm_shortlist *shortlist; /* or NULL */
    hm_letters guessed;
    bool is_phrase;
    size_t most; /* for each slot */
    double wanted_chance;
} search;

static int compare_outlines(const void *outline, const void *shape) {
    return strcmp(outline, ((const hm_english_shape *)shape)->outline);
}

static const hm_english_shape *find_shape(const hm_english *english, const hm_part *part) {
    hm_board outline = hm_part_outline(part);
    return english->shape_count == 0 ? NULL
                                     : bsearch(outline.cells, english->shapes, english->shape_count,
                                               sizeof *english->shapes, compare_outlines);
}

/* A condition on one row of the index. A word meets it if its bit is set after XOR with `flip`. */
typedef struct {
    const uint64_t *bits;
    uint64_t flip;
} condition;

static size_t add_conditions(condition *conditions, const uint64_t *rows, size_t blocks,
                             hm_letters letters, uint64_t flip) {
    size_t count = 0;
    for (; letters; letters &= letters - 1)
        conditions[count++] = (condition){rows + (size_t)__builtin_ctz(letters) * blocks, flip};
    return count;
}

/* These rule out most words whose letters are in other places, without reading their text. */
static size_t add_cell_conditions(condition *conditions, const uint64_t *rows, size_t blocks,
                                  const hm_part *part, hm_letters letters) {
    size_t count = 0;
    for (size_t cell = 0; cell < part->length; cell++)
        for (size_t bit = 0; (hm_letter(part->cells[cell]) & letters) && bit < HM_CELL_ROWS; bit++)
            conditions[count++] =
                (condition){rows + (HM_ALPHABET + cell * HM_CELL_ROWS + bit) * blocks,
                            (part->cells[cell] - 'a') >> bit & 1 ? 0 : UINT64_MAX};
    return count;
}

/* The blocks of one shape's words to search, and the conditions that are left to test. */
typedef struct {
    const hm_english_shape *shape;
    const block *listed; /* NULL for all of the shape's */
    size_t block_count, condition_count;
    condition conditions[HM_ALPHABET + HM_OUTLINE_SIZE * HM_CELL_ROWS];
} sieve;

/* Returns false if no word of English has the part's shape. */
static bool prepare_sieve(sieve *sieve, const search *search, const hm_part *part) {
    const hm_shortlist *list = search->shortlist;
    bool is_listed = list && list->length == part->length;
    sieve->shape = is_listed ? list->shape : find_shape(search->english, part);
    if (!sieve->shape)
        return false;
    size_t blocks = (le32toh(sieve->shape->count) + HM_BLOCK_WORDS - 1) / HM_BLOCK_WORDS;
    sieve->listed = is_listed ? list->blocks : NULL;
    sieve->block_count = is_listed ? list->count : blocks;

    const uint64_t *rows = search->english->rows + le32toh(sieve->shape->rows);
    hm_letters untested = is_listed ? ~list->guessed : HM_ANY_LETTER;
    hm_letters hits = hm_part_letters(part) & untested;
    condition *end = sieve->conditions;
    end += add_conditions(end, rows, blocks, hits, 0);
    end += hits ? add_cell_conditions(end, rows, blocks, part, hits) : 0;
    end += add_conditions(end, rows, blocks, search->guessed & untested & ~hits, UINT64_MAX);
    sieve->condition_count = (size_t)(end - sieve->conditions);
    return true;
}

/*
 * The words of one of the sieve's blocks that meet every condition. A test for whether any is
 * left is a branch that is hard to predict, so it is made only every few rows.
 */
static inline block sift(const sieve *sieve, size_t index) {
    enum { ROWS_PER_TEST = 8 };
    block given = sieve->listed ? sieve->listed[index] : (block){index, UINT64_MAX};
    uint64_t left = UINT64_MAX;
    for (size_t i = 0; i < sieve->condition_count && (i % ROWS_PER_TEST || left); i++)
        left &= sieve->conditions[i].bits[given.number] ^ sieve->conditions[i].flip;
    return (block){given.number, given.words & le64toh(left)};
}

/* The rows are seldom in the cache, and are too many for the processor to fetch ahead by itself. */
static void fetch_ahead(const sieve *sieve, size_t index) {
    enum { ROWS_MAX = 16, DISTANCE = 2 * BLOCKS_PER_LINE };
    for (size_t i = 0; i < sieve->condition_count && i < ROWS_MAX; i++)
        __builtin_prefetch(sieve->conditions[i].bits + index + DISTANCE);
}

hm_shortlist *hm_shortlist_new(const hm_solver *solver, const hm_position *position) {
    search search = {solver->english, solver->shortlist, .guessed = position->guessed};
    hm_part whole = {.cells = position->board.cells, .length = strlen(position->board.cells)};
    sieve sieve;
    if (!prepare_sieve(&sieve, &search, &whole))
        return NULL;
    hm_shortlist *list = malloc(sizeof *list + sieve.block_count * sizeof(block));
    if (!list)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < sieve.block_count; i++) {
        list->blocks[count] = sift(&sieve, i);
        count += list->blocks[count].words != 0;
    }
    list->shape = sieve.shape;
    list->length = whole.length;
    list->guessed = position->guessed;
    list->count = count;
    return list;
}

/* What each word that fits adds to the prior of the unknown words. */
static float unknown_for_each(const search *search, const hm_part *part) {
    float each = search->is_phrase ? unknown_among : unknown_alone;
    return memchr(part->cells, '\'', part->length) ? each * unknown_with_apostrophe : each;
}

/* The order of a shape's words. No later word has a greater prior than this. */
static float weight_of(const hm_english *english, size_t number) {
    return english->chances[english->words[number].alone] +
           english->chances[english->words[number].among];
}

/* Whether the wanted chance is beyond the words found, and beyond any from `next` on. */
static bool is_hopeless(const search *search, const hm_part *part, const hm_candidate_word *found,
                        size_t count, size_t next) {
    double each = unknown_for_each(search, part);
    double best = 0;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        best = found[i].prior > best ? found[i].prior : best;
        total += found[i].prior + each;
    }
    double later = weight_of(search->english, next);
    return best <= search->wanted_chance * total &&
           later < search->wanted_chance * (total + later + each);
}

/* Finds the likeliest words of English that fit, and returns how many. */
static size_t gather_english(const search *search, const hm_part *part, hm_candidate_word *found) {
    sieve sieve;
    if (!prepare_sieve(&sieve, search, part))
        return 0;
    const hm_english *english = search->english;
    const hm_english_shape *shape = sieve.shape;
    size_t words = le32toh(shape->count);
    hm_letters shown = hm_part_letters(part);
    size_t count = 0;
    float total = 0;
    float negligible = search->is_phrase ? negligible_among : negligible_alone;
    for (size_t i = 0; i < sieve.block_count; i++) {
        if (i % BLOCKS_PER_LINE == 0 && !sieve.listed)
            fetch_ahead(&sieve, i);
        block left = sift(&sieve, i);
        size_t first = le32toh(shape->first_word) + left.number * HM_BLOCK_WORDS;
        if (i % BLOCKS_PER_CHECK == BLOCKS_PER_CHECK - 1 && search->wanted_chance > 0 &&
            is_hopeless(search, part, found, count, first))
            break;
        for (; left.words; left.words &= left.words - 1) {
            size_t place = left.number * HM_BLOCK_WORDS + (size_t)__builtin_ctzll(left.words);
            if (place >= words || count == search->most)
                return count;
            const char *text = english->text + le32toh(shape->text) + place * part->length;
            if (!hm_part_has_cells(part, text, shown))
                continue;
            uint32_t number = le32toh(shape->first_word) + (uint32_t)place;
            const hm_english_word *word = &english->words[number];
            float prior = english->chances[search->is_phrase ? word->among : word->alone];
            found[count++] = (hm_candidate_word){.text = text, .number = number, .prior = prior};
            total += prior;
            if (!part->has_blank || weight_of(english, number) < total * negligible)
                return count;
        }
    }
    return count;
}

typedef struct {
    const char *const *words;
    size_t stride, seen;
    hm_slot *slot;
} sampler;

static void sample(void *context, size_t index) {
    sampler *sampler = context;
    if (sampler->seen++ % sampler->stride == 0)
        sampler->slot->words[sampler->slot->count++] = (hm_candidate_word){
            .text = sampler->words[index], .number = HM_UNLISTED, .prior = unlisted_prior};
}

static int compare_texts(const void *text, const void *word) {
    return strcmp(text, ((const hm_candidate_word *)word)->text);
}

/* Takes the dictionary's words that fit, evenly if they are too many, with English's weights. */
static void gather_dictionary(const search *search, const hm_dictionary *dictionary,
                              hm_slot *slot) {
    size_t fitting = hm_part_visit_fitting(&slot->part, search->guessed, NULL, NULL);
    sampler sampler = {dictionary->words, .stride = fitting / search->most + 1, .slot = slot};
    hm_part_visit_fitting(&slot->part, search->guessed, sample, &sampler);

    hm_candidate_word listed[HM_PART_READINGS_MAX];
    for (size_t i = gather_english(search, &slot->part, listed); i-- > 0;) {
        char text[HM_OUTLINE_SIZE] = "";
        memcpy(text, listed[i].text, slot->part.length);
        hm_candidate_word *own =
            bsearch(text, slot->words, slot->count, sizeof *own, compare_texts);
        if (own) {
            own->number = listed[i].number;
            own->prior += listed[i].prior;
        }
    }
}

static float unknown_prior(const search *search, const hm_slot *slot) {
    if (slot->count == 0)
        return 1;
    return slot->part.has_blank ? unknown_for_each(search, &slot->part) * (float)slot->count : 0;
}

void hm_readings_gather(hm_readings *readings, const hm_solver *solver, const hm_position *position,
                        double wanted_chance) {
    hm_part parts[HM_PARTS_MAX];
    readings->count = hm_dictionary_parts(solver->dictionary, &position->board, parts);
    search search = {solver->english, solver->shortlist, position->guessed,
                     .is_phrase = readings->count > 1};
    if (!search.is_phrase && solver->vocabulary == HM_ALL_ENGLISH)
        search.wanted_chance = wanted_chance;
    hm_candidate_word *next = readings->words;
    for (size_t i = 0; i < readings->count; i++) {
        size_t share = (size_t)(readings->words + HM_READINGS_MAX - next) / (readings->count - i);
        search.most = (share < HM_PART_READINGS_MAX ? share : HM_PART_READINGS_MAX) - 1;
        hm_slot *slot = &readings->slots[i];
        *slot = (hm_slot){.part = parts[i], .words = next};
        if (solver->vocabulary == HM_ALL_ENGLISH)
            slot->count = gather_english(&search, &slot->part, slot->words);
        else
            gather_dictionary(&search, solver->dictionary, slot);
        float unknown = unknown_prior(&search, slot);
        slot->words[slot->count++] = (hm_candidate_word){.number = HM_UNLISTED, .prior = unknown};
        next += slot->count;
    }
}
