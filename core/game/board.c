#include "core/game/game.h"

#include <string.h>

hm_letters hm_letters_in(const char *text) {
    hm_letters letters = 0;
    for (; *text; text++)
        letters |= hm_letter(*text);
    return letters;
}

int hm_letters_count(hm_letters letters) {
    return __builtin_popcount(letters);
}

bool hm_is_board(const char *text) {
    size_t length = 0;
    bool has_place = false;
    for (; text[length]; length++) {
        if (hm_is_place(text[length]))
            has_place = true;
        else if (text[length] < ' ' || text[length] > '~')
            return false;
    }
    return length <= HM_BOARD_MAX && has_place;
}

bool hm_is_playable(const char *text) {
    return hm_is_board(text) && !strchr(text, HM_BLANK);
}

static char cell_showing(char cell, hm_letters letters) {
    return hm_letter(cell) & ~letters ? (char)HM_BLANK : cell;
}

hm_board hm_board_showing(const char *text, hm_letters letters) {
    hm_board board = {{0}};
    for (size_t at = 0; at < HM_BOARD_MAX && text[at]; at++)
        board.cells[at] = cell_showing(text[at], letters);
    return board;
}

hm_board hm_board_folded(const char *text) {
    hm_board board = {{0}};
    hm_buffer cells = hm_buffer_over(board.cells, sizeof board.cells);
    while (*text) {
        size_t length = strcspn(text, HM_SPARE_CELLS);
        size_t spare = strspn(text + length, HM_SPARE_CELLS);
        hm_fold_in(NULL, text, length, &cells);
        hm_buffer_add_bytes(&cells, text + length, spare);
        text += length + spare;
    }
    return board;
}

bool hm_board_is_complete(const hm_board *board) {
    return !strchr(board->cells, HM_BLANK);
}

size_t hm_count_places(const char *text, size_t length) {
    size_t places = 0;
    for (size_t at = 0; at < length && text[at]; at++)
        places += hm_is_place(text[at]);
    return places;
}

int hm_compare_shapes(const char *one, const char *other) {
    /* Sorting a list spends most of its time here, on words that are letters throughout. */
    for (; hm_is_letter(*one) && hm_is_letter(*other); one++)
        other++;
    for (; *one && cell_showing(*one, 0) == cell_showing(*other, 0); one++)
        other++;
    return (unsigned char)cell_showing(*one, 0) - (unsigned char)cell_showing(*other, 0);
}

hm_letters hm_position_missed(const hm_position *position) {
    return position->guessed & ~hm_letters_in(position->board.cells);
}

bool hm_position_fits(const hm_position *position, const char *word) {
    const char *cell = position->board.cells;
    for (; *word && *word != HM_BLANK && cell_showing(*word, position->guessed) == *cell; word++)
        cell++;
    return *word == '\0' && *cell == '\0';
}
