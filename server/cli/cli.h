/* What the subcommands share. Results go to stdout, and everything else to stderr. */
#ifndef SERVER_CLI_CLI_H
#define SERVER_CLI_CLI_H

#include "server/content/languages.h"

typedef enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 } exit_status;

enum { CLI_ERROR_SIZE = 2048 };

/* A subcommand numbers its own options from 0. Those for reading lists come after them. */
enum {
    CLI_OWN_OPTIONS_MAX = 16,
    CLI_COLUMN = CLI_OWN_OPTIONS_MAX,
    CLI_ENCODING,
    CLI_LANGUAGE,
    CLI_ALPHABET,
    CLI_OPTIONS_MAX
};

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
    const language *language;
    const hm_alphabet *alphabet;
} cli_arguments;

struct subcommand {
    const char *name;
    const char *summary;
    const char *operands; /* how they are written in the help; NULL if there are none */
    const char *details;
    cli_option options[CLI_OWN_OPTIONS_MAX];
    bool reads_lists;       /* so it takes --column and --encoding */
    bool has_language;      /* and --language and --alphabet */
    bool has_log;           /* reports go to its log, so that it never waits for stderr */
    bool reads_environment; /* --max-batch can be HANGBOT_MAX_BATCH */
    exit_status (*run)(const cli_arguments *arguments);
};

extern const subcommand serve_subcommand, play_subcommand, winrate_subcommand, solve_subcommand,
    plan_subcommand, words_subcommand, responses_subcommand, backup_subcommand, copy_db_subcommand;

/* For a program that loads lists but has no options of its own. */
const cli_arguments *cli_no_arguments(void);

/* Whether the alphabet is the language's, so that its word list and secrets can be played. */
bool cli_has_own_alphabet(const cli_arguments *arguments);

/* Reads the subcommand's arguments, which start at argv[1], and runs it. */
exit_status cli_run(const subcommand *subcommand, int argc, char **argv);

/* These print the message, and return the status to exit with. */
exit_status cli_fail(const char *format, ...) HM_PRINTF(1, 2);
exit_status cli_misuse(const cli_arguments *arguments, const char *format, ...) HM_PRINTF(2, 3);

/* These read an option's value, or report its misuse and return false. */
bool cli_number(const cli_arguments *arguments, size_t option, long least, long most, long *number);
bool cli_language(const cli_arguments *arguments, const char *code, const language **language);
bool cli_strategy(const cli_arguments *arguments, size_t option, const hm_strategy **strategy);

#endif
