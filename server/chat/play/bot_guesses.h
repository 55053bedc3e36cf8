/* The conversation of the game in which the bot asks for letters. */
#ifndef SERVER_CHAT_PLAY_BOT_GUESSES_H
#define SERVER_CHAT_PLAY_BOT_GUESSES_H

#include "server/chat/play/turn.h"

/* Each of these returns false, having done nothing, if the message is not its kind. */

/* A valid answer to the open question. */
bool asking_take_answer(turn *turn);
/* The word, after the bot has lost. Unless `may_disagree`, only one that agrees with the answers.
 */
bool asking_take_word(turn *turn, bool may_disagree);
/* A start with "new", which the command of that name would take for punctuation. */
bool asking_take_new(turn *turn);
/* A start, or an attempt at one that needs explaining. */
bool asking_take_start(turn *turn);

void asking_invite(turn *turn);
void asking_start(turn *turn, const hm_strategy *strategy, const hm_board *shape);
/* The last word again, against the expert. */
void asking_rematch(turn *turn);
void asking_fix(turn *turn);
void asking_undo(turn *turn);
/* Says what is wrong with a message that is none of these, while a question is open. */
void asking_explain_mistake(turn *turn);
/* Says why a board is refused as an HM_ANSWER or an HM_FIX. */
void asking_explain_fault(turn *turn, hm_move_kind kind, const hm_board *board, hm_fault fault);
/* Says so, and returns true, if the game is another player's. */
bool asking_refuses_bystander(turn *turn);
/* Ends a reply with the open question. */
void asking_close_reply(turn *turn);

#endif
