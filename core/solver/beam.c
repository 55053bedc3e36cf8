/*
 * A beam search. Blanks are filled in order, and only the cheapest few paths go on from each. A
 * path is judged after the known letters that follow its blank, since they refute most choices.
 */
#include "core/solver/beam.h"
#include "core/popcount.h"

typedef struct {
    uint8_t parent; /* a place in the beam of the blank before */
    hm_symbol letter;
} choice;

typedef struct {
    hm_cost cost;
    uint32_t state;
    choice last;
} path;

/* A heap, with its costliest path first. */
typedef struct {
    path paths[HM_BEAM_WIDTH];
    size_t count;
    hm_cost bar; /* the cost that a new path must beat, once the heap is full */
} beam;

static const beam empty_beam = {.bar = UINT32_MAX};

static void add_path(beam *beam, path added) {
    size_t at = beam->count++;
    for (; at > 0 && beam->paths[(at - 1) / 2].cost < added.cost; at = (at - 1) / 2)
        beam->paths[at] = beam->paths[(at - 1) / 2];
    beam->paths[at] = added;
}

static inline void replace_dearest(beam *beam, path added) {
    size_t at = 0;
    for (size_t child = 1; child < beam->count; at = child, child = 2 * at + 1) {
        child += child + 1 < beam->count && beam->paths[child + 1].cost > beam->paths[child].cost;
        if (beam->paths[child].cost <= added.cost)
            break;
        beam->paths[at] = beam->paths[child];
    }
    beam->paths[at] = added;
}

/*
 * Reads the symbols up to the next blank or `end`, and keeps the path if it is still cheap. Only
 * when it is inlined does it get its caller's FAST_POPCOUNT.
 */
__attribute__((always_inline)) static inline void offer(beam *beam, const hm_ngrams *ngrams,
                                                        path path, const hm_symbol *known,
                                                        const hm_symbol *end) {
    for (; known < end && *known != HM_GAP && path.cost < beam->bar; known++)
        path.cost += hm_ngrams_read(ngrams, &path.state, *known);
    if (path.cost >= beam->bar)
        return;
    if (beam->count < HM_BEAM_WIDTH)
        add_path(beam, path);
    else
        replace_dearest(beam, path);
    if (beam->count == HM_BEAM_WIDTH)
        beam->bar = beam->paths[0].cost;
}

/* Tries each letter in the blank before `known`, from the longest context that has seen it. */
FAST_POPCOUNT static beam fill_blank(const beam *before, const hm_ngrams *ngrams,
                                     hm_letters allowed, const hm_symbol *known,
                                     const hm_symbol *end) {
    /* The model is larger than the cache, so the nodes wanted next are fetched side by side. */
    for (size_t parent = before->count; parent-- > 0;) {
        const hm_ngram *node = &ngrams->nodes[before->paths[parent].state];
        __builtin_prefetch(&ngrams->nodes[hm_ngram_first_child(node)]);
        __builtin_prefetch(&ngrams->nodes[node->shorter]);
    }
    beam after = empty_beam;
    /* The cheap paths are near the heap's end. Taken first, they shut out the most. */
    for (size_t parent = before->count; parent-- > 0;) {
        hm_cost cost = before->paths[parent].cost;
        const hm_ngram *node = &ngrams->nodes[before->paths[parent].state];
        for (hm_letters untried = allowed; untried && cost < after.bar;) {
            for (hm_letters left = untried & (hm_letters)node->children; left; left &= left - 1) {
                path next = {.last = {(uint8_t)parent, (hm_symbol)__builtin_ctz(left)}};
                next.cost = cost + hm_ngrams_enter(ngrams, node, next.last.letter, &next.state);
                offer(&after, ngrams, next, known, end);
            }
            untried &= ~(hm_letters)node->children;
            cost += node->escape;
            node = &ngrams->nodes[node->shorter];
        }
    }
    return after;
}

size_t hm_beam_complete(const hm_ngrams *ngrams, const hm_run *run, hm_letters allowed,
                        hm_run completions[HM_BEAM_WIDTH]) {
    const hm_symbol *symbols = run->symbols;
    const hm_symbol *end = symbols + run->length;
    beam beam = empty_beam;
    offer(&beam, ngrams, (path){.state = hm_ngrams_start(ngrams, symbols[0])}, symbols + 1, end);

    choice choices[sizeof run->symbols][HM_BEAM_WIDTH];
    for (size_t at = 0; at < run->length; at++) {
        if (symbols[at] != HM_GAP)
            continue;
        beam = fill_blank(&beam, ngrams, allowed, symbols + at + 1, end);
        for (size_t i = 0; i < beam.count; i++)
            choices[at][i] = beam.paths[i].last;
    }

    for (size_t i = 0; i < beam.count; i++) {
        completions[i] = *run;
        for (size_t at = run->length, place = i; at-- > 0;) {
            if (symbols[at] == HM_GAP) {
                completions[i].symbols[at] = choices[at][place].letter;
                place = choices[at][place].parent;
            }
        }
    }
    return beam.count;
}
