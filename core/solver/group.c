#include "core/solver/group.h"

#include <stdlib.h>
#include <string.h>

static const hm_loss ordinary_weight = 1;
static const hm_loss everyday_weight = (UINT64_C(1) << 32) + 1;

/* What a split costs over and above its words, in units of one word. */
enum { SPLIT_OVERHEAD = 4 };

static int compare_to_word(const void *text, const void *word) {
    return strcmp(text, *(const char *const *)word);
}

static hm_loss weight_of(const char *word, const hm_list *everyday) {
    bool is_everyday = everyday && bsearch(word, everyday->words, everyday->count,
                                           sizeof *everyday->words, compare_to_word);
    return is_everyday ? everyday_weight : ordinary_weight;
}

/*
 * Gives a number to each distinct answer, which is the set of cells that a letter fills in a word,
 * so that answers can be compared and counted as integers. It goes a cell at a time, and
 * `successors` maps a set's number to that of the same set with this cell added. Returns how many
 * numbers it used, or 0 if memory runs out.
 */
static uint32_t number_answers(hm_candidate *candidates, size_t count) {
    size_t length = strlen(candidates->text);
    uint32_t *successors = calloc(count * length + 1, sizeof *successors);
    if (!successors)
        return 0;
    uint32_t used = 1;
    for (size_t cell = 0; cell < length; cell++) {
        if (!hm_is_letter(candidates->text[cell]))
            continue;
        uint32_t first_with_cell = used;
        for (hm_candidate *word = candidates; word < candidates + count; word++) {
            uint32_t *answer = &word->answers[hm_letter_index(word->text[cell])];
            if (successors[*answer] < first_with_cell)
                successors[*answer] = used++;
            *answer = successors[*answer];
        }
    }
    free(successors);
    return used;
}

bool hm_pool_fill(hm_pool *pool, const char *const *words, size_t count, const hm_list *everyday) {
    *pool = (hm_pool){.candidates = calloc(count, sizeof *pool->candidates),
                      .order = calloc(count, sizeof(const hm_candidate *)),
                      .spare = calloc(count, sizeof(const hm_candidate *)),
                      .seen = calloc(count + 1, sizeof *pool->seen)};
    if (!pool->candidates || !pool->order || !pool->spare || !pool->seen)
        return false;
    hm_random random = {0};
    for (size_t i = 0; i < count; i++) {
        pool->candidates[i] = (hm_candidate){.text = words[i],
                                             .weight = weight_of(words[i], everyday),
                                             .key = hm_random_next(&random),
                                             .letters = hm_letters_in(words[i])};
        pool->order[i] = &pool->candidates[i];
    }
    uint32_t answer_count = number_answers(pool->candidates, count);
    pool->tallies = answer_count ? calloc(answer_count, sizeof *pool->tallies) : NULL;
    return pool->tallies != NULL;
}

void hm_pool_free(hm_pool *pool) {
    free(pool->candidates);
    free(pool->order);
    free(pool->spare);
    free(pool->tallies);
    free(pool->seen);
}

/* A counting sort that touches only the answers that occur. */
hm_split hm_group_split(hm_pool *pool, const hm_group *group, char letter) {
    const hm_candidate **words = group->words;
    size_t count = group->count;
    uint32_t *tallies = pool->tallies;
    uint32_t *seen = pool->seen;
    size_t seen_count = 1; /* seen[0] is always 0, the miss */
    for (size_t i = 0; i < count; i++) {
        uint32_t answer = words[i]->answers[hm_letter_index(letter)];
        pool->spare[i] = words[i];
        seen[seen_count] = answer;
        seen_count += (tallies[answer]++ == 0) & (answer != 0);
    }
    for (uint32_t i = 0, start = 0; i < seen_count; i++) {
        uint32_t size = tallies[seen[i]];
        tallies[seen[i]] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        words[tallies[pool->spare[i]->answers[hm_letter_index(letter)]]++] = pool->spare[i];
    for (size_t i = 0; i < seen_count; i++)
        tallies[seen[i]] = 0;

    pool->work += count + SPLIT_OVERHEAD;
    return (hm_split){{words, count, group->guessed | hm_letter(letter), group->lives}, letter};
}

bool hm_split_next(hm_split *split, hm_group *next) {
    hm_group *rest = &split->rest;
    if (rest->count == 0)
        return false;
    int letter = hm_letter_index(split->letter);
    uint32_t answer = rest->words[0]->answers[letter];
    size_t count = 1;
    while (count < rest->count && rest->words[count]->answers[letter] == answer)
        count++;
    *next = (hm_group){rest->words, count, rest->guessed, rest->lives - (answer == 0)};
    rest->words += count;
    rest->count -= count;
    return true;
}

static char first_of(hm_letters letters) {
    return letters ? hm_letter_at(__builtin_ctz(letters)) : '\0';
}

char hm_group_safe_letter(const hm_group *group) {
    hm_letters common = HM_ANY_LETTER & ~group->guessed;
    for (size_t i = 0; common && i < group->count; i++)
        common &= group->words[i]->letters;
    return first_of(common);
}

/*
 * How many words hold each new letter, in binary: digits[n] is the set of letters whose count has
 * bit n. So a word is added to all the counts at once, with no branch to mispredict.
 */
typedef struct {
    hm_letters digits[32];
    int length;
} letter_counts;

static void count_holders(const hm_group *group, letter_counts *counts) {
    int length = 0;
    for (size_t i = 0; i < group->count; i++) {
        hm_letters carry = group->words[i]->letters & ~group->guessed;
        for (int digit = 0; digit < length; digit++) {
            hm_letters overflow = counts->digits[digit] & carry;
            counts->digits[digit] ^= carry;
            carry = overflow;
        }
        if ((i + 1) >> length)
            counts->digits[length++] = carry;
    }
    counts->length = length;
}

/* The commonest of some letters, and the first in the alphabet on a tie. */
static hm_option commonest(const hm_group *group, const letter_counts *counts, hm_letters letters) {
    size_t holders = 0;
    for (int digit = counts->length - 1; digit >= 0; digit--) {
        hm_letters ahead = letters & counts->digits[digit];
        letters = ahead ? ahead : letters;
        holders = 2 * holders + (ahead != 0);
    }
    return (hm_option){holders ? first_of(letters) : '\0', group->count - holders};
}

char hm_group_likeliest_letter(const hm_group *group) {
    letter_counts counts;
    count_holders(group, &counts);
    return commonest(group, &counts, HM_ANY_LETTER).letter;
}

size_t hm_group_options(const hm_group *group, hm_option options[HM_LETTERS_MAX]) {
    letter_counts counts;
    count_holders(group, &counts);
    size_t count = 0;
    for (hm_letters left = HM_ANY_LETTER; left; left &= ~hm_letter(options[count++].letter)) {
        options[count] = commonest(group, &counts, left);
        if (!options[count].letter)
            break;
    }
    return count;
}
