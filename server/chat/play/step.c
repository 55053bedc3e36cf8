#include "server/chat/play/step.h"
#include "core/hash.h"
#include "server/chat/say/buttons.h"
#include "server/chat/say/gallows.h"

#include <string.h>

void step_add(step *step, reply_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reply_vadd(step->reply, kind, step_text(step, format), arguments);
    va_end(arguments);
}

void step_add_count(step *step, reply_kind kind, size_t count, const char *singular,
                    const char *plural, ...) {
    va_list arguments;
    va_start(arguments, plural);
    /* The compiler checks the arguments against the plural, and the singular takes the same. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    reply_vadd(step->reply, kind, catalogue_plural(step->world->catalogue, count, singular, plural),
               arguments);
#pragma GCC diagnostic pop
    va_end(arguments);
}

void step_recite(step *step, const char *english) {
    reply_add(step->reply, REPLY_SENTENCE, "%s", step_text(step, english));
}

void step_remark(step *step, remark_kind kind) {
    const char *remark =
        remarks_draw(step->world->remarks, kind, step->random, &step->conversation->last_remark);
    if (remark)
        reply_add(step->reply, REPLY_REMARK, "%s", remark);
}

void step_show_board(step *step) {
    hm_position position = hm_game_position(step->game);
    reply_add(step->reply, REPLY_BLOCK, "%s", show_spaced(&position.board).text);
}

void step_show_gallows(step *step) {
    gallows_draw(step->reply, hm_game_position(step->game).lives, step->game->lives);
}

void step_offer_buttons(step *step, const char *const *commands) {
    hm_buffer group = HM_BUFFER(8 * BUTTON_TEXT_SIZE);
    for (; *commands; commands++)
        buttons_add(&group, step_text(step, *commands), *commands);
    reply_add(step->reply, REPLY_BUTTONS, "%s", group.text);
}

shown step_lengths(const step *step, const hm_board *board) {
    return show_lengths(step->world->catalogue, board);
}

shown step_sender(const step *step) {
    return show_name(step->world->catalogue, step->message->name);
}

bool step_spend(step *step, size_t work) {
    if (work > step->work_left)
        return false;
    step->work_left -= work;
    return true;
}

bool step_is_playing(const step *step, hm_mode mode) {
    return step->game->mode == mode && hm_game_is_on(step->game);
}

bool step_is_starters(const step *step) {
    return !step_is_in_room(step) ||
           strcmp(step->conversation->starter, step->message->player) == 0;
}

const hm_strategy *step_strategy(const step *step) {
    return chat_strategy(step->world, step->player);
}

static int64_t sender_hash(const step *step) {
    return (int64_t)(hm_hash(step->message->player) >> 1);
}

void step_prompt(step *step, store_prompt_kind kind, const char *text) {
    store_prompt *prompt = &step->conversation->prompt;
    memset(prompt, 0, sizeof *prompt);
    prompt->kind = kind;
    prompt->player = kind == STORE_NO_PROMPT ? 0 : sender_hash(step);
    hm_copy(prompt->text, sizeof prompt->text, text);
}

store_prompt_kind step_prompted(const step *step) {
    const store_prompt *prompt = &step->conversation->prompt;
    return prompt->kind != STORE_NO_PROMPT && prompt->player == sender_hash(step) ? prompt->kind
                                                                                  : STORE_NO_PROMPT;
}
