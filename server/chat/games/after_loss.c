/* After losing, the bot asks for the word and checks the answers against it. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/words.h"
#include "server/chat/people/room.h"
#include "server/chat/people/scores.h"

#include <string.h>

static void explain_wrong_answer(step *step, const hm_board *word, char letter) {
    hm_board board = step->position.board;
    shown capitals = step_word(step, word->cells);
    hm_board truth = hm_board_showing(word->cells, hm_letter(letter));
    if (!strchr(board.cells, letter))
        step_say(step, "Hang on: you said there was no %s, but %s has one.",
                 step_letter(step, letter).text, capitals.text);
    else if (!strchr(word->cells, letter))
        step_say(step, "Hang on: you showed me %s, but %s has none.",
                 step_letter(step, letter).text, capitals.text);
    else
        step_say(step, "Hang on: your answer for %s was wrong. For %s it should have been `%s`.",
                 step_letter(step, letter).text, capitals.text,
                 show_capitals(step->alphabet, truth.cells).text);
}

/* A rematch is with one of the stronger strategies, but none before the player's own in the table.
 */
static size_t first_for_rematch(const step *step) {
    const hm_strategy *own = world_strategy(step->world, step->player);
    size_t index = 0;
    while (own->is_for_rematch ? hm_strategy_at(index) != own
                               : !hm_strategy_at(index)->is_for_rematch)
        index++;
    return index;
}

const hm_strategy *after_loss_rematch_strategy(const step *step) {
    const hm_strategy *offered = hm_strategy_named(step->match->rematch);
    return offered ? offered : hm_strategy_at(first_for_rematch(step));
}

/* Each strategy's trial has a step's budget, since one may use all of that. */
static bool would_win(const step *step, const hm_strategy *strategy, const hm_board *word) {
    hm_outcome outcome;
    return hm_play_within(step->world->solver, strategy, step->game->lives, word->cells,
                          &(size_t){LIMIT_STEP_WORK}, &outcome) &&
           outcome.won;
}

static void offer_rematch(step *step, const hm_board *word) {
    for (size_t i = first_for_rematch(step); i < hm_strategy_count(); i++) {
        const hm_strategy *strategy = hm_strategy_at(i);
        if (!strategy->is_for_rematch || strategy == step->game->strategy ||
            !would_win(step, strategy, word))
            continue;
        hm_copy(step->match->rematch, sizeof step->match->rematch, strategy->name);
        step_say(step,
                 "I was playing %s; as the %s I'd have got it. Send `rematch` and I'll prove it.",
                 step->game->strategy->name, strategy->name);
        return;
    }
}

/* A word that disagrees may be mistyped, so the bot still takes another. */
void after_loss_check_word(step *step) {
    hm_board told;
    const hm_board *word = &told;
    step_enter(step, step_world_of_game(step));
    if (!words_fit(step, &told) || room_refuses_word(step, word))
        return;
    step->has_heard_word = true;
    char wrong = hm_asking_wrong_answer(step->game, word->cells);
    hm_position solved = {.board = *word, .guessed = HM_ANY_LETTER};
    if (wrong)
        explain_wrong_answer(step, word, wrong);
    else if (!hm_dictionary_covers(hm_solver_dictionary(step->world->solver), &solved))
        step_say(step, "%s is new to me: it's not in my dictionary. All your answers were right.",
                 step_word(step, word->cells).text);
    else
        step_say(step, "%s! I know that one, and all your answers were right. Well played.",
                 step_word(step, word->cells).text);
    if (!wrong) {
        step->match->told = *word;
        scores_add_word(step, 1);
        step->match->awaits_word = false;
        offer_rematch(step, word);
    }
    step_tip(step, "Send `again` for another game.");
}
