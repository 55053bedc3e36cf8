/* What came of a message, as the chat tells it and /metrics counts it. */
#ifndef SERVER_OUTCOME_H
#define SERVER_OUTCOME_H

#include "core/hangman.h"

typedef enum {
    OUTCOME_OTHER,
    OUTCOME_MOVED,
    OUTCOME_ASKED_BACK,
    OUTCOME_NOT_UNDERSTOOD,
    OUTCOME_KINDS
} outcome_kind;

typedef struct {
    outcome_kind kind;
    hm_mode finished; /* the mode of the game that it ended, or HM_NO_GAME */
    bool has_player_won;
} message_outcome;

#endif
