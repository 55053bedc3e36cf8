/* The bot says what it thinks the word is, and the player confirms or denies it. */
#include "server/chat/games/bot_guesses.h"

#include <string.h>

/* Names the likeliest word; or, once that has been denied, the likeliest of the others. */
static void name(step *step, bool is_denied) {
    const hm_solver *solver = step->world->solver;
    const char *denied = step->match->denied;
    hm_board *named = &step->match->named;
    hm_board word;
    bool is_named = is_denied || hm_asking_name(step->game, solver, &step->work_left, &word);
    if (is_named && (is_denied || hm_is_denied(denied, &word, 0, "")))
        is_named = hm_asking_name_next(step->game, solver, denied, &step->work_left, &word);
    is_named = is_named && !blocklist_catches(&step->world->blocklist, word.cells);
    if (is_named && strcmp(word.cells, named->cells) != 0)
        step_say(step, "I think it's %s. If so, say `that's it`.",
                 step_word(step, word.cells).text);
    *named = is_named ? word : (hm_board){{0}};
}

void naming_update(step *step, bool follows_answer) {
    const char *named = step->match->named.cells;
    /* A word that has been named stands for as long as the answers agree with it. */
    if (!follows_answer || !named[0] || !hm_position_fits(&step->position, named))
        name(step, false);
}

static bool has_named(step *step) {
    if (!step->match->named.cells[0])
        step_say(step, "I have no word in mind just now, so let's go on with the letters.");
    return step->match->named.cells[0] != '\0';
}

void naming_confirm(step *step) {
    store_match *match = step->match;
    if (!has_named(step))
        return;
    hm_asking_move(step->game, step->world->solver, HM_WORD, &match->named);
    step_moved(step);
    step_show_game(step, SHOW_BARE_BOARD);
    bot_guesses_finish(step);
}

void naming_deny(step *step) {
    store_match *match = step->match;
    if (!has_named(step))
        return;
    step_say(step, "Not %s, then.", step_word(step, match->named.cells).text);
    /* The newest comes first, so that the oldest is cut off when the list is full. */
    hm_buffer denied = HM_BUFFER(sizeof match->denied);
    hm_buffer_printf(&denied, "%s\n%s", match->named.cells, match->denied);
    hm_copy(match->denied, sizeof match->denied, denied.text);
    name(step, true);
}
