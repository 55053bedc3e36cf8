/*
 * How likely each symbol is, given the six before it: a 7-gram model with interpolated Kneser-Ney
 * smoothing.
 *
 * Every string of up to seven symbols in the text is a node of a trie, stored level by level. A
 * node's children are adjacent, so a popcount finds one. Each node also links to the node without
 * its first symbol, which makes the trie an automaton: its state is the longest known string that
 * ends the symbols read so far.
 */
#ifndef CORE_SOLVER_NGRAMS_H
#define CORE_SOLVER_NGRAMS_H

#include "core/hangman.h"

/* A letter is its index. A run of letters has the same edge on both sides. */
typedef uint8_t hm_symbol;
enum {
    HM_WORD_EDGE = HM_LETTERS_MAX,
    HM_APOSTROPHE_EDGE, /* around letters that follow an apostrophe, which are seldom a word */
    HM_SYMBOLS,
    HM_GAP = HM_SYMBOLS /* not modelled: it parts the runs of a text, or stands for a blank */
};

/* A chance as its negative logarithm, so that the longest board cannot underflow. */
typedef uint32_t hm_cost;
enum { HM_COST_PER_NAT = 1024 };

enum { HM_NODE_BITS = 64 - HM_SYMBOLS };

typedef struct {
    uint64_t children; /* a bit for each one's symbol, and above those the first one's number */
    uint32_t shorter;
    union {
        uint32_t count; /* only while learning */
        struct {
            uint16_t cost;   /* of its last symbol, given the others */
            uint16_t escape; /* of turning to `shorter` for a symbol that is no follower */
        };
    };
} hm_ngram;

/* Node 0 is the empty string, which every symbol follows. */
typedef struct {
    hm_ngram *nodes;
    uint32_t count;
    /* Nothing follows a string of seven symbols, so only its cost is kept. These leaves are
     * numbered on from the nodes. */
    uint16_t *leaf_costs;
} hm_ngrams;

/*
 * Learns from runs, each with its edges, that have an HM_GAP on both sides. Returns false if memory
 * runs out. Release the model with hm_ngrams_free, whatever the result.
 */
bool hm_ngrams_learn(hm_ngrams *ngrams, hm_letters alphabet, const hm_symbol *text, size_t length);
void hm_ngrams_free(hm_ngrams *ngrams);

static inline uint64_t hm_ngram_followers(const hm_ngram *node) {
    return node->children & ((UINT64_C(1) << HM_SYMBOLS) - 1);
}

static inline uint32_t hm_ngram_first_child(const hm_ngram *node) {
    return (uint32_t)(node->children >> HM_SYMBOLS);
}

/* The symbol must be one of the node's followers. */
static inline uint32_t hm_ngram_child(const hm_ngram *node, hm_symbol symbol) {
    return hm_ngram_first_child(node) +
           (uint32_t)__builtin_popcountll(node->children & ((UINT64_C(1) << symbol) - 1));
}

/* The state at the start of a run. */
static inline uint32_t hm_ngrams_start(const hm_ngrams *ngrams, hm_symbol edge) {
    return hm_ngram_child(ngrams->nodes, edge);
}

/* Moves `state` from a node to one of its followers, and returns that symbol's cost. */
static inline hm_cost hm_ngrams_enter(const hm_ngrams *ngrams, const hm_ngram *node,
                                      hm_symbol symbol, uint32_t *state) {
    uint32_t child = hm_ngram_child(node, symbol);
    if (child < ngrams->count) {
        *state = child;
        return ngrams->nodes[child].cost;
    }
    *state = hm_ngram_child(&ngrams->nodes[node->shorter], symbol);
    return ngrams->leaf_costs[child - ngrams->count];
}

/* Moves `state` over a symbol, and returns the symbol's cost. */
static inline hm_cost hm_ngrams_read(const hm_ngrams *ngrams, uint32_t *state, hm_symbol symbol) {
    hm_cost cost = 0;
    const hm_ngram *node = &ngrams->nodes[*state];
    for (; !(node->children >> symbol & 1U); node = &ngrams->nodes[node->shorter])
        cost += node->escape;
    return cost + hm_ngrams_enter(ngrams, node, symbol, state);
}

#endif
