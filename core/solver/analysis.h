/* Questions about a position or a game, for explaining the bot's play and giving its odds. */
#ifndef CORE_SOLVER_ANALYSIS_H
#define CORE_SOLVER_ANALYSIS_H

#include "core/hangman.h"

/* Whether some dictionary word fits each word of the board. */
bool hm_dictionary_covers(const hm_dictionary *dictionary, const hm_position *position);

/*
 * If exactly one word of the board has blanks, gives its `start` and returns its length. Otherwise
 * returns 0.
 */
size_t hm_dictionary_open_word(const hm_dictionary *dictionary, const hm_board *board,
                               size_t *start);

/* The chance that each letter is behind some blank of the board; 0 for those already guessed. */
void hm_solver_chances(const hm_solver *solver, const hm_position *position,
                       double chances[HM_LETTERS_MAX]);

/* The reason that the strategy's guess would have, without the work of going by spelling. */
hm_reason hm_solver_reason(const hm_solver *solver, const hm_strategy *strategy,
                           const hm_position *position);

/* A reading: a word that one word of the board may be, such as CAKE for CA_E, and its chance. */
typedef struct {
    size_t place;  /* among the board's words, from 0 */
    size_t start;  /* its first cell */
    hm_board word; /* empty for all the words that are not known */
    double chance;
} hm_reading;

/*
 * Visits psychic's readings of each unfinished word of the board in turn, from the likeliest down.
 * `visit` returns false to go on to the next word.
 */
void hm_solver_readings(const hm_solver *solver, const hm_position *position,
                        bool (*visit)(void *context, const hm_reading *reading), void *context);

/*
 * Plays on from the open question, with each of some folded words that fit. The outcomes count only
 * the guesses from here. Returns false if memory or `work_left` runs out.
 */
bool hm_asking_play_on(const hm_game *game, const hm_solver *solver, const char *const *words,
                       size_t count, size_t *work_left, hm_outcome *outcomes);
/* Whether the board, with the word from the cell `start` on, is one of the lines of `denied`. */
bool hm_is_denied(const char *denied, const hm_board *board, size_t start, const char *word);
/* As hm_asking_name, but for the likeliest reading that is not denied, however unsure that is. */
bool hm_asking_name_next(const hm_game *game, const hm_solver *solver, const char *denied,
                         size_t *work_left, hm_board *word);
/* Whether the game's questions are those that its strategy would have asked from the start. */
bool hm_asking_follows_strategy(const hm_game *game, const hm_solver *solver);
/* How many answers a word with this outcome of hm_play takes, if a right naming ends its game. */
size_t hm_count_answers(const hm_outcome *outcome);

#endif
