/* Prints how many times as long a word list of ten times the size takes to read, for each layout.
 */
#include "core/array.h"
#include "core/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LINES = 10000, RUNS = 3 };

/* The least processor time that reading takes, of lines that are a word and then `rest`. */
static double time_of(const char *rest, size_t lines) {
    hm_buffer text = hm_buffer_growing(SIZE_MAX / 2);
    for (size_t line = 1; line <= lines; line++) {
        for (size_t left = line * 7919; left > 0; left /= HM_ALPHABET)
            hm_buffer_add_char(&text, (char)('a' + left % HM_ALPHABET));
        hm_buffer_printf(&text, "%s\n", rest);
    }
    clock_t least = 0;
    for (int run = 0; run < RUNS; run++) {
        hm_list list;
        clock_t start = clock();
        if (hm_list_read(&list, text.text, text.length, NULL) != HM_OK)
            abort();
        clock_t taken = clock() - start;
        least = run == 0 || taken < least ? taken : least;
        hm_list_free(&list);
    }
    hm_buffer_free(&text);
    return (double)least;
}

int main(void) {
    static const char *const rests[] = {"", ": a clue", ",\"a clue, quoted\"", "\t<b>a clue</b>"};
    for (size_t i = 0; i < COUNT_OF(rests); i++)
        printf("%4.1f  word%s\n", time_of(rests[i], (size_t)10 * LINES) / time_of(rests[i], LINES),
               rests[i]);
    return 0;
}
