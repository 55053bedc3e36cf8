#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/games/proposals.h"

static const mode *last(const step *step) {
    static const mode *const modes[] = {[HM_NO_GAME] = &no_game_mode,
                                        [HM_BOT_GUESSES] = &bot_guesses_mode,
                                        [HM_PLAYER_GUESSES] = &player_guesses_mode};
    return modes[step->game->mode];
}

static const mode *current(const step *step) {
    return step->is_on ? last(step) : &no_game_mode;
}

/* On a tapped message, this also brings the usual buttons back. */
void modes_show(step *step) {
    step->reply->is_redrawn = true;
    current(step)->show(step);
}

void modes_next_step(step *step) {
    current(step)->next_step(step);
}

void modes_take_yes(step *step) {
    current(step)->take_yes(step);
}

void modes_take_no(step *step) {
    if (step->game->mode == HM_NO_GAME)
        modes_next_step(step);
    else
        step_recite(step, step->is_on ? N_("All right, let's carry on.")
                                      : N_("All right. Send `again` whenever you like."));
}

void modes_give_up(step *step) {
    current(step)->give_up(step);
}

void modes_ask_to_give_up(step *step) {
    step_recite(step,
                step->is_on ? N_("Do you really want to give up?") : N_("There's no game on."));
    if (step->is_on)
        step_propose(step, &(command){.verb = VERB_GIVE_UP});
}

void modes_undo(step *step) {
    last(step)->undo(step);
}

/* Starts a game that follows on from the last, unless that is still on. */
static void follow_on(step *step, step_function *start) {
    if (!step->is_on) {
        start(step);
        return;
    }
    step_say(step, "This game is still on. Do you want to leave it, and begin another?");
    propose_command(step, &(command){.verb = VERB_BEGIN_AGAIN});
}

void modes_again(step *step) {
    follow_on(step, last(step)->again);
}

void modes_rematch(step *step) {
    follow_on(step, last(step)->rematch);
}

/* The bot's game is cleared at once, or the length that it asks for would be taken for a place. */
void modes_start_over(step *step) {
    step_function *again = last(step)->again;
    if (step_is_playing(step, HM_BOT_GUESSES))
        modes_clear_game(step);
    again(step);
}

void modes_swap(step *step) {
    /* An invitation leaves the game as it is, but a word of the bot's would replace it. */
    (step_is_playing(step, HM_BOT_GUESSES) ? propose_play : last(step)->swap)(step);
}

/* Before any game, it is the guesser's turn. */
void modes_my_turn(step *step) {
    (step->game->mode == HM_NO_GAME ? player_guesses_play : modes_swap)(step);
}

void modes_clear_game(step *step) {
    step_function *leave = current(step)->leave;
    if (leave && step->is_in_room)
        step_say(step, "%s started a new game.", step_own_name(step, step->name).text);
    if (leave)
        leave(step);
    *step->match = (store_match){0};
    step->conversation->remarks_used = 0;
    hm_copy(step->match->language, sizeof step->match->language, step->world->language->code);
    step_prompt(step, STORE_NO_PROMPT, "");
    modes_adopt_game(step);
    step->is_new_game = true;
    step_moved(step);
}

void modes_adopt_game(step *step) {
    store_match *match = step->match;
    if (!step->is_in_room)
        return;
    hm_copy(match->starter, sizeof match->starter, step->rows->player_key);
    hm_copy(match->starter_name, sizeof match->starter_name, step->name);
}
