/* The rules of the game in which the bot asks for letters and the player answers. */
#include "core/game/game.h"
#include "core/solver/solver.h"

#include <string.h>

hm_position hm_asking_position(const hm_game *game, size_t move_count) {
    hm_position position = {0};
    const hm_board *board = &game->start;
    for (const hm_move *move = game->moves; move < game->moves + move_count; move++) {
        if (move->kind == HM_GIVE_UP)
            break;
        board = &move->text;
        /* A fix answers the open question only by showing its letter. */
        position.guessed |=
            move->kind == HM_ANSWER ? hm_letter(move->letter) : hm_letters_in(move->text.cells);
    }
    position.board = *board;
    position.lives = game->lives - hm_letters_count(hm_position_missed(&position));
    return position;
}

static void ask_next(hm_game *game, const hm_solver *solver) {
    hm_position position = hm_game_position(game);
    game->question = 0;
    if (hm_game_is_on(game))
        game->question = hm_solver_letter(solver, game->strategy, &position);
}

void hm_asking_start(hm_game *game, const hm_solver *solver, const hm_strategy *strategy,
                     const hm_board *shape) {
    *game = (hm_game){.mode = HM_BOT_GUESSES,
                      .lives = HM_BOT_LIVES,
                      .strategy = strategy,
                      .start = hm_board_folded(shape->cells),
                      .alphabet = solver->dictionary->alphabet};
    ask_next(game, solver);
}

static hm_fault fault_at(hm_fault_kind kind, const hm_board *board, size_t cell) {
    return (hm_fault){kind, board->cells[cell], hm_count_places(board->cells, cell + 1)};
}

/* An answer may differ from the board only by the asked letter in some blanks. */
static hm_fault check_answer(const hm_position *before, char question, const hm_board *board) {
    const char *was = before->board.cells;
    if (hm_compare_shapes(was, board->cells) != 0)
        return (hm_fault){.kind = HM_OTHER_SHAPE};
    for (size_t cell = 0; was[cell]; cell++)
        if (was[cell] != HM_BLANK && was[cell] != board->cells[cell])
            return fault_at(HM_SHOWN_LETTER_CHANGED, &before->board, cell);
    for (size_t cell = 0; was[cell]; cell++) {
        char letter = board->cells[cell];
        if (letter != was[cell] && letter != question && (hm_letter(letter) & before->guessed))
            return fault_at(strchr(was, letter) ? HM_LETTER_IN_NEW_PLACE : HM_DENIED_LETTER, board,
                            cell);
    }
    return (hm_fault){.kind = HM_NO_FAULT};
}

static bool answers_question(const hm_move *move) {
    return move->kind == HM_ANSWER || strchr(move->text.cells, move->letter);
}

hm_fault hm_asking_check(const hm_game *game, hm_move_kind kind, const hm_board *board) {
    hm_board folded = hm_board_folded(board->cells);
    board = &folded;
    hm_position before = hm_game_position(game);
    if (kind == HM_ANSWER) {
        hm_fault fault = check_answer(&before, game->question, board);
        if (fault.kind != HM_NO_FAULT)
            return fault;
    }
    hm_letters asked = before.guessed | hm_letter(game->question);
    for (size_t cell = 0; board->cells[cell]; cell++)
        if (hm_letter(board->cells[cell]) & ~asked)
            return fault_at(HM_UNASKED_LETTER, board, cell);

    hm_move move = {kind, game->question, *board};
    hm_letters all = hm_alphabet_letters(game->alphabet);
    bool has_lives = hm_letters_count(all & ~hm_letters_in(board->cells)) < game->lives;
    if (asked == all && answers_question(&move) && has_lives && !hm_board_is_complete(board))
        return (hm_fault){.kind = HM_NO_LETTER_LEFT};
    return (hm_fault){.kind = HM_NO_FAULT};
}

/*
 * Only fixes can fill the list, since at most 32 moves answer a question. A later move replaces
 * the whole board, so the oldest fix that answered nothing can go without changing the position.
 */
static void drop_oldest_fix(hm_game *game) {
    hm_move *move = game->moves;
    while (answers_question(move))
        move++;
    game->move_count--;
    memmove(move, move + 1, (size_t)(game->moves + game->move_count - move) * sizeof *move);
}

void hm_asking_move(hm_game *game, const hm_solver *solver, hm_move_kind kind,
                    const hm_board *board) {
    /* The last slot is kept for giving up. */
    if (game->move_count == HM_MOVES_MAX - 1)
        drop_oldest_fix(game);
    hm_move move = {kind, game->question, hm_board_folded(board->cells)};
    hm_game_add_move(game, move);
    if (answers_question(&move) || !hm_game_is_on(game))
        ask_next(game, solver);
}

bool hm_asking_undo(hm_game *game) {
    if (game->move_count == 0 || game->moves[game->move_count - 1].kind == HM_GIVE_UP)
        return false;
    game->question = game->moves[--game->move_count].letter;
    return true;
}

char hm_asking_wrong_answer(const hm_game *game, const char *word) {
    hm_board folded = hm_board_folded(word);
    hm_position position = hm_game_position(game);
    for (size_t i = 0; i < game->move_count; i++) {
        hm_letters letter = hm_letter(game->moves[i].letter) & position.guessed;
        if (strcmp(hm_board_showing(folded.cells, letter).cells,
                   hm_board_showing(position.board.cells, letter).cells) != 0)
            return game->moves[i].letter;
    }
    return 0;
}

bool hm_asking_follows_strategy(const hm_game *game, const hm_solver *solver) {
    for (size_t i = 0; i <= game->move_count; i++) {
        bool is_made = i < game->move_count;
        hm_position position = hm_game_position_after(game, i);
        char asked = is_made ? game->moves[i].letter : game->question;
        if ((is_made && game->moves[i].kind != HM_ANSWER) ||
            asked != hm_solver_letter(solver, game->strategy, &position))
            return false;
    }
    return true;
}
