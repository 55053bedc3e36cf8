#include "server/chat/view/show.h"
#include "server/cli/load.h"
#include "server/cli/progress.h"

#include <stdio.h>

static exit_status copy(store *source, store *target) {
    progress_line line;
    hm_progress progress = progress_begin(&line, "copying");
    int64_t rows = 0;
    store_status status = store_copy(source, target, &progress, &rows);
    progress_end(&line);
    if (status != STORE_OK)
        return cli_fail("nothing was copied: %s", store_error(target));
    printf("Copied %s %s.\n", show_count(language_english, (size_t)rows).text,
           rows == 1 ? "row" : "rows");
    return EXIT_DONE;
}

static exit_status run(const cli_arguments *arguments) {
    if (arguments->operand_count != 2 || store_is_postgres(arguments->operands[0]) ||
        !store_is_postgres(arguments->operands[1]))
        return cli_misuse(arguments, "give an SQLite file, then a postgresql:// URL");
    /* Opening it for editing locks out any server, whose later moves would not be copied. */
    store *source = load_store(arguments->operands[0], STORE_EDITOR);
    store *target = source ? load_store(arguments->operands[1], STORE_WRITER) : NULL;
    exit_status status = target ? copy(source, target) : EXIT_FAILED;
    store_close(target);
    store_close(source);
    return status;
}

const subcommand copy_db_subcommand = {
    .name = "copy-db",
    .summary = "Move everything from SQLite to an empty PostgreSQL database",
    .operands = "FROM TO",
    .details = "Stop the server first. Give the password in PGPASSWORD or ~/.pgpass. For example:\n"
               "  hangbot copy-db hangbot.db postgresql://hangbot@db.example/hangbot",
    .run = run,
};
