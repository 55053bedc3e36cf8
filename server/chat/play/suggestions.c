#include "server/chat/play/suggestions.h"

#include <string.h>

enum { PLACES_SUGGESTED_MAX = 24 };

/* `messages` are parted by "|". */
static void suggest(turn *turn, const char *messages) {
    reply_add(turn->reply, REPLY_SUGGESTIONS, "%s", messages);
}

static void suggest_places(turn *turn) {
    hm_board board = hm_game_position(turn->game).board;
    if (hm_count_places(board.cells, HM_BOARD_MAX) > PLACES_SUGGESTED_MAX)
        return;
    hm_buffer places = HM_BUFFER(PLACES_SUGGESTED_MAX * 3 + 1);
    for (const char *blank = strchr(board.cells, HM_BLANK); blank;
         blank = strchr(blank + 1, HM_BLANK))
        hm_buffer_printf(&places, "%s%zu", places.length ? "|" : "",
                         hm_count_places(board.cells, (size_t)(blank - board.cells) + 1));
    suggest(turn, places.text);
}

static void suggest_letters(turn *turn) {
    shown letters = show_letters(HM_ALL_LETTERS & ~hm_game_position(turn->game).guessed);
    for (char *space = strchr(letters.text, ' '); space; space = strchr(space, ' '))
        *space = '|';
    suggest(turn, letters.text);
}

void suggestions_add(turn *turn) {
    if (turn_is_playing(turn, HM_BOT_GUESSES)) {
        suggest_places(turn);
        suggest(turn, "No.|undo|why");
    } else if (turn_is_playing(turn, HM_PLAYER_GUESSES)) {
        suggest_letters(turn);
        suggest(turn, "hint|give up");
    } else {
        suggest(turn, "play easy|play moderate|play hard");
        suggest(turn, turn->game->mode == HM_NO_GAME ? "hangman|rules" : "again|hangman|stats");
    }
}
