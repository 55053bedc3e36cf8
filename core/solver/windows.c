#include "core/solver/windows.h"

#include <stdlib.h>

enum { RECENT_BITS_MAX = 17 }; /* a larger table misses the cache too often */

/* Of the radix sort. */
enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* A stable sort by the digit that is `shift` bits up. */
static void sort_by_digit(const hm_window *from, hm_window *to, size_t count, int shift) {
    size_t places[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[(from[i] >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[places[(from[i] >> shift) % DIGITS]++] = from[i];
}

/*
 * Most windows of a large dictionary are repeats. So each waits in a table, and is counted there,
 * until another needs its slot. That leaves far fewer to sort.
 */
static size_t cut(hm_window *all, const hm_symbol *text, size_t length, hm_window *recent,
                  int bits) {
    size_t count = 0;
    hm_window window = 0;
    for (size_t at = length; at-- > 0;) {
        hm_window first = (hm_window)(text[at] + 1U) << (HM_WINDOW_BITS - HM_SYMBOL_BITS);
        window = text[at] == HM_GAP ? 0 : first | window >> HM_SYMBOL_BITS;
        window &= ~(hm_window)HM_TIMES_MAX;
        if (!window)
            continue;
        hm_window *slot = &recent[(window >> HM_TIMES_BITS) * UINT64_C(0x9e3779b97f4a7c15) >>
                                  (HM_WINDOW_BITS - bits)];
        hm_window kept = *slot;
        bool is_repeat = (kept ^ window) < HM_TIMES_MAX; /* and its count has room */
        *slot = (is_repeat ? kept : window) + 1;
        all[count] = kept;
        count += (kept != 0) & !is_repeat;
    }
    for (size_t i = 0; i < (size_t)1 << bits; i++)
        if (recent[i])
            all[count++] = recent[i];
    return count;
}

bool hm_windows_cut(hm_windows *windows, const hm_symbol *text, size_t length) {
    int bits = 1;
    while (bits < RECENT_BITS_MAX && length >> bits)
        bits++;
    *windows = (hm_windows){.all = calloc(length, sizeof *windows->all)};
    hm_window *recent = calloc((size_t)1 << bits, sizeof *recent);
    if (windows->all && recent)
        windows->count = cut(windows->all, text, length, recent, bits);
    hm_window *spare = calloc(windows->count + 1, sizeof *spare);
    bool has_memory = windows->all && recent && spare;
    free(recent);
    for (int shift = HM_TIMES_BITS; has_memory && shift < HM_WINDOW_BITS; shift += DIGIT_BITS) {
        hm_window *sorted = spare;
        sort_by_digit(windows->all, sorted, windows->count, shift);
        spare = windows->all;
        windows->all = sorted;
    }
    free(spare);
    return has_memory;
}
