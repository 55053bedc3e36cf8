/* The bot says what it thinks the word is, and the player confirms or denies it. */
#include "server/chat/games/bot_guesses.h"

#include <string.h>

static bool is_denied(const store_conversation *conversation, const hm_board *word) {
    size_t length = strlen(word->cells);
    for (const char *line = conversation->match.denied; *line; line += *line == '\n') {
        if (strncmp(line, word->cells, length) == 0 && line[length] == '\n')
            return true;
        line += strcspn(line, "\n");
    }
    return false;
}

void naming_update(step *step, bool is_played_on) {
    hm_board *named = &step->match->named;
    hm_position position = step->position;
    /* Playing on would have won it, so it stands for as long as the answers agree with it. */
    if (is_played_on && named->cells[0] && hm_position_fits(&position, named->cells))
        return;
    hm_board word;
    bool is_named = hm_asking_name(step->game, step->world->solver, &step->work_left, &word) &&
                    !is_denied(step->conversation, &word) &&
                    !blocklist_catches(&step->world->blocklist, word.cells);
    if (is_named && strcmp(word.cells, named->cells) != 0)
        step_say(step, "I think it's %s. If so, say `that's it`.",
                 step_word(step, word.cells).text);
    *named = is_named ? word : (hm_board){{0}};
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
    match->confirmed_answers =
        (int64_t)hm_asking_answer_all(step->game, step->world->solver, match->named.cells);
    step_moved(step);
    step_show_game(step, SHOW_BARE_BOARD);
    bot_guesses_finish(step);
}

void naming_deny(step *step) {
    store_match *match = step->match;
    if (!has_named(step))
        return;
    step_say(step, "Not %s, then.", step_word(step, match->named.cells).text);
    /* The newest comes first, so that it is the oldest that no longer fit. */
    hm_buffer denied = HM_BUFFER(sizeof match->denied);
    hm_buffer_printf(&denied, "%s\n%s", match->named.cells, match->denied);
    hm_copy(match->denied, sizeof match->denied, denied.text);
    match->named = (hm_board){{0}};
}
