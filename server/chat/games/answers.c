/* The player's moves while the bot guesses: answers, corrections, and taking one back. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/people/record.h"
#include "server/chat/people/scores.h"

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

/* The last answer is given afresh, so that the next question is the one that it deserves. */
static void correct(step *step, char letter, const hm_board *board) {
    hm_game *game = step->game;
    if (strcmp(board->cells, step->position.board.cells) == 0) {
        step_say(step, "That's how I have %s already.", step_letter(step, letter).text);
        return;
    }
    if (!accepts(step, HM_FIX, board))
        return;
    step_say(step, "I've corrected %s.", step_letter(step, letter).text);
    const hm_move *last = &game->moves[game->move_count - 1];
    bool is_last_answer = last->kind == HM_ANSWER && last->letter == letter;
    if (is_last_answer) {
        hm_asking_undo(game);
        step_moved(step);
    }
    step->match->named = (hm_board){{0}};
    move(step, is_last_answer ? HM_ANSWER : HM_FIX, board, SHOW_BOARD);
}

/* The cell of a place, or NULL if the board has no such place. */
static char *cell_at(hm_board *board, int place) {
    for (char *cell = board->cells; *cell && place > 0; cell++)
        if (hm_is_place(*cell) && --place == 0)
            return cell;
    return NULL;
}

/* The letter that the command names, or else the one that the bot is asking for. */
static char letter_of(const step *step) {
    return step->command.letters[0] ? step->command.letters[0] : step->game->question;
}

bool answers_find_board(step *step, hm_board *board) {
    char letter = letter_of(step);
    if (mistakes_refuse_letter(step, letter))
        return false;
    *board = hm_board_showing(step->position.board.cells, ~hm_letter(letter));
    for (size_t i = 0; i < step->command.place_count; i++) {
        long place = step->command.places[i];
        char *cell = cell_at(board, (int)place);
        if (cell && (*cell == HM_BLANK || *cell == letter)) {
            *cell = letter;
            continue;
        }
        if (cell)
            step_say(step, "Place %ld already has %s.", place, step_letter(step, *cell).text);
        else
            step_say(step, "There's no place %ld.", place);
        mistakes_ask_for_places(step, letter);
        return false;
    }
    return true;
}

void answers_give_places(step *step) {
    hm_board board;
    if (!answers_find_board(step, &board))
        return;
    if (letter_of(step) == step->game->question)
        answer(step, &board);
    else
        correct(step, letter_of(step), &board);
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
        char *cell = cell_at(&picks, place < 0 ? -place : place);
        if (cell && board->cells[cell - picks.cells] == HM_BLANK)
            *cell = place < 0 ? HM_BLANK : MATCH_PICKED;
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
