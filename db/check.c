#include "db/check.h"
#include "core/game/board.h"

#include <string.h>

static bool is_new_letter(char letter, hm_letters guessed) {
    return (hm_letter(letter) & ~guessed) != 0;
}

static const char *check_bot_guesses(const hm_game *game, size_t moves) {
    if (!game->strategy)
        return "this version does not have its strategy";
    if (!hm_is_board(game->start.cells) || hm_letters_in(game->start.cells))
        return "its board is no board";
    hm_letters guessed = 0;
    for (const hm_move *move = game->moves; move < game->moves + moves; move++) {
        hm_letters shown = hm_letters_in(move->text.cells);
        /* A word that the player confirms ends the game, with letters that were never asked. */
        bool is_confirmed = move->kind == HM_WORD && move + 1 == game->moves + game->move_count &&
                            hm_is_playable(move->text.cells);
        if ((move->kind != HM_ANSWER && move->kind != HM_FIX && !is_confirmed) ||
            !is_new_letter(move->letter, guessed) || !hm_is_board(move->text.cells) ||
            (!is_confirmed && (shown & ~guessed & ~hm_letter(move->letter))))
            return "one of its answers is impossible";
        guessed |= move->kind == HM_ANSWER ? hm_letter(move->letter) : shown;
    }
    bool is_question_right =
        hm_game_is_on(game) ? is_new_letter(game->question, guessed) : !game->question;
    return is_question_right ? NULL : "its question is impossible";
}

static const char *check_player_guesses(const hm_game *game, size_t moves) {
    if (!hm_is_playable(game->start.cells))
        return "its secret cannot be played";
    hm_letters guessed = 0;
    int free_hints = 0;
    for (const hm_move *move = game->moves; move < game->moves + moves; move++) {
        bool is_free_hint = move->kind == HM_HINT && !move->letter;
        bool is_possible = move->kind == HM_WORD ? !move->letter && hm_is_playable(move->text.cells)
                           : is_free_hint        ? free_hints++ == 0
                                          : (move->kind == HM_LETTER || move->kind == HM_HINT) &&
                                                is_new_letter(move->letter, guessed);
        if (!is_possible)
            return "one of its guesses is impossible";
        guessed |= hm_letter(move->letter);
    }
    return game->question ? "its question is impossible" : NULL;
}

const char *check_game(const hm_game *game) {
    if (game->mode == HM_NO_GAME)
        return NULL;
    if (!check_lives(game->lives))
        return "its number of lives is impossible";
    /* Giving up can only come last, and the last place in the list is kept for it. */
    size_t moves = game->move_count;
    moves -= moves > 0 && game->moves[moves - 1].kind == HM_GIVE_UP;
    if (moves == HM_MOVES_MAX)
        return "it has too many moves";
    return game->mode == HM_BOT_GUESSES ? check_bot_guesses(game, moves)
                                        : check_player_guesses(game, moves);
}
