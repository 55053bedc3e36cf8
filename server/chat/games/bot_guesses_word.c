/* After losing, the bot asks for the word and checks the answers against it. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/people/scores.h"

#include <string.h>

static void explain_wrong_answer(step *step, const hm_board *word, char letter) {
    hm_board board = hm_game_position(step->game).board;
    shown capitals = show_word(step->alphabet, word->cells);
    hm_board truth = hm_board_showing(word->cells, hm_letter(letter));
    if (!strchr(board.cells, letter))
        step_say(step, "Hang on: you said there was no %s, but %s has one.",
                 show_letter(step->alphabet, letter).text, capitals.text);
    else if (!strchr(word->cells, letter))
        step_say(step, "Hang on: you showed me %s, but %s has none.",
                 show_letter(step->alphabet, letter).text, capitals.text);
    else
        step_say(step, "Hang on: your answer for %s was wrong. For %s it should have been `%s`.",
                 show_letter(step->alphabet, letter).text, capitals.text,
                 show_capitals(step->alphabet, truth.cells).text);
}

/* A word that disagrees may be mistyped, so the bot still takes another. */
void bot_guesses_check_word(step *step) {
    const hm_board *word = &step->intent.board;
    char wrong = hm_asking_wrong_answer(step->game, word->cells);
    hm_position solved = {.board = *word, .guessed = HM_ANY_LETTER};
    if (wrong)
        explain_wrong_answer(step, word, wrong);
    else if (!hm_dictionary_covers(hm_solver_dictionary(step->world->solver), &solved))
        step_say(step, "%s is new to me: it's not in my dictionary. All your answers were right.",
                 show_word(step->alphabet, word->cells).text);
    else
        step_say(step, "%s! I know that one, and all your answers were right. Well played.",
                 show_word(step->alphabet, word->cells).text);
    if (!wrong) {
        step->conversation->match.told = *word;
        scores_add_word(step, 1);
        step->conversation->match.awaits_word = false;
        rematch_offer(step, word);
    }
    step_tip(step, "Send `again` for another game.");
}
