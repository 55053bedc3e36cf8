/* The few readings of a board that are worth showing to a person. */
#ifndef SERVER_CONTENT_READINGS_H
#define SERVER_CONTENT_READINGS_H

#include "core/solver/analysis.h"
#include "server/content/blocklist.h"

enum { READINGS_EACH = 3, READINGS_LIST_SIZE = READINGS_EACH * (3 * HM_BOARD_MAX + 16) };

/* The chance that denied words had: in all, and of those that hold each letter. */
typedef struct {
    double chance, with[HM_LETTERS_MAX];
} readings_denied;

void readings_deny(readings_denied *lost, const char *word, double chance);
/* Shares that chance out among the other words. */
void readings_discount(const readings_denied *lost, double chances[HM_LETTERS_MAX]);

typedef struct {
    const blocklist *blocklist;
    const char *denied;
    const hm_board *board;
    readings_denied lost;
    size_t count;
    hm_reading all[READINGS_EACH * (HM_BOARD_MAX + 1) / 2];
} readings;

/* Finds the likeliest readings of each unfinished word, but none denied, blocked or under 1%. */
void readings_find(readings *readings, const blocklist *blocklist, const hm_solver *solver,
                   const hm_position *position, const char *denied);
/* Lists one word's readings from `*at` on, as "CAKE 97%, CASE 2%", and moves past them. */
void readings_list(const readings *readings, size_t *at, const char *unknown, hm_buffer *list);

#endif
