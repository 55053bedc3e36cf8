/* The player's moves while the bot guesses: answers, corrections, and taking one back. */
#include "server/chat/boards.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/people/record.h"
#include "server/chat/people/scores.h"

#include <stdlib.h>
#include <string.h>

static void move(step *step, hm_move_kind kind, const hm_board *board, step_show shows) {
    hm_position before = step->position;
    hm_asking_move(step->game, step->world->solver, kind, board);
    step_moved(step);
    step_show_game(step, shows);
    if (!step->is_on) {
        bot_guesses_finish(step);
        return;
    }
    int lives = step->position.lives;
    if (kind == HM_ANSWER)
        step_remark(step, lives == before.lives ? REMARK_HIT
                          : lives == 1          ? REMARK_LAST_LIFE
                                                : REMARK_MISS);
    if (kind != HM_ANSWER || lives != before.lives)
        bot_guesses_say_lives(step);
    bot_guesses_say_if_unknown(step, &before);
    naming_update(step, kind == HM_ANSWER);
}

static bool accepts(step *step, hm_move_kind kind, const hm_board *board) {
    hm_fault fault = hm_asking_check(step->game, kind, board);
    if (fault.kind != HM_NO_FAULT)
        mistakes_explain_fault(step, kind, board, fault);
    return fault.kind == HM_NO_FAULT;
}

/* The player has not drawn the board, so the reply shows what was taken. */
static void answer(step *step, const hm_board *board) {
    if (!accepts(step, HM_ANSWER, board))
        return;
    bool is_hit = strchr(board->cells, step->game->question) != NULL;
    if (!is_hit)
        step_say(step, "No %s.", step_letter(step, step->game->question).text);
    move(step, HM_ANSWER, board, is_hit ? SHOW_BOARD : SHOW_IF_ROOM);
}

bool answers_reopen(step *step, char letter) {
    hm_game *game = step->game;
    const hm_move *last = game->move_count ? &game->moves[game->move_count - 1] : NULL;
    if (!last || last->kind != HM_ANSWER || last->letter != letter)
        return false;
    hm_asking_undo(game);
    step_moved(step);
    return true;
}

/* The last answer is given afresh, so that the next question is the one that it deserves. */
static void correct(step *step, char letter, const hm_board *board) {
    if (strcmp(board->cells, step->position.board.cells) == 0) {
        step_say(step, "That's how I have %s already.", step_letter(step, letter).text);
        return;
    }
    if (!accepts(step, HM_FIX, board))
        return;
    step_say(step, "I've corrected %s.", step_letter(step, letter).text);
    bool is_last_answer = answers_reopen(step, letter);
    step->match->named = (hm_board){{0}};
    move(step, is_last_answer ? HM_ANSWER : HM_FIX, board, SHOW_BOARD);
}

char answers_letter(const step *step) {
    return step->command.letters[0] ? step->command.letters[0] : step->game->question;
}

bool answers_find_board(step *step, hm_board *board) {
    char letter = answers_letter(step);
    if (mistakes_refuse_letter(step, letter))
        return false;
    *board = hm_board_showing(step->position.board.cells, ~hm_letter(letter));
    for (size_t i = 0; i < step->command.place_count; i++) {
        int place = step->command.places[i];
        int cell = board_cell_of(board->cells, place);
        if (cell >= 0 && (board->cells[cell] == HM_BLANK || board->cells[cell] == letter)) {
            board->cells[cell] = letter;
            continue;
        }
        if (cell >= 0)
            step_say(step, "Place %d already has %s.", place,
                     step_letter(step, board->cells[cell]).text);
        else
            step_say(step, "There's no place %d.", place);
        mistakes_ask_for_places(step, letter);
        return false;
    }
    return true;
}

void answers_give_places(step *step) {
    hm_board board;
    if (!answers_find_board(step, &board))
        return;
    if (answers_letter(step) == step->game->question)
        answer(step, &board);
    else
        correct(step, answers_letter(step), &board);
}

void answers_give_board(step *step) {
    if (accepts(step, HM_ANSWER, &step->command.board))
        move(step, HM_ANSWER, &step->command.board, SHOW_IF_ROOM);
}

void answers_fix(step *step) {
    const hm_board *board = &step->command.board;
    if (!board->cells[0]) {
        mistakes_ask_for_board(step);
    } else if (accepts(step, HM_FIX, board)) {
        step_say_count(step, letters_in_all(board), "Fixed: %s letter.", "Fixed: %s letters.",
                       step_lengths(step, board).text);
        move(step, HM_FIX, board, SHOW_BOARD);
    }
}

void answers_pick(step *step) {
    const hm_board *board = &step->position.board;
    hm_board picks = match_picks(step->match, board);
    for (size_t i = 0; i < step->command.place_count; i++) {
        int place = step->command.places[i];
        int cell = board_cell_of(board->cells, abs(place));
        if (cell >= 0 && board->cells[cell] == HM_BLANK)
            picks.cells[cell] = place < 0 ? HM_BLANK : MATCH_PICKED;
    }
    step->match->picks = picks;
    step_show_game(step, SHOW_PICKS);
    step_say(step, "Pick every place that it's in, and then confirm.");
}

void answers_confirm_picks(step *step) {
    hm_board board = match_picked_board(step->match, &step->position.board);
    if (strchr(board.cells, step->game->question))
        answer(step, &board);
    else
        step_say(step, "Pick its places first.");
}

void answers_undo(step *step) {
    store_match *match = step->match;
    step_enter(step, step_world_of_game(step));
    hm_game undone = *step->game;
    if (!hm_asking_undo(&undone)) {
        step_recite(step, step->is_on
                              ? N_("There's no answer to take back.")
                              : N_("Giving up can't be undone. Send `again` for another game."));
        return;
    }
    for (; match->confirmed_answers > 1; match->confirmed_answers--)
        hm_asking_undo(&undone);
    if (!step->is_on) {
        record_take_back(step);
        scores_add_word(step, -1);
    }
    *step->game = undone;
    step_moved(step);
    match->told = (hm_board){{0}};
    match->rematch[0] = '\0';
    match->confirmed_answers = 0;
    match->awaits_word = false;
    step_say(step, "Taken back.");
    step_show_game(step, SHOW_BOARD);
    bot_guesses_say_lives(step);
    naming_update(step, false);
}
