#include "server/chat/view/show.h"
#include "server/cli/load.h"

#include <stdio.h>
#include <string.h>

static exit_status run(const cli_arguments *arguments) {
    if (arguments->operand_count != 1)
        return cli_misuse(arguments, "give one file");
    hm_list list;
    bool is_loaded = load_secrets(arguments, arguments->operands[0], &list);
    for (size_t i = 0; is_loaded && i < list.count; i++) {
        const hm_entry *each = &list.entries[i];
        shown word = show_small(list.alphabet, each->word);
        printf("%s\t%s\t%s", word.text, each->clue, each->category);
        if (strcmp(show_capitals(list.alphabet, each->word).text,
                   show_as_spelt(list.alphabet, each->word, each->spelling).text) != 0)
            printf("\t%s", each->spelling);
        putchar('\n');
    }
    hm_list_free(&list);
    return is_loaded ? EXIT_DONE : EXIT_FAILED;
}

const subcommand words_subcommand = {
    .name = "words",
    .summary = "Show what a word list is read as",
    .operands = "FILE",
    .details = "Each entry is a line: its word, a tab, its clue, a tab and its category.\nA word "
               "with accents is then given again, as it is spelt.",
    .reads_lists = true,
    .has_language = true,
    .run = run,
};
