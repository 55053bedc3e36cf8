/*
 * Builds the model that ngrams.h describes. Each pass over the text adds one level to the trie, so
 * that nodes are made in their final places, with no table of counts beside them.
 */
#include "core/solver/ngrams.h"
#include "core/array.h"
#include "core/popcount.h"

#include <math.h>
#include <stdlib.h>

enum { ORDER = 7 };

/* What a count of 0, 1, 2 or more gives up to the shorter context. Tuned on unseen words. */
static const float discounts[] = {0, 0.72F, 1.25F, 1.7F};

/*
 * Gives the nodes from `level` on their children. As Kneser and Ney have it, a string is counted
 * once for each different symbol that comes before it.
 */
FAST_POPCOUNT static bool add_level(hm_ngrams *ngrams, uint32_t level) {
    uint32_t parents_end = ngrams->count;
    uint64_t total = parents_end;
    for (uint32_t i = level; i < parents_end; i++)
        total += (uint64_t)__builtin_popcount(ngrams->nodes[i].followers);
    hm_ngram *nodes =
        total <= UINT32_MAX ? reallocarray(ngrams->nodes, total, sizeof *nodes) : NULL;
    if (!nodes)
        return false;
    ngrams->nodes = nodes;

    for (hm_ngram *parent = nodes + level; parent < nodes + parents_end; parent++) {
        parent->first_child = ngrams->count;
        for (uint32_t left = parent->followers; left; left &= left - 1) {
            hm_symbol symbol = (hm_symbol)__builtin_ctz(left);
            uint32_t shorter = level ? hm_ngram_child(&nodes[parent->shorter], symbol) : 0;
            nodes[ngrams->count++] = (hm_ngram){.shorter = shorter};
            nodes[shorter].count++;
        }
    }
    return true;
}

/*
 * Moves `strings[at]`, the node of the string that starts at each place, down to the new level of
 * `depth` symbols, or to 0 once its run has ended. Notes what follows, for the next level.
 */
FAST_POPCOUNT static void descend(hm_ngram *nodes, size_t depth, const hm_symbol *text,
                                  size_t length, uint32_t *strings) {
    for (size_t at = 1; at + depth < length; at++) {
        if (depth > 1 ? strings[at] == 0 : text[at] == HM_GAP)
            continue;
        uint32_t string = hm_ngram_child(&nodes[strings[at]], text[at + depth - 1]);
        /* No symbol is known to come before these, so each occurrence counts instead. */
        if (depth == ORDER || (depth > 1 && text[at - 1] == HM_GAP))
            nodes[string].count++;
        bool goes_on = depth < ORDER && text[at + depth] != HM_GAP;
        nodes[string].followers |= (uint32_t)goes_on << text[at + depth];
        strings[at] = goes_on ? string : 0;
    }
}

static bool count_strings(hm_ngrams *ngrams, const hm_symbol *text, size_t length) {
    uint32_t *strings = calloc(length, sizeof *strings);
    bool has_memory = strings != NULL;
    for (uint32_t depth = 1, level = 0; has_memory && depth <= ORDER; depth++) {
        uint32_t next_level = ngrams->count;
        has_memory = add_level(ngrams, level);
        if (has_memory)
            descend(ngrams->nodes, depth, text, length, strings);
        level = next_level;
    }
    free(strings);
    return has_memory;
}

static float discount_of(uint32_t count) {
    return discounts[count < COUNT_OF(discounts) ? count : COUNT_OF(discounts) - 1];
}

static uint16_t cost_of(float chance) {
    float cost = 0.5F - logf(chance) * HM_COST_PER_NAT;
    return cost < UINT16_MAX ? (uint16_t)cost : UINT16_MAX;
}

/* Works out the chances of a node's children, and returns the share left for shorter contexts. */
static float share_out(const hm_ngram *nodes, const hm_ngram *parent, float *chances) {
    uint32_t end = parent->first_child + (uint32_t)__builtin_popcount(parent->followers);
    float total = 0;
    float spare = 0;
    for (uint32_t i = parent->first_child; i < end; i++) {
        total += (float)nodes[i].count;
        spare += discount_of(nodes[i].count);
    }
    for (uint32_t i = parent->first_child; i < end; i++) {
        float kept = (float)nodes[i].count - discount_of(nodes[i].count);
        chances[i] = (kept + spare * chances[nodes[i].shorter]) / total;
    }
    return spare / total;
}

/* Turns counts into costs. A node comes after both its parent and its shorter form. */
static bool smooth(hm_ngrams *ngrams) {
    float *chances = calloc(ngrams->count, sizeof *chances);
    if (!chances)
        return false;
    chances[0] = 1.0F / HM_SYMBOLS;
    for (uint32_t i = 0; i < ngrams->count; i++) {
        hm_ngram *node = &ngrams->nodes[i];
        node->cost = cost_of(chances[i]);
        node->escape = node->followers ? cost_of(share_out(ngrams->nodes, node, chances)) : 0;
    }
    free(chances);
    return true;
}

bool hm_ngrams_learn(hm_ngrams *ngrams, const hm_symbol *text, size_t length) {
    *ngrams = (hm_ngrams){.nodes = malloc(sizeof *ngrams->nodes), .count = 1};
    if (!ngrams->nodes)
        return false;
    ngrams->nodes[0] = (hm_ngram){.followers = (1U << HM_SYMBOLS) - 1};
    if (!count_strings(ngrams, text, length))
        return false;
    /* One more of every symbol, so that even an empty text has something to share out. */
    for (int symbol = 0; symbol < HM_SYMBOLS; symbol++)
        ngrams->nodes[1 + symbol].count++;
    return smooth(ngrams);
}

void hm_ngrams_free(hm_ngrams *ngrams) {
    free(ngrams->nodes);
    *ngrams = (hm_ngrams){0};
}
