/* What both games have in common: everything is derived from the list of moves. */
#include "core/game/game.h"

#include <assert.h>

void hm_game_add_move(hm_game *game, hm_move move) {
    assert(game->move_count < HM_MOVES_MAX);
    game->moves[game->move_count++] = move;
}

hm_position hm_game_position_after(const hm_game *game, size_t move_count) {
    hm_position position = game->mode == HM_PLAYER_GUESSES ? hm_guessing_position(game, move_count)
                                                           : hm_asking_position(game, move_count);
    if (position.lives < 0)
        position.lives = 0;
    return position;
}

hm_position hm_game_position(const hm_game *game) {
    return hm_game_position_after(game, game->move_count);
}

hm_result hm_game_result(const hm_game *game) {
    if (game->move_count > 0 && game->moves[game->move_count - 1].kind == HM_GIVE_UP)
        return HM_BOT_WON;
    hm_position position = hm_game_position(game);
    if (position.lives > 0 && !hm_board_is_complete(&position.board))
        return HM_PLAYING;
    bool has_guesser_won = position.lives > 0;
    return has_guesser_won == (game->mode == HM_BOT_GUESSES) ? HM_BOT_WON : HM_PLAYER_WON;
}

bool hm_game_is_on(const hm_game *game) {
    return game->mode != HM_NO_GAME && hm_game_result(game) == HM_PLAYING;
}

void hm_game_give_up(hm_game *game) {
    hm_game_add_move(game, (hm_move){.kind = HM_GIVE_UP});
    game->question = 0;
}
