#include "core/solver/foresight.h"
#include "core/embed.h"
#include "core/solver/rollout.h"

#include <stdlib.h>
#include <string.h>

EMBED(everyday_words, "data/solver/everyday.txt");

/* Longer words are seldom lost. The others bound the work. */
enum { SHORT_WORD = 6, LIVES_MAX = 10, WORDS_MAX = 128, BREADTH = 3, WORK_PER_LETTER = 5000 };
/* The readings share a weight by their chances, and one everyday word outweighs them all. */
enum { READINGS_WEIGHT = 100, EVERYDAY_WEIGHT = 1000 };
/* A reading with this prior counts as much, even if the dictionary lacks it. */
static const float often_picked = 1e-4F;

/* A hash set of the short everyday words, which fill about a third of it. */
enum { SLOT_BITS = 15, SLOTS = 1 << SLOT_BITS, LETTER_BITS = 5 };
struct hm_everyday {
    uint32_t keys[SLOTS];
};

/* A short word of a to z as a number. Any other text is 0. */
static uint32_t key_of(const char *text, size_t length) {
    uint32_t key = 0;
    for (size_t i = 0; i < length; i++) {
        if (length > SHORT_WORD || text[i] < 'a' || text[i] > 'z')
            return 0;
        key = key << LETTER_BITS | (uint32_t)(text[i] - 'a' + 1);
    }
    return key;
}

/* The slot that holds the key, or the empty one where it belongs. */
static size_t slot_of(const hm_everyday *everyday, uint32_t key) {
    size_t slot = (key * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - SLOT_BITS);
    while (everyday->keys[slot] && everyday->keys[slot] != key)
        slot = (slot + 1) % SLOTS;
    return slot;
}

hm_everyday *hm_everyday_new(void) {
    hm_everyday *everyday = calloc(1, sizeof *everyday);
    for (const char *line = everyday_words; everyday && line < everyday_words_end;) {
        size_t length = strcspn(line, "\n");
        uint32_t key = key_of(line, length);
        everyday->keys[slot_of(everyday, key)] = key;
        line += length + 1;
    }
    return everyday;
}

/* The words that are worth a life. A count above WORDS_MAX means that they are too many. */
typedef struct {
    const hm_solver *solver;
    size_t length, count;
    hm_candidate words[WORDS_MAX];
} stakes;

static void add_word(stakes *stakes, const char *text, hm_loss weight) {
    if (stakes->count++ >= WORDS_MAX)
        return;
    hm_candidate *word = &stakes->words[stakes->count - 1];
    *word = (hm_candidate){.text = text, .weight = weight};
    for (size_t cell = 0; cell < stakes->length; cell++) {
        word->letters |= hm_letter(text[cell]);
        if (hm_is_letter(text[cell]))
            word->answers[hm_letter_index(text[cell])] |= 1U << cell;
    }
}

static void add_if_everyday(void *context, size_t index) {
    stakes *stakes = context;
    const hm_everyday *everyday = stakes->solver->everyday;
    const char *text = stakes->solver->dictionary->words[index];
    if (stakes->count <= WORDS_MAX &&
        everyday->keys[slot_of(everyday, key_of(text, stakes->length))])
        add_word(stakes, text, EVERYDAY_WEIGHT);
}

static void add_reading(stakes *stakes, const hm_candidate_word *reading) {
    const char *text = reading->text;
    hm_loss weight = (hm_loss)(reading->chance * READINGS_WEIGHT);
    weight += reading->prior >= often_picked ? EVERYDAY_WEIGHT : 0;
    if (weight == 0)
        return;
    for (size_t i = 0; i < stakes->count; i++)
        if (memcmp(stakes->words[i].text, text, stakes->length) == 0) {
            stakes->words[i].weight += weight;
            return;
        }
    add_word(stakes, text, weight);
}

/*
 * As hm_rollout_loss, but where greedy would lose an everyday word, the next likeliest letters are
 * tried too, until the pool's work reaches `deadline`.
 */
static hm_loss searched_loss(hm_pool *pool, const hm_group *group, char letter, hm_loss limit,
                             uint64_t deadline) {
    hm_loss total = 0;
    hm_split split = hm_group_split(pool, group, letter);
    for (hm_group next; total < limit && hm_split_next(&split, &next);) {
        hm_loss least = 0;
        if (!hm_loss_is_known(&next, &least)) {
            least = hm_rollout_loss(pool, &next, hm_group_likeliest_letter(&next), limit - total);
            hm_option options[HM_LETTERS_MAX];
            size_t count = least < EVERYDAY_WEIGHT ? 0 : hm_group_options(&next, options);
            for (size_t i = 0;
                 i < count && i < BREADTH && least >= EVERYDAY_WEIGHT && pool->work < deadline;
                 i++) {
                hm_loss loss = searched_loss(pool, &next, options[i].letter, least, deadline);
                least = loss < least ? loss : least;
            }
        }
        total += least;
    }
    return total;
}

bool hm_is_worth_looking_ahead(const hm_part *part, const hm_position *position) {
    return part->length <= SHORT_WORD && position->lives > 0 && position->lives <= LIVES_MAX &&
           hm_part_visit_fitting(part, position->guessed, NULL, NULL) > (size_t)position->lives;
}

hm_letters hm_safest_letters(const hm_solver *solver, const hm_slot *slot,
                             const hm_position *position, hm_letters open, char favourite) {
    if (!favourite || !hm_is_worth_looking_ahead(&slot->part, position))
        return open;
    stakes stakes;
    stakes.solver = solver;
    stakes.length = slot->part.length;
    stakes.count = 0;
    hm_part_visit_fitting(&slot->part, position->guessed, add_if_everyday, &stakes);
    for (const hm_candidate_word *word = slot->words; word->text && stakes.count <= WORDS_MAX;
         word++)
        add_reading(&stakes, word);
    if (stakes.count > WORDS_MAX)
        return open;

    const hm_candidate *order[WORDS_MAX];
    hm_group group = {order, stakes.count, position->guessed, position->lives};
    hm_letters held = 0;
    for (size_t i = 0; i < group.count; i++) {
        order[i] = &stakes.words[i];
        held |= stakes.words[i].letters;
    }
    hm_pool pool = {.spare = (const hm_candidate *[WORDS_MAX]){0},
                    .tallies = (uint32_t[1 << SHORT_WORD]){0},
                    .seen = (uint32_t[WORDS_MAX + 1]){0}};
    hm_loss least = searched_loss(&pool, &group, favourite, UINT64_MAX, WORK_PER_LETTER);
    hm_letters safest = hm_letter(favourite);
    if (least == 0)
        return open;
    for (hm_letters left = held & open & ~safest; left; left &= left - 1) {
        char letter = hm_letter_at(__builtin_ctz(left));
        hm_loss loss = searched_loss(&pool, &group, letter, least + 1, pool.work + WORK_PER_LETTER);
        if (loss < least)
            safest = 0;
        if (loss <= least) {
            least = loss;
            safest |= hm_letter(letter);
        }
    }
    return safest;
}
