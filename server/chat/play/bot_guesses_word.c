/* After losing, the bot asks for the word and checks the answers against it. */
#include "core/array.h"
#include "server/chat/play/bot_guesses.h"
#include "server/chat/read/boards.h"

#include <string.h>

static void explain_wrong_answer(step *step, const hm_board *word, char letter) {
    hm_board board = hm_game_position(step->game).board;
    shown capitals = step_word(word->cells);
    hm_board truth = hm_board_showing(word->cells, hm_letter(letter));
    if (!strchr(board.cells, letter))
        step_say(step, "Hang on: you said there was no %c, but %s has one.", show_letter(letter),
                 capitals.text);
    else if (!strchr(word->cells, letter))
        step_say(step, "Hang on: you showed me %c, but %s has none.", show_letter(letter),
                 capitals.text);
    else
        step_say(step, "Hang on: your answer for %c was wrong. For %s it should have been `%s`.",
                 show_letter(letter), capitals.text, show_capitals(truth.cells).text);
}

static const hm_strategy *expert(void) {
    return hm_strategy_named("expert");
}

static void offer_rematch(step *step, const hm_board *word) {
    if (step->game->strategy == expert() ||
        !hm_play(step->world->solver, expert(), HM_BOT_LIVES, word->cells).won)
        return;
    step_say(step,
             "I was playing %s; as the expert I'd have got it. Send `rematch` and I'll prove it.",
             step->game->strategy->name);
    reply_add(step->reply, REPLY_SUGGESTIONS, "rematch");
}

void bot_guesses_rematch(step *step) {
    if (step->game->mode != HM_BOT_GUESSES || hm_game_is_on(step->game)) {
        step_say(step, "A rematch is for when I've finished guessing a word of yours.");
        return;
    }
    hm_board shape = hm_board_showing(hm_game_position(step->game).board.cells, 0);
    step_say(step, "The same word, and this time I'm the expert.");
    bot_guesses_start(step, expert(), &shape);
}

static bool read_word(const char *text, const hm_board *shape, hm_board *word) {
    static const char *const preambles[] = {
        "",           "hangman",    "it was", "it is", "it s", "my word was", "the word was",
        "my word is", "the word is"};
    for (size_t i = 0; i < COUNT_OF(preambles); i++) {
        const char *rest = i == 0 ? text : text_after(text, preambles[i]);
        if (rest && board_read_as(rest + strspn(rest, ": "), shape, word) &&
            hm_board_is_complete(word))
            return true;
    }
    return false;
}

bool bot_guesses_take_word(step *step, bool may_disagree) {
    hm_position position = hm_game_position(step->game);
    hm_board word;
    if (!read_word(step->text.whole, &position.board, &word))
        return false;
    char wrong = hm_asking_wrong_answer(step->game, word.cells);
    if (wrong && !may_disagree)
        return false;

    hm_position solved = {.board = word, .guessed = HM_ALL_LETTERS};
    if (wrong)
        explain_wrong_answer(step, &word, wrong);
    else if (!hm_dictionary_covers(hm_solver_dictionary(step->world->solver), &solved))
        step_say(step, "%s is new to me: it's not in my dictionary. All your answers were right.",
                 step_word(word.cells).text);
    else
        step_say(step, "%s! I know that one, and all your answers were right. Well played.",
                 step_word(word.cells).text);
    if (!wrong)
        offer_rematch(step, &word);
    step_tip(step, "Send `again` for another game.");
    return true;
}
