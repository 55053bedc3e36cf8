/* What the subcommands share. Results go to stdout, and everything else to stderr. */
#ifndef SERVER_CLI_CLI_H
#define SERVER_CLI_CLI_H

#include "core/hangman.h"

typedef enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 } exit_status;

enum { CLI_ERROR_SIZE = 2048 };

/* A subcommand numbers its own options from 0. Those for reading lists come after them. */
enum { CLI_OWN_OPTIONS_MAX = 16, CLI_COLUMN = CLI_OWN_OPTIONS_MAX, CLI_ENCODING, CLI_OPTIONS_MAX };

typedef struct {
    const char *name;
    const char *value_name; /* NULL for a flag */
    const char *help;
    const char *fallback;
} cli_option;

typedef struct subcommand subcommand;

typedef struct {
    const subcommand *subcommand;
    const char *values[CLI_OPTIONS_MAX]; /* for each option, or NULL; a flag that is set has "" */
    bool is_given[CLI_OPTIONS_MAX];      /* on the command line itself */
    char *const *operands;
    size_t operand_count;
} cli_arguments;

struct subcommand {
    const char *name;
    const char *summary;
    const char *operands; /* how they are written in the help; NULL if there are none */
    const char *details;
    cli_option options[CLI_OWN_OPTIONS_MAX];
    bool reads_lists;       /* so it takes --column and --encoding */
    bool has_log;           /* which gets its reports, so that it never waits for stderr */
    bool reads_environment; /* --max-batch can be HANGBOT_MAX_BATCH */
    exit_status (*run)(const cli_arguments *arguments);
};

extern const subcommand serve_subcommand, play_subcommand, winrate_subcommand, solve_subcommand,
    plan_subcommand, words_subcommand, responses_subcommand, backup_subcommand, copy_db_subcommand;

/* For a program that loads lists but has no options of its own. */
extern const cli_arguments cli_no_arguments;

/* Reads the subcommand's arguments, which start at argv[1], and runs it. */
exit_status cli_run(const subcommand *subcommand, int argc, char **argv);

/* These print the message, and return the status to exit with. */
exit_status cli_fail(const char *format, ...) HM_PRINTF(1, 2);
exit_status cli_misuse(const cli_arguments *arguments, const char *format, ...) HM_PRINTF(2, 3);

/* These read an option's value, or report its misuse and return false. */
bool cli_number(const cli_arguments *arguments, size_t option, long least, long most, long *number);
bool cli_strategy(const cli_arguments *arguments, size_t option, const hm_strategy **strategy);

#endif
