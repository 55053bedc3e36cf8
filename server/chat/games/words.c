#include "server/chat/games/words.h"
#include "server/chat/boards.h"
#include "server/chat/games/modes.h"

bool words_fit(step *step, hm_board *word) {
    const hm_board *given = &step->command.board;
    if (board_read_spelt(given->cells, &step->position.board, word))
        return true;
    if (!hm_letters_in(given->cells)) {
        modes_next_step(step);
        return false;
    }
    step->reply->is_chatter = true;
    step_say_count(step, letters_in_all(given), "That has %s letter, but the board has %s.",
                   "That has %s letters, but the board has %s.", step_lengths(step, given).text,
                   step_lengths(step, &step->position.board).text);
    step_recite(step, step->is_on ? N_("It costs you nothing.")
                                  : N_("Is it mistyped, or did we miscount?"));
    return false;
}
