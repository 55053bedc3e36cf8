/* After losing, the bot asks for the word and checks the answers against it. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/words.h"
#include "server/chat/people/room.h"
#include "server/chat/people/scores.h"

#include <string.h>

static void explain_wrong_answer(step *step, const hm_board *word, char letter) {
    shown capitals = step_word(step, word->cells);
    hm_board truth = hm_board_showing(word->cells, hm_letter(letter));
    if (!strchr(step->position.board.cells, letter))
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

static const hm_strategy *recommended(void) {
    size_t index = 0;
    while (!hm_strategy_at(index)->is_recommended)
        index++;
    return hm_strategy_at(index);
}

const hm_strategy *after_loss_rematch_strategy(const step *step) {
    const hm_strategy *offered = hm_strategy_named(step->match->rematch);
    return offered ? offered : recommended();
}

/* One loss makes one offer. */
static bool may_offer(const step *step) {
    return !step->match->rematch[0] && step->game->strategy != recommended();
}

static void note_offer(step *step) {
    hm_copy(step->match->rematch, sizeof step->match->rematch, recommended()->name);
    step->player->knows_psychic = true;
}

void after_loss_recommend(step *step) {
    if (step->player->knows_psychic || !may_offer(step))
        return;
    note_offer(step);
    step_say(step, "For a sharper guesser, send `be smarter`.");
}

static void offer_rematch(step *step, const hm_board *word) {
    hm_outcome outcome;
    if (!may_offer(step) ||
        !hm_play_within(step->world->solver, recommended(), step->game->lives, word->cells,
                        &step->work_left, &outcome) ||
        !outcome.won)
        return;
    note_offer(step);
    step_say(step, "I was playing %s; as the %s I'd have got it. Send `rematch` and I'll prove it.",
             step_strategy(step, step->game->strategy), step_strategy(step, recommended()));
}

/* A word that disagrees may be mistyped, so the bot still takes another. */
void after_loss_check_word(step *step) {
    hm_board word;
    step_enter(step, step_world_of_game(step));
    if (!words_fit(step, &word) || room_refuses_word(step, &word))
        return;
    step->has_heard_word = true;
    char wrong = hm_asking_wrong_answer(step->game, word.cells);
    hm_position solved = {.board = word, .guessed = HM_ANY_LETTER};
    if (wrong)
        explain_wrong_answer(step, &word, wrong);
    else if (!hm_dictionary_covers(hm_solver_dictionary(step->world->solver), &solved))
        step_say(step, "%s is new to me: it's not in my dictionary. All your answers were right.",
                 step_word(step, word.cells).text);
    else
        step_say(step, "%s! I know that one, and all your answers were right. Well played.",
                 step_word(step, word.cells).text);
    if (!wrong) {
        step->match->told = word;
        scores_add_word(step, 1);
        step->match->awaits_word = false;
        offer_rematch(step, &word);
    }
    step_tip(step, "Send `again` for another game.");
}
