/*
 * The seven symbols that start at each place of a text, packed into numbers and sorted. A trie that
 * is built from them is visited in order, and so stays in the cache however large it grows.
 */
#ifndef CORE_SOLVER_WINDOWS_H
#define CORE_SOLVER_WINDOWS_H

#include "core/solver/ngrams.h"

/*
 * From the highest bits down, each symbol plus one. Zeros follow where its run ends. The lowest
 * bits count its occurrences, which may be shared among several windows.
 */
typedef uint64_t hm_window;
enum { HM_WINDOW_BITS = 64, HM_SYMBOL_BITS = 6, HM_WINDOW_SYMBOLS = 7 };
enum { HM_TIMES_BITS = HM_WINDOW_BITS - HM_WINDOW_SYMBOLS * HM_SYMBOL_BITS };
enum { HM_TIMES_MAX = (1 << HM_TIMES_BITS) - 1 };

typedef struct {
    hm_window *all;
    size_t count;
} hm_windows;

/* Takes a text as hm_ngrams_learn does. Returns false if memory runs out. Free `all` either way. */
bool hm_windows_cut(hm_windows *windows, const hm_symbol *text, size_t length);

static inline hm_symbol hm_window_symbol(hm_window window, int place) {
    return (hm_symbol)((window << place * HM_SYMBOL_BITS >> (HM_WINDOW_BITS - HM_SYMBOL_BITS)) - 1);
}

static inline uint32_t hm_window_times(hm_window window) {
    return (uint32_t)(window & HM_TIMES_MAX);
}

static inline int hm_window_length(hm_window window) {
    return (HM_WINDOW_BITS - 1 - __builtin_ctzll(window & ~(hm_window)HM_TIMES_MAX)) /
               HM_SYMBOL_BITS +
           1;
}

/* How many places, from the first, two windows agree in. */
static inline int hm_window_shared(hm_window one, hm_window other) {
    return __builtin_clzll((one ^ other) | 1) / HM_SYMBOL_BITS;
}

#endif
