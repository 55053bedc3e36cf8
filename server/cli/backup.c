#include "server/cli/load.h"

#include <stdio.h>

enum { DB };

static exit_status run(const cli_arguments *arguments) {
    if (arguments->operand_count != 1)
        return cli_misuse(arguments, "name the file to write the copy to");
    const char *path = arguments->operands[0];
    store *store = load_chosen_store(arguments, DB, STORE_READER);
    if (!store)
        return EXIT_FAILED;
    exit_status status = EXIT_DONE;
    if (store_backup(store, path) == STORE_OK)
        printf("Copied the database to %s\n", path);
    else
        status = cli_fail("cannot back up to %s: %s", path, store_error(store));
    store_close(store);
    return status;
}

const subcommand backup_subcommand = {
    .name = "backup",
    .summary = "Copy an SQLite database to a new file, even while a server uses it",
    .operands = "FILE",
    .details = "To restore, stop the server and give it the copy as --db.",
    .options = {[DB] = DB_OPTION},
    .reads_environment = true,
    .run = run,
};
