/* When the bot says what it thinks the player's word is. */
#include "core/game/game.h"
#include "core/solver/solver.h"

#include <string.h>

/* With one question left, naming the word saves the player nothing. */
enum { QUESTIONS_WORTH_SAVING = 2 };

size_t hm_asking_answer_all(hm_game *game, const hm_solver *solver, const char *word) {
    hm_board folded = hm_board_folded(word);
    size_t answers = 0;
    for (; game->question; answers++) {
        hm_letters asked = hm_game_position(game).guessed | hm_letter(game->question);
        hm_board board = hm_board_showing(folded.cells, asked);
        hm_asking_move(game, solver, HM_ANSWER, &board);
    }
    return answers;
}

static bool find_likely_word(const hm_game *game, const hm_solver *solver, size_t *work_left,
                             hm_board *word) {
    hm_position position = hm_game_position(game);
    if (!game->strategy->weighs_readings)
        return hm_dictionary_sole_fit(solver->dictionary, &position, word);
    if (!hm_solver_pay(solver, game->strategy, &position, work_left))
        return false;
    *word = game->strategy->guess(solver, &position).word;
    return word->cells[0] != '\0';
}

bool hm_asking_name(const hm_game *game, const hm_solver *solver, size_t *work_left,
                    hm_board *word) {
    hm_outcome outcome;
    return game->question && find_likely_word(game, solver, work_left, word) &&
           hm_asking_play_on(game, solver, &(const char *){word->cells}, 1, work_left, &outcome) &&
           outcome.won && strlen(outcome.guesses) >= QUESTIONS_WORTH_SAVING;
}

/*
 * A word is named once it is the only one that fits. It then stays the only one, so this walks back
 * from the last guess to find the first position where it was.
 */
size_t hm_count_answers(const hm_solver *solver, const hm_strategy *strategy, const char *word,
                        const hm_outcome *outcome) {
    size_t answers = strlen(outcome->guesses);
    if (!outcome->won)
        return answers;
    if (strategy->weighs_readings)
        return outcome->named_at ? outcome->named_at : answers;
    hm_board folded = hm_board_folded(word);
    hm_position position = {.guessed = hm_letters_in(outcome->guesses)};
    for (size_t asked = answers; asked-- > 0; answers = asked + 1) {
        position.guessed &= ~hm_letter(outcome->guesses[asked]);
        position.board = hm_board_showing(folded.cells, position.guessed);
        hm_board named;
        if (!hm_dictionary_sole_fit(hm_solver_dictionary(solver), &position, &named) ||
            strcmp(named.cells, folded.cells) != 0)
            break;
    }
    return answers;
}
