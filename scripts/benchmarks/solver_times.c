/*
 * Times the solver by CPU time, and prints JSON for solver.mjs.
 *
 *   solver_times guesses UNSEEN_WORDS   every strategy, on the built-in dictionary
 *   solver_times growth DICTIONARY      what grows with the size of a dictionary
 */
#include "core/array.h"
#include "server/cli/load.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { KNOWN_GAMES = 10000, UNSEEN_GAMES = 500, SCANNED_GAMES = 500, ODD_BOARD_REPEATS = 20 };

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void require(bool condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "solver_times: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory != NULL, hm_status_text(HM_NO_MEMORY));
    return memory;
}

/* Not getrusage, whose figure starts from that of the parent process. */
static long peak_bytes(void) {
    static const char label[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    require(status != NULL, "cannot read /proc/self/status");
    long kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0)
            kibibytes = strtol(line + strlen(label), NULL, 10);
    fclose(status);
    return kibibytes * 1024;
}

/* The words of `games` games are spread evenly over the list. */
static const char *word_of_game(const hm_list *list, size_t game, size_t games) {
    return list->words[game * list->count / games];
}

static hm_position opening(const char *word) {
    return (hm_position){.board = hm_board_showing(word, 0), .lives = HM_BOT_LIVES};
}

static bool is_open(const hm_position *position) {
    return position->lives > 0 && !hm_board_is_complete(&position->board);
}

static void answer(hm_position *position, const char *word, char letter) {
    position->guessed |= hm_letter(letter);
    position->board = hm_board_showing(word, position->guessed);
    position->lives -= !strchr(word, letter);
}

/* The clock costs as much as a guess, so positions are gathered first and then timed together. */
static double seconds_per_guess(const hm_solver *solver, const hm_strategy *strategy,
                                const hm_list *list, size_t games, bool by_spelling) {
    hm_position *positions = allocate(games * HM_ALPHABET, sizeof *positions);
    size_t count = 0;
    for (size_t game = 0; game < games; game++) {
        const char *word = word_of_game(list, game, games);
        for (hm_position position = opening(word); is_open(&position);) {
            hm_guess guess = strategy->guess(solver, &position);
            if (guess.reason == HM_BY_READING || (guess.reason == HM_BY_SPELLING) == by_spelling)
                positions[count++] = position;
            answer(&position, word, guess.letter);
        }
    }
    require(count > 0, "no guess of the kind to be timed was made");
    double started = cpu_seconds();
    for (size_t i = 0; i < count; i++)
        strategy->guess(solver, &positions[i]);
    double seconds = cpu_seconds() - started;
    free(positions);
    return seconds / (double)count;
}

static double seconds_for_list(const hm_solver *solver, const hm_strategy *strategy,
                               const hm_list *list) {
    hm_outcome *outcomes = allocate(list->count, sizeof *outcomes);
    double started = cpu_seconds();
    hm_status status =
        hm_play_all(solver, strategy, HM_BOT_LIVES, list->words, list->count, outcomes, NULL);
    double seconds = cpu_seconds() - started;
    require(status == HM_OK, hm_status_text(status));
    free(outcomes);
    return seconds;
}

/* The slowest of some boards that no word fits, or that very many do. */
static double seconds_for_odd_board(const hm_solver *solver, const hm_strategy *strategy) {
    static const char *const patterns[] = {"_",    "q_ ",      "zq_x",    "_'",
                                           "___ ", "_______ ", "q______ "};
    double slowest = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        hm_position position = {.guessed = hm_letters_in(patterns[i]), .lives = HM_BOT_LIVES};
        for (size_t cell = 0; cell < HM_BOARD_MAX; cell++)
            position.board.cells[cell] = patterns[i][cell % strlen(patterns[i])];
        double started = cpu_seconds();
        for (int repeat = 0; repeat < ODD_BOARD_REPEATS; repeat++)
            strategy->guess(solver, &position);
        double seconds = (cpu_seconds() - started) / ODD_BOARD_REPEATS;
        slowest = seconds > slowest ? seconds : slowest;
    }
    return slowest;
}

/* Drops the words that do not fit, and gives the letter that is in the most of the others. */
static char scan(const char **words, size_t *count, const hm_position *position) {
    size_t holders[HM_ALPHABET] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        if (!hm_position_fits(position, words[i]))
            continue;
        words[kept++] = words[i];
        for (hm_letters left = hm_letters_in(words[i]) & ~position->guessed; left; left &= left - 1)
            holders[__builtin_ctz(left)]++;
    }
    *count = kept;
    int best = 0;
    for (int letter = 1; letter < HM_ALPHABET; letter++)
        best = holders[letter] > holders[best] ? letter : best;
    return (char)('a' + best);
}

/* The baseline: greedy with no index, a word at a time. Its time is scaled up from a sample. */
static double seconds_for_list_by_scanning(const hm_solver *solver, const hm_list *list) {
    const char **words = allocate(list->count, sizeof *words);
    double seconds = 0;
    for (size_t game = 0; game < SCANNED_GAMES; game++) {
        const char *word = word_of_game(list, game, SCANNED_GAMES);
        double started = cpu_seconds();
        size_t count = list->count;
        memcpy(words, list->words, count * sizeof *words);
        hm_position position = opening(word);
        while (is_open(&position))
            answer(&position, word, scan(words, &count, &position));
        seconds += cpu_seconds() - started;
        hm_outcome greedy = hm_play(solver, hm_strategy_named("greedy"), HM_BOT_LIVES, word);
        require(position.guessed == hm_letters_in(greedy.guesses), "scanning differs from greedy");
    }
    free(words);
    return seconds / SCANNED_GAMES * (double)list->count;
}

static void time_guesses(const hm_list *unseen) {
    hm_list known;
    loaded_solver loaded;
    require(load_list(cli_no_arguments(), NULL, &known) && load_solver(&known, NULL, &loaded) &&
                hm_solver_prepare(loaded.solver, HM_BOT_LIVES, NULL) == HM_OK,
            "cannot prepare the solver");
    const hm_solver *solver = loaded.solver;
    printf("{\"scanning\": %g, \"strategies\": [", seconds_for_list_by_scanning(solver, &known));
    for (size_t i = 0; i < hm_strategy_count(); i++) {
        const hm_strategy *strategy = hm_strategy_at(i);
        printf("%s{\"name\": \"%s\"", i ? ", " : "", strategy->name);
        printf(", \"dictionary\": %g",
               seconds_per_guess(solver, strategy, &known, KNOWN_GAMES, false));
        printf(", \"model\": %g", seconds_per_guess(solver, strategy, unseen, UNSEEN_GAMES, true));
        printf(", \"oddBoard\": %g", seconds_for_odd_board(solver, strategy));
        printf(", \"list\": %g}", seconds_for_list(solver, strategy, &known));
    }
    puts("]}");
    load_free_solver(&loaded);
    hm_list_free(&known);
}

/* The process so far has only read the list, so its totals are those of learning it. */
static void time_growth(const hm_list *list) {
    loaded_solver loaded;
    require(load_solver(list, NULL, &loaded), "cannot prepare the solver");
    printf("{\"words\": %zu, \"learning\": %g", list->count, cpu_seconds());
    printf(", \"peak\": %ld", peak_bytes());
    const hm_strategy *greedy = hm_strategy_named("greedy");
    printf(", \"guess\": %g", seconds_per_guess(loaded.solver, greedy, list, KNOWN_GAMES, false));
    printf(", \"list\": %g}\n", seconds_for_list(loaded.solver, greedy, list));
    load_free_solver(&loaded);
}

int main(int count, char **arguments) {
    bool is_growth = count == 3 && strcmp(arguments[1], "growth") == 0;
    require(is_growth || (count == 3 && strcmp(arguments[1], "guesses") == 0),
            "usage: solver_times guesses UNSEEN_WORDS | growth DICTIONARY");
    hm_list list;
    require(load_list(cli_no_arguments(), arguments[2], &list), "no words to time");
    if (is_growth)
        time_growth(&list);
    else
        time_guesses(&list);
    hm_list_free(&list);
    return EXIT_SUCCESS;
}
