/* How each strategy does on each dictionary word, found by playing on a thread of its own. */
#ifndef SERVER_CONTENT_ODDS_H
#define SERVER_CONTENT_ODDS_H

#include "core/hangman.h"

typedef struct odds odds;

typedef struct {
    size_t words, won;
    size_t misses; /* over all the words */
} odds_tally;

static inline double odds_win_percent(const odds_tally *tally) {
    return 100.0 * (double)tally->won / (double)tally->words;
}

static inline double odds_mean_misses(const odds_tally *tally) {
    return (double)tally->misses / (double)tally->words;
}

/* Adds each word's outcome to the tally for its number of letters, and to the one at 0. */
void odds_tally_by_length(const char *const *words, const hm_outcome *outcomes, size_t count,
                          odds_tally by_length[HM_BOARD_MAX + 1]);

/* Returns NULL if memory runs out. No figure is ready until odds_start has done its work. */
odds *odds_new(const hm_solver *solver);
/* Starts the thread. A slow strategy's figures, or all if it `is_lazy`, wait to be asked for. */
bool odds_start(odds *odds, bool is_lazy);
void odds_free(odds *odds);

/* Any thread may call these. */

/* The dictionary's tallies, as odds_tally_by_length gives them, or NULL if they are not ready. */
const odds_tally *odds_by_length(odds *odds, const hm_strategy *strategy);
/*
 * How the game would end from here, over the dictionary's words that fit and are not denied.
 * Returns false if there is none, if several of the board's words are unfinished, or if it would
 * take more than `work_left`.
 */
bool odds_of_game(const odds *odds, const hm_game *game, const char *denied, size_t *work_left,
                  odds_tally *tally);

#endif
