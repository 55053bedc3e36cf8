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
bool odds_start(odds *odds);
void odds_free(odds *odds);

/* These return NULL or false if the strategy's figures are not ready. Any thread may call them. */

/* The dictionary's tallies, as odds_tally_by_length gives them. */
const odds_tally *odds_by_length(const odds *odds, const hm_strategy *strategy);
/* Over the words that fit the position, each as it goes when played from the start. */
bool odds_fitting(const odds *odds, const hm_strategy *strategy, const hm_position *position,
                  odds_tally *tally);

#endif
