#include "server/chat/games/modes.h"
#include "server/chat/people/room.h"

static const mode *const modes[] = {[HM_NO_GAME] = &no_game_mode,
                                    [HM_BOT_GUESSES] = &bot_guesses_mode,
                                    [HM_PLAYER_GUESSES] = &player_guesses_mode};

const mode *modes_current(const step *step) {
    return modes[hm_game_is_on(step->game) ? step->game->mode : HM_NO_GAME];
}

const mode *modes_last(const step *step) {
    return modes[step->game->mode];
}

void modes_clear_game(step *step) {
    const mode *mode = modes_current(step);
    step->is_refused |= room_protects_game(step);
    step->is_new_game = true;
    if (mode->leave && step_is_in_room(step))
        step_say(step, "%s started a new game.", step_sender(step).text);
    if (mode->leave)
        mode->leave(step);
    store_conversation *conversation = step->conversation;
    *conversation = (store_conversation){.turn = conversation->turn,
                                         .last_remark = conversation->last_remark,
                                         .lasting = conversation->lasting};
    hm_copy(conversation->match.language, sizeof conversation->match.language,
            step_stored_language(step));
    modes_adopt_game(step);
}

void modes_adopt_game(step *step) {
    store_conversation *conversation = step->conversation;
    if (step_is_in_room(step)) {
        hm_copy(conversation->match.starter, sizeof conversation->match.starter,
                step->message->player);
        hm_copy(conversation->match.starter_name, sizeof conversation->match.starter_name,
                step->message->name);
    }
}
