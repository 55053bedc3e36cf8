/* After losing, the bot asks for the word and checks the answers against it. */
#include "core/array.h"
#include "server/chat/play/bot_guesses.h"
#include "server/chat/read/boards.h"

#include <string.h>

static void explain_wrong_answer(turn *turn, const hm_board *word, char letter) {
    hm_board board = hm_game_position(turn->game).board;
    shown capitals = turn_word(word->cells);
    hm_board truth = hm_board_showing(word->cells, hm_letter(letter));
    if (!strchr(board.cells, letter))
        turn_say(turn, "Hang on: you said there was no %c, but %s has one.", show_letter(letter),
                 capitals.text);
    else if (!strchr(word->cells, letter))
        turn_say(turn, "Hang on: you showed me %c, but %s has none.", show_letter(letter),
                 capitals.text);
    else
        turn_say(turn, "Hang on: your answer for %c was wrong. For %s it should have been `%s`.",
                 show_letter(letter), capitals.text, show_capitals(truth.cells).text);
}

static const hm_strategy *expert(void) {
    return hm_strategy_named("expert");
}

static void offer_rematch(turn *turn, const hm_board *word) {
    if (turn->game->strategy == expert() ||
        !hm_play(turn->world->solver, expert(), HM_BOT_LIVES, word->cells).won)
        return;
    turn_say(turn,
             "I was playing %s; as the expert I'd have got it. Send `rematch` and I'll prove it.",
             turn->game->strategy->name);
    reply_add(turn->reply, REPLY_SUGGESTIONS, "rematch");
}

void asking_rematch(turn *turn) {
    if (turn->game->mode != HM_BOT_GUESSES || hm_game_is_on(turn->game)) {
        turn_say(turn, "A rematch is for when I've finished guessing a word of yours.");
        return;
    }
    hm_board shape = hm_board_showing(hm_game_position(turn->game).board.cells, 0);
    turn_say(turn, "The same word, and this time I'm the expert.");
    asking_start(turn, expert(), &shape);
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

bool asking_take_word(turn *turn, bool may_disagree) {
    hm_position position = hm_game_position(turn->game);
    hm_board word;
    if (!read_word(turn->text.whole, &position.board, &word))
        return false;
    char wrong = hm_asking_wrong_answer(turn->game, word.cells);
    if (wrong && !may_disagree)
        return false;

    hm_position solved = {.board = word, .guessed = HM_ALL_LETTERS};
    if (wrong)
        explain_wrong_answer(turn, &word, wrong);
    else if (!hm_dictionary_covers(hm_solver_dictionary(turn->world->solver), &solved))
        turn_say(turn, "%s is new to me: it's not in my dictionary. All your answers were right.",
                 turn_word(word.cells).text);
    else
        turn_say(turn, "%s! I know that one, and all your answers were right. Well played.",
                 turn_word(word.cells).text);
    if (!wrong)
        offer_rematch(turn, &word);
    turn_tip(turn, "Send `again` for another game.");
    return true;
}
