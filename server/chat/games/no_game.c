/* Before the first game, and between games. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/modes.h"

static void ask_who_guesses(step *step) {
    step_say(step, "Let's play hangman! Who guesses, you or me? Tell me your word's length, like "
                   "`hangman 5`, or send `play` to guess mine.");
}

static void next_step(step *step) {
    if (step_prompted(step) == STORE_ASKED_LENGTH)
        step_say(step, "How many letters has your word? Just the number will do.");
    else if (step->game->mode == HM_NO_GAME)
        ask_who_guesses(step);
    else if (match_has_next(step->match))
        step_say(step, "Send `next` for the challenge's next word.");
    else if (step_situation(step) != WHEN_LOST)
        step_say(step,
                 "Send `again` for another game, or `swap sides` to play the other way round.");
}

static void say_no_game(step *step) {
    step_say(step, "There's no game on.");
    next_step(step);
}

static void undo(step *step) {
    step_say(step, "There's no answer to take back.");
}

const mode no_game_mode = {.show = say_no_game,
                           .next_step = next_step,
                           .take_yes = next_step,
                           .give_up = say_no_game,
                           .undo = undo,
                           .again = ask_who_guesses,
                           .rematch = say_no_game,
                           .swap = bot_guesses_invite};
