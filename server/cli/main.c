#include "core/array.h"
#include "db/store.h"
#include "server/cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const subcommand *const subcommands[] = {
    &serve_subcommand,     &play_subcommand,   &winrate_subcommand,
    &solve_subcommand,     &plan_subcommand,   &words_subcommand,
    &responses_subcommand, &backup_subcommand, &copy_db_subcommand,
};

static void print_usage(FILE *out) {
    fputs("Usage: hangbot COMMAND [OPTION]...\n\nA hangman bot for chat.\n\n", out);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        fprintf(out, "  %-11s %s\n", subcommands[i]->name, subcommands[i]->summary);
    fputs("\n'hangbot COMMAND --help' lists a command's options.\n", out);
}

static exit_status run(int argc, char **argv) {
    /* Anyone on the machine can read a command line. Checking here also keeps it out of errors. */
    for (int i = 1; i < argc; i++) {
        if (store_holds_password(argv[i])) {
            cli_fail("a database's password must not be on the command line: put the URL in "
                     "HANGBOT_DB, or the password in PGPASSWORD");
            return EXIT_USAGE;
        }
    }
    const char *name = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (strcmp(name, subcommands[i]->name) == 0)
            return cli_run(subcommands[i], argc - 1, argv + 1);
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("hangbot " HM_VERSION);
        return EXIT_DONE;
    }
    if (argc > 1)
        cli_fail("unknown command '%s'", name);
    print_usage(stderr);
    return EXIT_USAGE;
}

/*
 * The next socket or file would take a closed stream's number, and get what is written to it. An
 * O_PATH descriptor holds the number, while reads and writes fail as they do on a closed one.
 */
static bool reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/", O_PATH) != stream)
            return false;
    return true;
}

int main(int argc, char **argv) {
    if (!reserve_standard_streams())
        return (int)cli_fail("cannot reserve the standard streams: %s", strerror(errno));
    exit_status status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = cli_fail("cannot write the output: %s", strerror(errno));
    return (int)status;
}
