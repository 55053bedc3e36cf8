#include "core/solver/plan.h"
#include "core/embed.h"
#include "server/cli/load.h"
#include "server/cli/progress.h"
#include "server/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

EMBED(everyday_words, "data/solver/everyday.txt");

enum { OUTPUT, DICTIONARY, LIVES, EVERYDAY, UNWEIGHTED, BREADTH, QUICK };

static bool load_everyday(const cli_arguments *arguments, hm_list *list) {
    const char *path = arguments->values[EVERYDAY];
    if (path)
        return load_list(arguments, path, list);
    hm_status status = hm_list_read(list, everyday_words, EMBEDDED_SIZE(everyday_words), NULL);
    if (status != HM_OK)
        cli_fail("%s", hm_status_text(status));
    return status == HM_OK;
}

static hm_status write_plan(const hm_list *list, const hm_plan_options *options, hm_buffer *text) {
    hm_dictionary *dictionary = hm_dictionary_new(list);
    if (!dictionary)
        return HM_NO_MEMORY;
    /* A breadth of 0 stands for --quick. */
    hm_plan_options quick = hm_plan_quick_options(dictionary, options->lives);
    options = options->breadth ? options : &quick;
    progress_line line;
    hm_progress progress = progress_begin(&line, "planning");
    hm_plan *plan = NULL;
    hm_status status = hm_plan_search(&plan, dictionary, options, &progress);
    progress_end(&line);
    if (status == HM_OK)
        hm_plan_write(plan, text);
    hm_plan_free(plan);
    hm_dictionary_free(dictionary);
    return text->overflowed ? HM_NO_MEMORY : status;
}

/* The file is opened only now, so that an interrupted search leaves the old plan as it was. */
static exit_status save(const char *path, const char *text) {
    if (strcmp(path, "-") == 0) {
        fputs(text, stdout);
        return EXIT_DONE;
    }
    FILE *file = fopen(path, "w");
    bool is_written = file && fputs(text, file) != EOF;
    if ((file && fclose(file) != 0) || !is_written)
        return cli_fail("cannot write %s: %s", path, strerror(errno));
    return EXIT_DONE;
}

static exit_status plan(const hm_list *list, const hm_plan_options *options, const char *path) {
    hm_buffer text = hm_buffer_growing(LIMIT_LIST_BYTES);
    hm_status planned = write_plan(list, options, &text);
    exit_status status = planned == HM_OK ? save(path, text.text)
                                          : cli_fail("cannot plan: %s", hm_status_text(planned));
    hm_buffer_free(&text);
    return status;
}

static exit_status run(const cli_arguments *arguments) {
    const char *const *values = arguments->values;
    long lives = 0;
    long breadth = 0;
    if (!cli_number(arguments, LIVES, 1, HM_ALPHABET, &lives) ||
        !cli_number(arguments, BREADTH, 1, HM_ALPHABET, &breadth))
        return EXIT_USAGE;
    if (values[EVERYDAY] && values[UNWEIGHTED])
        return cli_misuse(arguments, "give --everyday or --unweighted, not both");
    if (values[QUICK] && (values[EVERYDAY] || arguments->is_given[BREADTH]))
        return cli_misuse(arguments, "--quick takes neither --everyday nor --breadth");
    if (load_is_same_file(values[OUTPUT], values[DICTIONARY]) ||
        load_is_same_file(values[OUTPUT], values[EVERYDAY]))
        return cli_misuse(arguments, "--output would overwrite the word list %s", values[OUTPUT]);

    hm_list known = {0};
    hm_list everyday = {0};
    hm_plan_options options = {.lives = (int)lives,
                               .breadth = values[QUICK] ? 0 : (int)breadth,
                               .everyday = values[UNWEIGHTED] ? NULL : &everyday};
    exit_status status = EXIT_FAILED;
    if (load_list(arguments, values[DICTIONARY], &known) && load_everyday(arguments, &everyday))
        status = plan(&known, &options, values[OUTPUT]);
    hm_list_free(&everyday);
    hm_list_free(&known);
    return status;
}

const subcommand plan_subcommand = {
    .name = "plan",
    .summary = "Search for the expert's plan, and print it",
    .details = "With no options this gives data/solver/plan.txt, the plan that is compiled in.\n"
               "Each step up in breadth takes several times as long.",
    .options =
        {
            [OUTPUT] = {"output", "FILE", "where to write the plan; - prints it", "-"},
            [DICTIONARY] = DICTIONARY_OPTION,
            [LIVES] = {"lives", "N", "the Nth wrong guess loses", "13"},
            [EVERYDAY] = {"everyday", "FILE", "words to save first (default: everyday English)",
                          NULL},
            [UNWEIGHTED] = {"unweighted", NULL, "count every word alike", NULL},
            [BREADTH] = {"breadth", "N", "letters to search at each position", "4"},
            [QUICK] = {"quick", NULL, "search as a server does when it has no plan", NULL},
        },
    .reads_lists = true,
    .has_language = true,
    .run = run,
};
