/* When the bot says what it thinks the player's word is. */
#include "core/game/game.h"
#include "core/solver/solver.h"

#include <string.h>

/* With one question left, naming the word saves the player nothing. */
enum { QUESTIONS_WORTH_SAVING = 2 };

static bool goes_by_reading(const hm_solver *solver, const hm_strategy *strategy,
                            const hm_position *position) {
    hm_part parts[HM_PARTS_MAX];
    return hm_dictionary_parts(solver->dictionary, &position->board, parts) != 1 ||
           hm_solver_reason(solver, strategy, position) == HM_BY_READING;
}

static bool find_likely_word(const hm_game *game, const hm_solver *solver, size_t *work_left,
                             hm_board *word) {
    hm_position position = hm_game_position(game);
    if (!hm_solver_pay(solver, game->strategy, &position, work_left))
        return false;
    const hm_strategy *strategy = game->strategy;
    bool reads = strategy->weighs_readings ||
                 (strategy->falls_back_on_readings && strchr(position.board.cells, ' ') &&
                  goes_by_reading(solver, strategy, &position));
    *word = reads ? hm_psychic_word(solver, &position) : hm_solver_word(solver, &position);
    return word->cells[0] != '\0';
}

static bool is_worth_naming(const hm_game *game, const hm_solver *solver, size_t *work_left,
                            const hm_board *word) {
    hm_outcome outcome;
    return hm_asking_play_on(game, solver, &(const char *){word->cells}, 1, work_left, &outcome) &&
           outcome.won && strlen(outcome.guesses) >= QUESTIONS_WORTH_SAVING;
}

bool hm_asking_name(const hm_game *game, const hm_solver *solver, size_t *work_left,
                    hm_board *word) {
    return game->question && find_likely_word(game, solver, work_left, word) &&
           is_worth_naming(game, solver, work_left, word);
}

static hm_board with_word(hm_board board, size_t start, const char *word) {
    memcpy(board.cells + start, word, strnlen(word, strlen(board.cells) - start));
    return board;
}

bool hm_is_denied(const char *denied, const hm_board *board, size_t start, const char *word) {
    hm_board filled = with_word(*board, start, word);
    size_t length = strlen(filled.cells);
    for (const char *line = denied; *line; line += *line == '\n') {
        if (strncmp(line, filled.cells, length) == 0 && line[length] == '\n')
            return true;
        line += strcspn(line, "\n");
    }
    return false;
}

/* The next best reading of a board differs from the best in one of its words. */
typedef struct {
    const char *denied;
    hm_board best, next;
    double best_chances[HM_BOARD_MAX]; /* of each of its words, by where that starts */
    double next_share;                 /* the chance of `next`, as a share of that of `best` */
} ranking;

static bool take_best(void *context, const hm_reading *reading) {
    ranking *ranking = context;
    ranking->best = with_word(ranking->best, reading->start, reading->word.cells);
    ranking->best_chances[reading->start] = reading->chance;
    return !reading->word.cells[0];
}

static bool take_next(void *context, const hm_reading *reading) {
    ranking *ranking = context;
    const char *word = reading->word.cells;
    if (!word[0] || hm_is_denied(ranking->denied, &ranking->best, reading->start, word))
        return true;
    double share = reading->chance / ranking->best_chances[reading->start];
    if (share > ranking->next_share) {
        ranking->next_share = share;
        ranking->next = with_word(ranking->best, reading->start, word);
    }
    return false;
}

bool hm_asking_name_next(const hm_game *game, const hm_solver *solver, const char *denied,
                         size_t *work_left, hm_board *word) {
    hm_position position = hm_game_position(game);
    if (!hm_solver_pay(solver, hm_strategy_named("psychic"), &position, work_left))
        return false;
    ranking ranking = {denied, .best = position.board};
    hm_solver_readings(solver, &position, take_best, &ranking);
    hm_solver_readings(solver, &position, take_next, &ranking);
    *word = ranking.next;
    return hm_is_playable(word->cells) && is_worth_naming(game, solver, work_left, word);
}

size_t hm_count_answers(const hm_outcome *outcome) {
    return outcome->won && outcome->named_at ? outcome->named_at : strlen(outcome->guesses);
}
