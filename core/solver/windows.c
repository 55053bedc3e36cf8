#include "core/solver/windows.h"

#include <stdlib.h>

enum { UNUSED_BITS = HM_WINDOW_BITS - HM_WINDOW_SYMBOLS * HM_SYMBOL_BITS };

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

static size_t cut(hm_window *all, const hm_symbol *text, size_t length) {
    size_t count = 0;
    hm_window window = 0;
    for (size_t at = length; at-- > 0;) {
        hm_window first = (hm_window)(text[at] + 1U) << (HM_WINDOW_BITS - HM_SYMBOL_BITS);
        window = text[at] == HM_GAP ? 0 : first | window >> HM_SYMBOL_BITS;
        all[count] = window >> UNUSED_BITS << UNUSED_BITS;
        count += window != 0;
    }
    return count;
}

bool hm_windows_cut(hm_windows *windows, const hm_symbol *text, size_t length) {
    *windows = (hm_windows){.all = calloc(length, sizeof *windows->all)};
    hm_window *spare = calloc(length, sizeof *spare);
    bool has_memory = windows->all && spare;
    if (has_memory)
        windows->count = cut(windows->all, text, length);
    for (int shift = UNUSED_BITS; has_memory && shift < HM_WINDOW_BITS; shift += DIGIT_BITS) {
        hm_window *sorted = spare;
        sort_by_digit(windows->all, sorted, windows->count, shift);
        spare = windows->all;
        windows->all = sorted;
    }
    free(spare);
    return has_memory;
}
