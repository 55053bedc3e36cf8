#include "server/content/readings.h"

#include <math.h>

static bool take(void *context, const hm_reading *reading) {
    static const double least_chance = 0.005;
    readings *readings = context;
    size_t taken = 0;
    for (size_t i = 0; i < readings->count; i++)
        taken += readings->all[i].place == reading->place;
    if (reading->chance < least_chance)
        return false;
    if (blocklist_catches(readings->blocklist, reading->word.cells))
        return true;
    readings->all[readings->count++] = *reading;
    return taken + 1 < READINGS_EACH;
}

void readings_find(readings *readings, const blocklist *blocklist, const hm_solver *solver,
                   const hm_position *position) {
    readings->blocklist = blocklist;
    readings->count = 0;
    hm_solver_readings(solver, position, take, readings);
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
