/* The conversation of the game in which the bot asks for letters. */
#ifndef SERVER_CHAT_PLAY_BOT_GUESSES_H
#define SERVER_CHAT_PLAY_BOT_GUESSES_H

#include "server/chat/play/step.h"

/* Each of these returns false, having done nothing, if the message is not its kind. */

/* A valid answer to the open question. */
bool bot_guesses_take_answer(step *step);
/* The word, after the bot has lost. Unless `may_disagree`, only one that agrees with the answers.
 */
bool bot_guesses_take_word(step *step, bool may_disagree);
/* A start with "new", which the command of that name would take for punctuation. */
bool bot_guesses_take_new(step *step);
/* A start, or an attempt at one that needs explaining. */
bool bot_guesses_take_start(step *step);

void bot_guesses_invite(step *step);
void bot_guesses_start(step *step, const hm_strategy *strategy, const hm_board *shape);
/* The last word again, against the expert. */
void bot_guesses_rematch(step *step);
void bot_guesses_fix(step *step);
void bot_guesses_undo(step *step);
/* Says what is wrong with a message that is none of these, while a question is open. */
void bot_guesses_explain_mistake(step *step);
/* Says why a board is refused as an HM_ANSWER or an HM_FIX. */
void bot_guesses_explain_fault(step *step, hm_move_kind kind, const hm_board *board,
                               hm_fault fault);
/* Says so, and returns true, if the game is another player's. */
bool bot_guesses_refuses_bystander(step *step);
/* Ends a reply with the open question. */
void bot_guesses_close_reply(step *step);

#endif
