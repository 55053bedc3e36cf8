#include "server/chat/games/proposals.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/player_guesses.h"

#include <string.h>

void propose_shape(step *step) {
    const hm_board *shape = &step->command.board;
    step_say_count(step, letters_in_all(shape), "Shall I start guessing a word of %s letter?",
                   "Shall I start guessing a word of %s letters?", step_lengths(step, shape).text);
    hm_buffer typed = HM_BUFFER(STORE_PROMPT_SIZE);
    hm_buffer_printf(&typed, "hangman: %s", show_to_type(step->alphabet, shape).text);
    if (step->command.lives > 0)
        hm_buffer_printf(&typed, " with %d lives", step->command.lives);
    propose_as_typed(step, &step->command, typed.text);
}

void propose_play(step *step) {
    player_guesses_wish wish = player_guesses_wish_of(step, &step->command);
    command play = step->command;
    play.level = (command_level)(LEVEL_EASY + wish.level);
    play.is_phrase = wish.is_phrase;
    step_recite(step, step->is_on ? N_("Do you want to leave this game, and guess a new word?")
                                  : N_("Do you want to guess a word of mine?"));
    propose_command(step, &play);
}

static void propose_board(step *step, const hm_board *board) {
    step_say(step, "Should the whole board be this?");
    reply_add(step->reply, REPLY_QUOTE, "%s", show_spaced(step->alphabet, board, "").text);
    step_say(step, "If so, say `sure`.");
    step_propose(step, &(command){VERB_FIX, .board = *board});
}

void propose_fix(step *step) {
    propose_board(step, &step->command.board);
}

void propose_answer(step *step) {
    char letter = step->game->question;
    hm_board board = step->command.board;
    if (!board.cells[0] && !answers_find_board(step, &board))
        return;
    if (step->command.letters[0] && step->command.letters[0] != letter) {
        propose_board(step, &board);
        return;
    }
    command answer = {.verb = VERB_PLACES};
    for (const char *at = board.cells; (at = strchr(at, letter)); at++)
        answer.places[answer.place_count++] =
            (int)hm_count_places(board.cells, (size_t)(at - board.cells) + 1);
    if (answer.place_count == 0) {
        step_say(step, "Do you mean that there's no %s?", step_letter(step, letter).text);
        propose_as_typed(step, &(command){.verb = VERB_MISS}, "0");
        return;
    }
    hm_buffer places = HM_BUFFER(STORE_PROMPT_SIZE);
    command_write(&answer, step->alphabet, &places);
    step_say_count(step, answer.place_count, "Do you mean that %s is in place %s?",
                   "Do you mean that %s is in places %s?", step_letter(step, letter).text,
                   places.text);
    propose_command(step, &answer);
}

void propose_letters(step *step) {
    const char *letters = step->command.letters;
    step_say(step, "Are you guessing %s?",
             show_letters(step->alphabet, hm_letters_in(letters)).text);
    hm_buffer typed = HM_BUFFER(STORE_PROMPT_SIZE);
    for (; *letters; letters++)
        hm_buffer_printf(&typed, "%s%s", typed.length ? ", " : "",
                         step_letter(step, *letters).text);
    propose_as_typed(step, &step->command, typed.text);
}

void propose_word(step *step) {
    step_say(step, "Is %s your guess?", step_word(step, step->command.board.cells).text);
    propose_command(step, &step->command);
}
