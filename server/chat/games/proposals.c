#include "server/chat/games/proposals.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/player_guesses.h"

#include <string.h>

/* Ends the question about a new game. */
static void propose_start(step *step, const command *start) {
    if (start->lives)
        step_say(step, "Lives: %d.", start->lives > 0 ? start->lives : 0);
    propose_command(step, start);
}

void propose_shape(step *step) {
    const hm_board *shape = &step->command.board;
    step_say_count(step, letters_in_all(shape), "A word of %s letter, then?",
                   "A word of %s letters, then?", step_lengths(step, shape).text);
    propose_start(step, &step->command);
}

void propose_play(step *step) {
    player_guesses_wish wish = player_guesses_wish_of(step, &step->command);
    command play = step->command;
    play.verb = play.verb == VERB_RACE ? VERB_RACE : VERB_PLAY;
    play.level = (command_level)(LEVEL_EASY + wish.level);
    play.is_phrase = wish.is_phrase;
    step_recite(step, step->is_on ? N_("Do you want to leave this game, and guess a new word?")
                                  : N_("Do you want to guess a word of mine?"));
    if (step->command.level)
        step_say(step, "Level: %s.", step_text(step, hm_level_of(wish.level)->name));
    if (play.topic)
        step_say(step, "Category: %s.", show_prose(play.topic->name).text);
    if (play.number)
        step_say(step, "Letters: %d.", play.number);
    propose_start(step, &play);
}

static void propose_result(step *step, shown result, const command *command) {
    step_say(step, "%s, then?", result.text);
    propose_command(step, command);
}

static void propose_board(step *step, const hm_board *board, const command *command) {
    propose_result(step, show_prose(step_board(step, *board).text), command);
}

void propose_fix(step *step) {
    if (step->command.board.cells[0])
        propose_board(step, &step->command.board, &step->command);
    else
        mistakes_ask_for_board(step);
}

/* Of a board that was loosely drawn, only the places of the bot's letter are taken. */
static command places_on(const hm_board *board, char letter) {
    command answer = {.verb = strchr(board->cells, letter) ? VERB_PLACES : VERB_MISS};
    for (const char *at = board->cells; (at = strchr(at, letter)); at++)
        answer.places[answer.place_count++] =
            (int)hm_count_places(board->cells, (size_t)(at - board->cells) + 1);
    return answer;
}

void propose_answer(step *step) {
    char letter = step->game->question;
    if (step->command.board.cells[0])
        step->command = places_on(&step->command.board, letter);
    hm_board board;
    if (!answers_find_board(step, &board))
        return;
    command answer = places_on(&board, letter);
    if (answers_letter(step) != letter) {
        propose_board(step, &board, &(command){VERB_FIX, .board = board});
    } else if (answer.verb == VERB_PLACES) {
        propose_board(step, &board, &answer);
    } else {
        step_say(step, "No %s, then?", step_letter(step, letter).text);
        propose_command(step, &answer);
    }
}

void propose_letters(step *step) {
    propose_result(step, show_letters(step->alphabet, hm_letters_in(step->command.letters)),
                   &step->command);
}

void propose_word(step *step) {
    if (step->command.board.cells[0])
        propose_result(step, step_word(step, step->command.board.cells), &step->command);
    else
        player_guesses_word(step);
}

void proposals_say_closed(step *step) {
    step->reply->is_redrawn = true;
    step_say(step, "That question is closed, or was for someone else.");
}
