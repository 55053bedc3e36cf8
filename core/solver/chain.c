/*
 * Weighs the words of a phrase by their neighbours, with the forward-backward algorithm.
 *
 * A phrase's weight is the product of its words' priors, the lift of each word after the one
 * before, and the last word's lift as an ending. A lift is how many times likelier a word is there
 * than anywhere: "cake" has a high lift after "birthday". One pass forwards and one backwards sum
 * that over every phrase that fits. Most pairs of words are not listed, and have the first word's
 * default lift, its back-off. So each pass applies that to all, and then corrects the listed pairs.
 */
#include "core/solver/readings.h"

#include <endian.h>
#include <string.h>

/*
 * A lookup table from a word's number to its index in a slot. A slot's words have one shape, so
 * their numbers are close together.
 */
typedef struct {
    uint32_t low, high;
    uint16_t places[HM_SHAPE_WORDS_MAX]; /* by number minus `low`: an index, or `absent` */
} finder;

static const uint16_t absent = UINT16_MAX;

static void prepare_finder(finder *finder, const hm_slot *slot) {
    finder->low = HM_UNLISTED;
    finder->high = 0;
    for (size_t i = 0; i < slot->count; i++) {
        uint32_t number = slot->words[i].number;
        if (number < finder->low)
            finder->low = number;
        if (number != HM_UNLISTED && number > finder->high)
            finder->high = number;
    }
    if (finder->low == HM_UNLISTED)
        return;
    memset(finder->places, absent, (finder->high - finder->low + 1) * sizeof *finder->places);
    for (size_t i = 0; i < slot->count; i++)
        if (slot->words[i].number != HM_UNLISTED)
            finder->places[slot->words[i].number - finder->low] = (uint16_t)i;
}

static uint32_t next_word(const uint32_t *pair) {
    return le32toh(*pair) >> HM_COST_BITS;
}

/* A word's listed pairs with the words of the next slot. */
typedef struct {
    const hm_english *english;
    const finder *finder;
    const uint32_t *at, *end;
    double backoff;
    size_t place; /* of the pair last taken */
    double extra; /* its lift beyond the back-off */
} pairs;

static pairs pairs_of(const hm_english *english, uint32_t number, const finder *finder) {
    if (number == HM_UNLISTED)
        return (pairs){.backoff = 1};
    const hm_english_word *word = &english->words[number];
    pairs pairs = {english, finder, english->pairs + le32toh(word[0].first_pair),
                   english->pairs + le32toh(word[1].first_pair),
                   .backoff = english->lifts[word->backoff]};
    for (const uint32_t *high = pairs.end; pairs.at < high;) {
        const uint32_t *middle = pairs.at + (high - pairs.at) / 2;
        if (next_word(middle) < finder->low)
            pairs.at = middle + 1;
        else
            high = middle;
    }
    return pairs;
}

static bool take_pair(pairs *pairs) {
    while (pairs->at != pairs->end && next_word(pairs->at) <= pairs->finder->high) {
        const uint32_t *pair = pairs->at++;
        pairs->place = pairs->finder->places[next_word(pair) - pairs->finder->low];
        if (pairs->place != absent) {
            pairs->extra = pairs->english->lifts[le32toh(*pair) % HM_COSTS] - pairs->backoff;
            return true;
        }
    }
    return false;
}

/* Multiplies the slot's chances by `factors`, and scales them to sum to 1. */
static void apply(hm_slot *slot, const double *factors) {
    double total = 0;
    for (size_t i = 0; i < slot->count; i++)
        total += slot->words[i].chance * factors[i];
    for (size_t i = 0; i < slot->count; i++)
        slot->words[i].chance = (float)(slot->words[i].chance * factors[i] / total);
}

/* The lift of each word of `slot`, given the chances of the slot before. */
static void look_back(const hm_english *english, const hm_slot *slot, double *lifts) {
    finder finder;
    prepare_finder(&finder, slot);
    memset(lifts, 0, slot->count * sizeof *lifts);
    double shared = 0;
    for (size_t i = 0; i < slot[-1].count; i++) {
        const hm_candidate_word *before = &slot[-1].words[i];
        pairs pairs = pairs_of(english, before->number, &finder);
        shared += before->chance * pairs.backoff;
        while (take_pair(&pairs))
            lifts[pairs.place] += before->chance * pairs.extra;
    }
    for (size_t i = 0; i < slot->count; i++)
        lifts[i] += shared;
}

/* Turns `lifts` from how well the rest of the phrase suits the next slot's words to this slot's. */
static void look_ahead(const hm_english *english, const hm_slot *slot, double *lifts) {
    finder finder;
    prepare_finder(&finder, slot + 1);
    double weights[HM_PART_READINGS_MAX];
    double total = 0;
    for (size_t i = 0; i < slot[1].count; i++)
        total += weights[i] = slot[1].words[i].prior * lifts[i];
    for (size_t i = 0; i < slot->count; i++) {
        pairs pairs = pairs_of(english, slot->words[i].number, &finder);
        double extra = 0;
        while (take_pair(&pairs))
            extra += weights[pairs.place] * pairs.extra;
        lifts[i] = pairs.backoff + extra / total;
    }
}

void hm_readings_weigh(hm_readings *readings, const hm_english *english) {
    hm_slot *first = readings->slots;
    hm_slot *end = first + readings->count;
    double lifts[HM_PART_READINGS_MAX];
    for (hm_slot *slot = first; slot < end; slot++) {
        for (size_t i = 0; i < slot->count; i++) {
            slot->words[i].chance = slot->words[i].prior;
            lifts[i] = 1;
        }
        if (slot > first)
            look_back(english, slot, lifts);
        apply(slot, lifts);
    }
    if (readings->count < 2)
        return;
    hm_slot *slot = end - 1;
    for (size_t i = 0; i < slot->count; i++) {
        uint32_t number = slot->words[i].number;
        lifts[i] = number == HM_UNLISTED ? 1 : english->lifts[english->words[number].ending];
    }
    apply(slot, lifts);
    while (slot > first) {
        look_ahead(english, --slot, lifts);
        apply(slot, lifts);
    }
}
