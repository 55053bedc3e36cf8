/* What `hangbot winrate` found, and the three ways to print it. */
#ifndef SERVER_CLI_SCORES_H
#define SERVER_CLI_SCORES_H

#include "server/content/odds.h"

#include <stdio.h>

typedef struct {
    const hm_strategy *strategy;
    hm_outcome *outcomes;                   /* for each word */
    odds_tally by_length[HM_BOARD_MAX + 1]; /* with the whole list at 0 */
    size_t answers;                         /* over all the words, if a right naming ends a game */
    double seconds;
} score;

typedef struct {
    const hm_list *list;
    int lives;
    score *scores;
    size_t count;
} scores;

void scores_print(const scores *scores);
/* Returns false if memory runs out. */
bool scores_print_json(const scores *scores);
void scores_write_csv(const scores *scores, FILE *file);

#endif
