#include "core/solver/solver.h"
#include "server/cli/load.h"
#include "server/cli/progress.h"
#include "server/cli/scores.h"
#include "server/clock.h"
#include "server/content/blocklist.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { STRATEGY, LIVES, DICTIONARY, WORDS, JSON, CSV };

static bool play_strategy(const hm_solver *solver, const scores *scores, score *score) {
    const hm_list *list = scores->list;
    score->outcomes = calloc(list->count, sizeof *score->outcomes);
    if (!score->outcomes)
        return false;
    progress_line line;
    hm_progress progress = progress_begin(&line, score->strategy->name);
    double started = clock_seconds();
    hm_status status = hm_play_all(solver, score->strategy, scores->lives, list->words, list->count,
                                   score->outcomes, &progress);
    score->seconds = clock_seconds() - started;
    progress_end(&line);
    odds_tally_by_length(list->words, score->outcomes, list->count, score->by_length);
    return status == HM_OK;
}

/* Returns false if memory runs out. */
static bool count_answers(const language *language, const hm_list *list, score *score) {
    blocklist blocklist = blocklist_of(language, list->alphabet);
    if (!blocklist.words)
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const hm_outcome *outcome = &score->outcomes[i];
        score->answers += blocklist_catches(&blocklist, list->words[i]) ? strlen(outcome->guesses)
                                                                        : hm_count_answers(outcome);
    }
    free(blocklist.words);
    return true;
}

static exit_status report(const cli_arguments *arguments, const scores *scores) {
    const char *path = arguments->values[CSV];
    if (path && strcmp(path, "-") == 0) {
        scores_write_csv(scores, stdout);
        return EXIT_DONE;
    }
    if (path) {
        FILE *file = fopen(path, "w");
        if (file)
            scores_write_csv(scores, file);
        bool has_failed = !file || ferror(file);
        if ((file && fclose(file) != 0) || has_failed)
            return cli_fail("cannot write %s: %s", path, strerror(errno));
    }
    if (!arguments->values[JSON])
        scores_print(scores);
    else if (!scores_print_json(scores))
        return cli_fail("%s", hm_status_text(HM_NO_MEMORY));
    return EXIT_DONE;
}

/* `only` is NULL to play every strategy. */
static exit_status play(const cli_arguments *arguments, const hm_solver *solver, scores *scores,
                        const hm_strategy *only) {
    /* Only the JSON counts answers, for which the bot must try to name each word. */
    hm_solver player = arguments->values[JSON] ? *solver : hm_solver_for_letters(solver);
    scores->scores = calloc(hm_strategy_count(), sizeof *scores->scores);
    bool is_played = scores->scores != NULL;
    for (size_t i = 0; is_played && i < hm_strategy_count(); i++) {
        if (only && only != hm_strategy_at(i))
            continue;
        score *score = &scores->scores[scores->count++];
        score->strategy = hm_strategy_at(i);
        is_played = play_strategy(&player, scores, score);
        if (is_played && arguments->values[JSON])
            is_played = count_answers(arguments->language, scores->list, score);
    }
    exit_status status =
        is_played ? report(arguments, scores) : cli_fail("%s", hm_status_text(HM_NO_MEMORY));
    for (size_t i = 0; i < scores->count; i++)
        free(scores->scores[i].outcomes);
    free(scores->scores);
    return status;
}

static exit_status run(const cli_arguments *arguments) {
    const char *const *values = arguments->values;
    long lives = 0;
    const hm_strategy *only = NULL;
    if (!cli_number(arguments, LIVES, 1, HM_ALPHABET, &lives) ||
        (strcmp(values[STRATEGY], "all") != 0 && !cli_strategy(arguments, STRATEGY, &only)))
        return EXIT_USAGE;
    if (values[JSON] && values[CSV] && strcmp(values[CSV], "-") == 0)
        return cli_misuse(arguments, "--json and --csv - cannot share the output");
    if (load_is_same_file(values[CSV], values[WORDS]) ||
        load_is_same_file(values[CSV], values[DICTIONARY]))
        return cli_misuse(arguments, "--csv would overwrite the word list %s", values[CSV]);

    hm_list known = {0};
    hm_list tested = {0};
    loaded_solver loaded = {0};
    scores scores = {.list = values[WORDS] ? &tested : &known, .lives = (int)lives};
    exit_status status = EXIT_FAILED;
    if (load_list(arguments, values[DICTIONARY], &known) &&
        (!values[WORDS] || load_list(arguments, values[WORDS], &tested)) &&
        load_solver(&known, values[DICTIONARY], &loaded) && load_plan(&loaded, only, scores.lives))
        status = play(arguments, loaded.solver, &scores, only);
    load_free_solver(&loaded);
    hm_list_free(&tested);
    hm_list_free(&known);
    return status;
}

const subcommand winrate_subcommand = {
    .name = "winrate",
    .summary = "Play every word of a list, and say how often the bot wins",
    .options =
        {
            [STRATEGY] = {"strategy", "NAME", "one strategy, or all side by side", "all"},
            [LIVES] = {"lives", "N", "the Nth wrong guess loses", "13"},
            [DICTIONARY] = DICTIONARY_OPTION,
            [WORDS] = {"words", "FILE", "the words to test it on (default: the dictionary)", NULL},
            [JSON] = {"json", NULL, "print the results as JSON", NULL},
            [CSV] = {"csv", "FILE", "also write each word's game; - prints only that", NULL},
        },
    .reads_lists = true,
    .has_language = true,
    .run = run,
};
