#include "server/chat/view/show.h"
#include "server/cli/load.h"

#include <stdio.h>

static exit_status run(const cli_arguments *arguments) {
    if (arguments->operand_count != 1)
        return cli_misuse(arguments, "give one file");
    hm_list list;
    bool is_loaded = load_list(arguments, arguments->operands[0], &list);
    for (size_t i = 0; is_loaded && i < list.count; i++)
        printf("%s\t%s\t%s\n", show_small(list.alphabet, list.entries[i].word).text,
               list.entries[i].clue, list.entries[i].category);
    hm_list_free(&list);
    return is_loaded ? EXIT_DONE : EXIT_FAILED;
}

const subcommand words_subcommand = {
    .name = "words",
    .summary = "Show what a word list is read as",
    .operands = "FILE",
    .details = "Each entry is a line: its word, a tab, its clue, a tab and its category.",
    .reads_lists = true,
    .has_language = true,
    .run = run,
};
