/* The game in which the bot asks for letters. A function that takes only a step is a handler. */
#ifndef SERVER_CHAT_GAMES_BOT_GUESSES_H
#define SERVER_CHAT_GAMES_BOT_GUESSES_H

#include "server/chat/view/say.h"

/* bot_guesses.c: its start and its end. */
void bot_guesses_invite(step *step);
void bot_guesses_start(step *step);
/* For a player who has sent the word itself, and not its shape. */
void bot_guesses_refuse_word(step *step);
void bot_guesses_choose_strategy(step *step);
/* Says that the dictionary has run out, if it has since `before`. That is NULL at the start. */
void bot_guesses_say_if_unknown(step *step, const hm_position *before);
void bot_guesses_say_lives(step *step);
/* Records the result of the game that has just ended, and says it. */
void bot_guesses_finish(step *step);

/* answers.c: the player's moves. */
void answers_give_places(step *step);
void answers_give_board(step *step);
void answers_fix(step *step);
/* `tap 2 -3` picks the second place, and drops the third. */
void answers_pick(step *step);
void answers_confirm_picks(step *step);
void answers_undo(step *step);
/* Takes back the last move if it was the answer for this letter, and returns whether it was. */
bool answers_reopen(step *step, char letter);
/* The letter that the command names, or else the one that the bot is asking for. */
char answers_letter(const step *step);
/* The board that the command's places give. If they give none, it says why. */
bool answers_find_board(step *step, hm_board *board);

/* mistakes.c: what is wrong with an answer, and what to send. */
void mistakes_explain_fault(step *step, hm_move_kind kind, const hm_board *board, hm_fault fault);
/* Says so, and returns true, if the bot has not asked for the letter. */
bool mistakes_refuse_letter(step *step, char letter);
void mistakes_ask_for_places(step *step, char letter);
void mistakes_ask_where(step *step);
void mistakes_ask_miss_or_word(step *step);
void mistakes_ask_for_board(step *step);
void mistakes_say_next_step(step *step);

/* naming.c: the bot says what it thinks the word is. */
/* Names the word if the game has come to that, or withdraws the one that was named. */
void naming_update(step *step, bool follows_answer);
void naming_confirm(step *step);
void naming_deny(step *step);

/* after_loss.c: the bot is told the word, and offers a stronger strategy. */
void after_loss_recommend(step *step);
void after_loss_check_word(step *step);
const hm_strategy *after_loss_rematch_strategy(const step *step);

#endif
