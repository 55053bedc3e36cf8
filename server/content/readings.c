#include "server/content/readings.h"

#include <math.h>

void readings_deny(readings_denied *lost, const char *word, double chance) {
    lost->chance += chance;
    for (hm_letters held = hm_letters_in(word); held; held &= held - 1)
        lost->with[__builtin_ctz(held)] += chance;
}

/* A chance, once the denied words are ruled out. */
static double discounted(const readings_denied *lost, double chance) {
    static const double rounding = 1e-9;
    return chance > rounding && lost->chance < 1 ? fmin(1, chance / (1 - lost->chance)) : 0;
}

void readings_discount(const readings_denied *lost, double chances[HM_LETTERS_MAX]) {
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        chances[letter] = discounted(lost, chances[letter] - lost->with[letter]);
}

static bool take(void *context, const hm_reading *reading) {
    static const double least_chance = 0.005;
    readings *readings = context;
    size_t taken = 0;
    for (size_t i = 0; i < readings->count; i++)
        taken += readings->all[i].place == reading->place;
    if (hm_is_denied(readings->denied, readings->board, reading->start, reading->word.cells)) {
        readings_deny(&readings->lost, reading->word.cells, reading->chance);
        return true;
    }
    if (discounted(&readings->lost, reading->chance) < least_chance)
        return false;
    if (blocklist_catches(readings->blocklist, reading->word.cells))
        return true;
    readings->all[readings->count++] = *reading;
    return taken + 1 < READINGS_EACH;
}

void readings_find(readings *readings, const blocklist *blocklist, const hm_solver *solver,
                   const hm_position *position, const char *denied) {
    readings->denied = denied;
    readings->board = &position->board;
    readings->lost = (readings_denied){0};
    readings->blocklist = blocklist;
    readings->count = 0;
    hm_solver_readings(solver, position, take, readings);
    for (hm_reading *each = readings->all; each < readings->all + readings->count; each++)
        each->chance = discounted(&readings->lost, each->chance);
}

void readings_list(const readings *readings, size_t *at, const char *unknown, hm_buffer *list) {
    const hm_reading *first = &readings->all[*at];
    for (; *at < readings->count && readings->all[*at].place == first->place; ++*at) {
        const hm_reading *reading = &readings->all[*at];
        hm_buffer_add(list, reading == first ? "" : ", ");
        hm_buffer_add(list, reading->word.cells[0] ? "" : unknown);
        hm_unfold_capitals(readings->blocklist->alphabet, reading->word.cells, "", HM_JOINED, list);
        hm_buffer_printf(list, " %.0f%%", round(100 * reading->chance));
    }
}
