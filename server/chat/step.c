#include "server/chat/step.h"
#include "core/hash.h"

#include <string.h>

void step_enter(step *step, const chat_world *world) {
    step->world = world;
    step->alphabet = world->alphabet;
}

const chat_world *step_world_of_game(const step *step) {
    return world_of_stored(step->worlds, step->match->language, step->game->alphabet);
}

const chat_world *step_world_wanted(const step *step) {
    return world_wanted(step->worlds, step->conversation, step->languages);
}

void step_moved(step *step) {
    step->position = hm_game_position(step->game);
    step->is_on = hm_game_is_on(step->game);
}

bool step_spend(step *step, size_t work) {
    if (work > step->work_left)
        return false;
    step->work_left -= work;
    return true;
}

int step_timezone(const step *step) {
    return timezone_of(&step->conversation->lasting, step->senders_offset);
}

int64_t step_today(const step *step) {
    return timezone_day(step_timezone(step), step->rows->now);
}

situation step_situation(const step *step) {
    if (step->is_on)
        return step->game->mode == HM_BOT_GUESSES ? WHEN_BOT_GUESSES : WHEN_PLAYER_GUESSES;
    if (step->game->mode == HM_NO_GAME)
        return WHEN_IDLE;
    return step->match->awaits_word && step_is_own_game(step) ? WHEN_LOST : WHEN_OVER;
}

bool step_is_own_game(const step *step) {
    return !step->is_in_room || strcmp(step->match->starter, step->rows->player_key) == 0;
}

bool step_is_in_charge(const step *step) {
    return step_is_own_game(step) || (!step->match->starter[0] && step->is_on);
}

void step_prompt(step *step, store_prompt_kind kind, const char *text) {
    store_prompt *prompt = &step->conversation->prompt;
    memset(prompt, 0, sizeof *prompt);
    prompt->kind = kind;
    prompt->player = kind == STORE_NO_PROMPT ? 0 : step->sender;
    hm_copy(prompt->text, sizeof prompt->text, text);
}

void step_propose(step *step, const command *command) {
    hm_buffer spelling = HM_BUFFER(STORE_PROMPT_SIZE);
    command_write(command, step->alphabet, &spelling);
    step_prompt(step, STORE_ASKED_CONSENT, spelling.text);
}

int step_proposal_number(const step *step) {
    enum { NUMBERS = 99999 };
    if (step_prompted(step) != STORE_ASKED_CONSENT)
        return 0;
    return 1 + (int)(hm_hash(step->conversation->prompt.text) % NUMBERS);
}

store_prompt_kind step_prompted(const step *step) {
    const store_prompt *prompt = &step->conversation->prompt;
    return prompt->player == step->sender ? prompt->kind : STORE_NO_PROMPT;
}
