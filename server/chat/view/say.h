/* A handler says what happened in whole English sentences, which these translate. */
#ifndef SERVER_CHAT_VIEW_SAY_H
#define SERVER_CHAT_VIEW_SAY_H

#include "server/chat/step.h"
#include "server/chat/view/reply.h"
#include "server/chat/view/show.h"

void step_add(step *step, reply_kind kind, const char *format, ...) HM_PRINTF(3, 4);
void step_add_count(step *step, reply_kind kind, size_t count, const char *singular,
                    const char *plural, ...) HM_PRINTF(5, 6);
#define step_say(step, ...) step_add(step, REPLY_SENTENCE, __VA_ARGS__)
#define step_say_line(step, ...) step_add(step, REPLY_LINE, __VA_ARGS__)
#define step_tip(step, ...) step_add(step, REPLY_TIP, __VA_ARGS__)
#define step_say_count(step, ...) step_add_count(step, REPLY_SENTENCE, __VA_ARGS__)
#define step_text(step, english) catalogue_text((step)->world->language, english)

/* Says a sentence from a table, which is marked with N_ and has no arguments. */
void step_recite(step *step, const char *english);
void step_remark(step *step, remark_kind kind);
/* Follows a question: says how to agree, and stores the command that a yes will run. */
void propose_command(step *step, const command *command);
/* Has the view draw the game, as the step leaves it, at this point of the reply. */
void step_show_game(step *step, step_show shows);

/* Each of these gives something as a sentence shows it. */
shown step_letter(const step *step, char letter);
shown step_word(const step *step, const char *word);
/* A board of the game's. In a room, a player's blocked word is shown as blanks. */
shown step_board(const step *step, hm_board board);
const char *step_strategy(const step *step, const hm_strategy *strategy);
/* The lengths of a board's words. The sentence agrees with letters_in_all. */
shown step_lengths(const step *step, const hm_board *board);
shown step_count(const step *step, size_t count);
shown step_own_name(const step *step, const char *name);
shown step_others_name(step *step, const char *name);

#endif
