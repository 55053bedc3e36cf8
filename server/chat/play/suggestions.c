#include "server/chat/play/suggestions.h"

#include <string.h>

enum { PLACES_SUGGESTED_MAX = 24 };

/* `messages` are parted by "|". */
static void suggest(step *step, const char *messages) {
    reply_add(step->reply, REPLY_SUGGESTIONS, "%s", messages);
}

static void suggest_places(step *step) {
    hm_board board = hm_game_position(step->game).board;
    if (hm_count_places(board.cells, HM_BOARD_MAX) > PLACES_SUGGESTED_MAX)
        return;
    hm_buffer places = HM_BUFFER(PLACES_SUGGESTED_MAX * 3 + 1);
    for (const char *blank = strchr(board.cells, HM_BLANK); blank;
         blank = strchr(blank + 1, HM_BLANK))
        hm_buffer_printf(&places, "%s%zu", places.length ? "|" : "",
                         hm_count_places(board.cells, (size_t)(blank - board.cells) + 1));
    suggest(step, places.text);
}

static void suggest_letters(step *step) {
    shown letters = show_letters(HM_ALL_LETTERS & ~hm_game_position(step->game).guessed);
    for (char *space = strchr(letters.text, ' '); space; space = strchr(space, ' '))
        *space = '|';
    suggest(step, letters.text);
}

void suggestions_add(step *step) {
    if (step_is_playing(step, HM_BOT_GUESSES)) {
        suggest_places(step);
        suggest(step, "No.|undo|why");
    } else if (step_is_playing(step, HM_PLAYER_GUESSES)) {
        suggest_letters(step);
        suggest(step, "hint|give up");
    } else {
        suggest(step, "play easy|play moderate|play hard");
        suggest(step, step->game->mode == HM_NO_GAME ? "hangman|rules" : "again|hangman|stats");
    }
}
