/* Before the first game, and between games. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/talk.h"

static bool awaits_word(const step *step) {
    return step->conversation->match.awaits_word && step_is_starters(step);
}

static void next_step(step *step) {
    if (step_prompted(step) == STORE_ASKED_LENGTH)
        step_say(step, "How many letters has your word? Just the number will do.");
    else if (step->game->mode == HM_NO_GAME)
        talk_ask_who_guesses(step);
    else if (step->conversation->match.challenge_place < step->conversation->match.challenge_size)
        step_say(step, "Send `next` for the challenge's next word.");
    else if (!awaits_word(step))
        step_say(step,
                 "Send `again` for another game, or `swap sides` to play the other way round.");
}

static void say_no_game(step *step) {
    step_say(step, "There's no game on.");
    next_step(step);
}

static void again(step *step) {
    modes_last(step)->again(step);
}

/* Straight after beating the bot, "yes!" is a cheer. */
static void take_yes(step *step) {
    if (!awaits_word(step))
        again(step);
}

static void undo(step *step) {
    step_say(step, "There's no answer to take back.");
}

static void close_reply(step *step) {
    bool is_answered = step->intent.kind == INTENT_TELL || step_prompted(step) != STORE_NO_PROMPT;
    if (awaits_word(step) && !is_answered)
        step_say(step, "What was your word?");
}

static void offer_buttons(step *step) {
    step_offer_buttons(step, BUTTONS(N_("play easy"), N_("play moderate"), N_("play hard")));
    step_offer_buttons(step, step->game->mode == HM_NO_GAME
                                 ? BUTTONS(N_("hangman"), N_("rules"))
                                 : BUTTONS(N_("again"), N_("hangman"), N_("stats")));
}

const mode no_game_mode = {.situation = WHEN_IDLE,
                           .show = say_no_game,
                           .next_step = next_step,
                           .take_yes = take_yes,
                           .give_up = say_no_game,
                           .start_over = again,
                           .close_reply = close_reply,
                           .offer_buttons = offer_buttons,
                           .undo = undo,
                           .again = talk_ask_who_guesses,
                           .rematch = say_no_game,
                           .swap = bot_guesses_invite};
