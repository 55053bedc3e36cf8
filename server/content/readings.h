/* The few readings of a board that are worth showing to a person. */
#ifndef SERVER_CONTENT_READINGS_H
#define SERVER_CONTENT_READINGS_H

#include "core/solver/analysis.h"
#include "server/content/blocklist.h"

enum { READINGS_EACH = 3, READINGS_LIST_SIZE = READINGS_EACH * (3 * HM_BOARD_MAX + 16) };

typedef struct {
    const blocklist *blocklist;
    size_t count;
    hm_reading all[READINGS_EACH * (HM_BOARD_MAX + 1) / 2];
} readings;

/* Finds the likeliest readings of each unfinished word, less any that is blocked or under 1%. */
void readings_find(readings *readings, const blocklist *blocklist, const hm_solver *solver,
                   const hm_position *position);
/* Lists one word's readings from `*at` on, as "CAKE 97%, CASE 2%", and moves past them. */
void readings_list(const readings *readings, size_t *at, const char *unknown, hm_buffer *list);

#endif
