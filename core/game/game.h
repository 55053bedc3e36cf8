/* What the rules of the two games, and the solver, share inside the library. */
#ifndef CORE_GAME_GAME_H
#define CORE_GAME_GAME_H

#include "core/buffer.h"
#include "core/game/board.h"

/* A bit for each cell of a board. */
typedef struct {
    uint64_t bits[2];
} hm_cells;

/* The cells in which the word has the letter. That is how its player would answer a guess at it. */
static inline hm_cells hm_cells_holding(const char *word, char letter) {
    uint64_t low = 0;
    uint64_t high = 0;
    for (size_t cell = 0; word[cell]; cell++) {
        if (cell < 64)
            low |= (uint64_t)(word[cell] == letter) << cell;
        else
            high |= (uint64_t)(word[cell] == letter) << cell % 64;
    }
    return (hm_cells){{low, high}};
}

/* An order in which the empty set comes first. */
static inline int hm_compare_cells(const hm_cells *one, const hm_cells *other) {
    size_t half = one->bits[0] == other->bits[0];
    return (one->bits[half] > other->bits[half]) - (one->bits[half] < other->bits[half]);
}

/* A caller's word or board as the rules take it: folded, and cut to a board's length. */
hm_board hm_board_folded(const char *text);

void hm_game_add_move(hm_game *game, hm_move move);

hm_position hm_asking_position(const hm_game *game, size_t move_count);
hm_position hm_guessing_position(const hm_game *game, size_t move_count);

#endif
