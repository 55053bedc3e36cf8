#ifndef SERVER_SITE_FIGURES_H
#define SERVER_SITE_FIGURES_H

#include "server/content/odds.h"

#include <cJSON.h>

/* A strategy's results, as both the page and `hangbot winrate` give them. The caller deletes it. */
cJSON *figures_json(const hm_strategy *strategy, const odds_tally by_length[HM_BOARD_MAX + 1]);

#endif
