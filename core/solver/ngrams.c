/*
 * Builds the model that ngrams.h describes. The text's sorted windows meet the strings of each
 * level in order, so nodes are made in their final places, with no table of counts beside them.
 */
#include "core/solver/ngrams.h"
#include "core/array.h"
#include "core/popcount.h"
#include "core/solver/windows.h"

#include <math.h>
#include <stdlib.h>

enum { LEVELS = HM_WINDOW_SYMBOLS + 1 }; /* with the root */

/*
 * The discount for a count of 0, 1, 2 or more: what it gives up to the shorter context. Tuned on
 * unseen words.
 */
static const float discounts[] = {0, 0.72F, 1.25F, 1.7F};

/* The depth from which a window's strings are new. The first level is whole from the start. */
static int first_new_depth(const hm_windows *windows, size_t index) {
    int shared = index ? hm_window_shared(windows->all[index - 1], windows->all[index]) : 0;
    return shared > 1 ? shared + 1 : 2;
}

/* Sets `last[depth]` to the node before each level, and returns the number of nodes. */
static size_t lay_out_levels(const hm_windows *windows, size_t last[LEVELS]) {
    size_t sizes[LEVELS] = {1, HM_SYMBOLS};
    for (size_t i = 0; i < windows->count; i++)
        for (int depth = first_new_depth(windows, i); depth <= hm_window_length(windows->all[i]);
             depth++)
            sizes[depth]++;
    size_t total = sizes[0];
    for (int depth = 1; depth < LEVELS; depth++) {
        last[depth] = total - 1;
        total += sizes[depth];
    }
    return total;
}

/* Gives each node its followers. `last[depth]` moves along each level, to the current string. */
static void add_strings(hm_ngram *nodes, const hm_windows *windows, size_t last[LEVELS]) {
    nodes[0].children = (UINT64_C(1) << HM_SYMBOLS) - 1;
    for (size_t i = 0; i < windows->count; i++) {
        hm_window window = windows->all[i];
        int length = hm_window_length(window);
        last[1] = 1U + hm_window_symbol(window, 0);
        for (int depth = first_new_depth(windows, i); depth <= length; depth++) {
            nodes[last[depth - 1]].children |= UINT64_C(1) << hm_window_symbol(window, depth - 1);
            last[depth]++;
        }
        /* No symbol is known to come before these, so each occurrence counts instead. */
        bool starts_run = hm_window_symbol(window, 0) >= HM_WORD_EDGE;
        for (int depth = starts_run ? 2 : HM_WINDOW_SYMBOLS; depth <= length; depth++)
            nodes[last[depth]].count += hm_window_times(window);
    }
}

/* As Kneser and Ney have it, a string is counted once for each different symbol before it. */
FAST_POPCOUNT static void link_nodes(hm_ngram *nodes, uint32_t count) {
    uint32_t child = 1;
    for (hm_ngram *parent = nodes; parent < nodes + count; parent++) {
        parent->children |= (uint64_t)child << HM_SYMBOLS;
        for (uint64_t left = hm_ngram_followers(parent); left; left &= left - 1) {
            hm_symbol symbol = (hm_symbol)__builtin_ctzll(left);
            uint32_t shorter = parent > nodes ? hm_ngram_child(&nodes[parent->shorter], symbol) : 0;
            nodes[child++].shorter = shorter;
            nodes[shorter].count++;
        }
    }
}

static bool count_strings(hm_ngrams *ngrams, const hm_windows *windows, uint32_t *first_leaf) {
    size_t last[LEVELS];
    size_t total = lay_out_levels(windows, last);
    ngrams->nodes = total < (size_t)1 << HM_NODE_BITS ? calloc(total, sizeof *ngrams->nodes) : NULL;
    if (!ngrams->nodes)
        return false;
    ngrams->count = (uint32_t)total;
    *first_leaf = (uint32_t)last[LEVELS - 1] + 1;
    add_strings(ngrams->nodes, windows, last);
    link_nodes(ngrams->nodes, ngrams->count);
    return true;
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
    uint32_t first = hm_ngram_first_child(parent);
    uint32_t end = first + (uint32_t)__builtin_popcountll(hm_ngram_followers(parent));
    float total = 0;
    float spare = 0;
    for (uint32_t i = first; i < end; i++) {
        total += (float)nodes[i].count;
        spare += discount_of(nodes[i].count);
    }
    for (uint32_t i = first; i < end; i++) {
        float kept = (float)nodes[i].count - discount_of(nodes[i].count);
        chances[i] = (kept + spare * chances[nodes[i].shorter]) / total;
    }
    return spare / total;
}

/* Turns counts into costs. A node comes after both its parent and its shorter form. */
FAST_POPCOUNT static bool smooth(hm_ngrams *ngrams, int symbols) {
    float *chances = calloc(ngrams->count, sizeof *chances);
    if (!chances)
        return false;
    chances[0] = 1.0F / (float)symbols;
    for (uint32_t i = 0; i < ngrams->count; i++) {
        hm_ngram *node = &ngrams->nodes[i];
        node->cost = cost_of(chances[i]);
        node->escape =
            hm_ngram_followers(node) ? cost_of(share_out(ngrams->nodes, node, chances)) : 0;
    }
    free(chances);
    return true;
}

static bool shed_leaves(hm_ngrams *ngrams, uint32_t first) {
    ngrams->leaf_costs = calloc(ngrams->count - first + 1, sizeof *ngrams->leaf_costs);
    if (!ngrams->leaf_costs)
        return false;
    for (uint32_t i = first; i < ngrams->count; i++)
        ngrams->leaf_costs[i - first] = ngrams->nodes[i].cost;
    hm_ngram *nodes = realloc(ngrams->nodes, first * sizeof *nodes);
    ngrams->nodes = nodes ? nodes : ngrams->nodes;
    ngrams->count = first;
    return true;
}

bool hm_ngrams_learn(hm_ngrams *ngrams, hm_letters alphabet, const hm_symbol *text, size_t length) {
    *ngrams = (hm_ngrams){0};
    hm_windows windows;
    uint32_t first_leaf = 0;
    bool is_counted =
        hm_windows_cut(&windows, text, length) && count_strings(ngrams, &windows, &first_leaf);
    free(windows.all);
    if (!is_counted)
        return false;
    /* One more of each symbol in use, so that even an empty text has something to share out. */
    for (int symbol = 0; symbol < HM_SYMBOLS; symbol++)
        ngrams->nodes[1 + symbol].count += symbol >= HM_WORD_EDGE || (alphabet >> symbol & 1U);
    return smooth(ngrams, hm_letters_count(alphabet) + HM_SYMBOLS - HM_WORD_EDGE) &&
           shed_leaves(ngrams, first_leaf);
}

void hm_ngrams_free(hm_ngrams *ngrams) {
    free(ngrams->nodes);
    free(ngrams->leaf_costs);
    *ngrams = (hm_ngrams){0};
}
