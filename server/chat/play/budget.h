/*
 * A step's budget of work. The one guess that a move needs is always made. All else that can be
 * dear is paid for here, and is left out once LIMIT_STEP_WORK is spent, so that no message holds
 * up the others. Work is counted and not timed, so a reply is the same on every machine.
 */
#ifndef SERVER_CHAT_PLAY_BUDGET_H
#define SERVER_CHAT_PLAY_BUDGET_H

#include "server/chat/play/step.h"

/* Pays for the work, or returns false if too little is left. */
bool budget_spend(step *step, size_t work);

/* How the strategy does on the word, with the bot's lives. Returns false if that is too dear. */
bool budget_play(step *step, const hm_strategy *strategy, const char *word, hm_outcome *outcome);

#endif
