/*
 * Plays some lists as the bot does in chat, and prints a line of JSON for each: the
 * games won, the misses, the answers, the namings, and the CPU time for a guess.
 */
#include "server/cli/load.h"
#include "server/limits.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { FEW_LIVES = 6 };

typedef struct {
    size_t won, won_with_few, misses, answers, namings, right_namings, guesses;
    double seconds;
} tally;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void count_namings(const hm_solver *solver, const hm_strategy *strategy, const char *word,
                          tally *tally) {
    hm_game game;
    hm_board board = hm_board_showing(word, 0);
    hm_board named = {{0}};
    for (hm_asking_start(&game, solver, strategy, &board); game.question;) {
        tally->answers++;
        hm_position position = hm_game_position(&game);
        hm_board idea;
        if (!(named.cells[0] && hm_position_fits(&position, named.cells)) &&
            hm_asking_name(&game, solver, &(size_t){LIMIT_STEP_WORK}, &idea)) {
            named = idea;
            tally->namings++;
        }
        if (strcmp(named.cells, word) == 0) {
            tally->right_namings++;
            return;
        }
        board = hm_board_showing(word, position.guessed | hm_letter(game.question));
        hm_asking_move(&game, solver, HM_ANSWER, &board);
    }
}

static void report(const hm_solver *solver, const hm_strategy *strategy, const hm_list *list) {
    tally tally = {0};
    for (const char **word = list->words; word < list->words + list->count; word++) {
        double started = cpu_seconds();
        hm_outcome outcome = hm_play(solver, strategy, HM_BOT_LIVES, *word);
        tally.seconds += cpu_seconds() - started;
        tally.guesses += strlen(outcome.guesses);
        tally.won += outcome.won;
        tally.misses += outcome.misses;
        tally.won_with_few += hm_play(solver, strategy, FEW_LIVES, *word).won;
        count_namings(solver, strategy, *word, &tally);
    }
    double games = (double)list->count;
    printf("{\"won\":%f,\"wonWithFew\":%f,\"misses\":%f,\"answers\":%f,\"rightNamings\":%f,"
           "\"guess\":%g}\n",
           (double)tally.won / games, (double)tally.won_with_few / games,
           (double)tally.misses / games, (double)tally.answers / games,
           (double)tally.right_namings / (double)(tally.namings ? tally.namings : 1),
           tally.seconds / (double)tally.guesses);
}

int main(int count, char **arguments) {
    const hm_strategy *strategy = count > 2 ? hm_strategy_named(arguments[1]) : NULL;
    if (!strategy) {
        fputs("Usage: namings STRATEGY LIST...\n", stderr);
        return EXIT_USAGE;
    }
    hm_list dictionary;
    loaded_solver loaded = {0};
    bool is_loaded = load_list(cli_no_arguments(), NULL, &dictionary) &&
                     load_solver(&dictionary, NULL, &loaded) &&
                     load_plan(&loaded, strategy, HM_BOT_LIVES);
    for (int i = 2; is_loaded && i < count; i++) {
        hm_list list;
        is_loaded = load_list(cli_no_arguments(), arguments[i], &list);
        if (is_loaded)
            report(loaded.solver, strategy, &list);
        hm_list_free(&list);
    }
    load_free_solver(&loaded);
    hm_list_free(&dictionary);
    return is_loaded ? EXIT_DONE : EXIT_FAILED;
}
