/* The game in which the bot asks for letters. Each function plays the step's intent. */
#ifndef SERVER_CHAT_GAMES_BOT_GUESSES_H
#define SERVER_CHAT_GAMES_BOT_GUESSES_H

#include "server/chat/step.h"

/* bot_guesses_start.c */
void bot_guesses_invite(step *step);
void bot_guesses_start(step *step);
void bot_guesses_rematch(step *step);
/* The strategy whose name the text is, or NULL. */
const hm_strategy *bot_guesses_strategy_in(const char *text);
void bot_guesses_choose_strategy(step *step);
void bot_guesses_refuse_word(step *step);

/* bot_guesses.c */
void bot_guesses_answer(step *step);
void bot_guesses_correct(step *step);
void bot_guesses_fix(step *step);
/* Says that the dictionary has run out, if it has since `before`. That is NULL at the start. */
void bot_guesses_say_if_unknown(step *step, const hm_position *before);
/* Records the result of the game that has just ended, and says it. */
void bot_guesses_finish(step *step);
/* Says so, and returns true, if the game is another player's. */
bool bot_guesses_refuses_bystander(step *step);

/* bot_guesses_naming.c */
/* Names the word if the game has come to that, or withdraws the one that was named. */
void bot_guesses_update_named(step *step, bool is_played_on);
void bot_guesses_confirm(step *step);
void bot_guesses_deny(step *step);

/* bot_guesses_mistakes.c */
void bot_guesses_explain_fault(step *step, hm_move_kind kind, const hm_board *board,
                               hm_fault fault);
void bot_guesses_ask_where(step *step);
void bot_guesses_explain_place(step *step);
void bot_guesses_explain_letter(step *step);
void bot_guesses_ask_miss_or_word(step *step);
void bot_guesses_ask_for_board(step *step);
void bot_guesses_next_step(step *step);

/* bot_guesses_word.c */
void bot_guesses_check_word(step *step);

/* In rematch.c */
const hm_strategy *rematch_strategy(const step *step);
/* After a loss, if another strategy would have won the word. */
void rematch_offer(step *step, const hm_board *word);
/* After a game, once for each player. */
void rematch_mention_psychic(step *step);

#endif
