#include "server/cli/cli.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long returns this plus the option's index. */
enum { FIRST_OPTION = 256 };

static void complain(const char *format, va_list arguments) HM_PRINTF(1, 0);
static void complain(const char *format, va_list arguments) {
    fputs("hangbot: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

exit_status cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return EXIT_FAILED;
}

exit_status cli_misuse(const cli_arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    complain(format, values);
    va_end(values);
    fprintf(stderr, "Try 'hangbot %s --help'.\n", arguments->subcommand->name);
    return EXIT_USAGE;
}

static void print_help(const subcommand *subcommand) {
    printf("Usage: hangbot %s [OPTION]...%s%s\n\n%s.\n", subcommand->name,
           subcommand->operands ? " " : "", subcommand->operands ? subcommand->operands : "",
           subcommand->summary);
    if (subcommand->details)
        printf("\n%s\n", subcommand->details);
    putchar('\n');
    for (const cli_option *option = subcommand->options; option->name; option++) {
        hm_buffer usage = HM_BUFFER(64);
        hm_buffer_printf(&usage, "--%s %s", option->name,
                         option->value_name ? option->value_name : "");
        printf("  %-20s %s", usage.text, option->help);
        if (option->fallback)
            printf(" (default: %s)", option->fallback);
        putchar('\n');
    }
    if (subcommand->reads_environment)
        puts("\nEach option can come from the environment: --db is HANGBOT_DB.");
}

static const char *from_environment(const cli_option *option) {
    hm_buffer name = HM_BUFFER(64);
    hm_buffer_add(&name, "HANGBOT_");
    for (const char *at = option->name; *at; at++)
        hm_buffer_add_char(&name, (char)(*at == '-' ? '_' : toupper((unsigned char)*at)));
    const char *value = getenv(name.text);
    if (!value || !value[0])
        return NULL;
    if (option->value_name)
        return value;
    bool is_off = strcmp(value, "0") == 0 || strcasecmp(value, "false") == 0 ||
                  strcasecmp(value, "no") == 0 || strcasecmp(value, "off") == 0;
    return is_off ? NULL : "";
}

exit_status cli_run(const subcommand *subcommand, int argc, char **argv) {
    cli_arguments arguments = {.subcommand = subcommand};
    struct option known[CLI_OPTIONS_MAX + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; subcommand->options[i].name; i++) {
        const cli_option *option = &subcommand->options[i];
        known[i + 1] =
            (struct option){option->name, option->value_name ? required_argument : no_argument,
                            NULL, FIRST_OPTION + i};
        const char *inherited = subcommand->reads_environment ? from_environment(option) : NULL;
        arguments.values[i] = inherited ? inherited : option->fallback;
    }

    for (int found = 0; (found = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (found == 'h') {
            print_help(subcommand);
            return EXIT_DONE;
        }
        if (found == ':')
            return cli_misuse(&arguments, "%s needs a value", argv[optind - 1]);
        if (found < FIRST_OPTION && optopt > 0 && optopt < FIRST_OPTION)
            return cli_misuse(&arguments, "unknown option -%c", optopt);
        if (found < FIRST_OPTION)
            return cli_misuse(&arguments, "unknown option %.*s%s",
                              (int)strcspn(argv[optind - 1], "="), argv[optind - 1],
                              subcommand->operands ? " (put -- before it if it is no option)" : "");
        arguments.values[found - FIRST_OPTION] = optarg ? optarg : "";
        arguments.is_given[found - FIRST_OPTION] = true;
    }
    arguments.operands = argv + optind;
    arguments.operand_count = (size_t)(argc - optind);
    if (arguments.operand_count > 0 && !subcommand->operands)
        return cli_misuse(&arguments, "unexpected argument '%s'", arguments.operands[0]);
    return subcommand->run(&arguments);
}

bool cli_number(const cli_arguments *arguments, size_t option, long least, long most,
                long *number) {
    const char *text = arguments->values[option];
    char *end = NULL;
    *number = strtol(text, &end, 10);
    if (end > text && *end == '\0' && *number >= least && *number <= most)
        return true;
    cli_misuse(arguments, "--%s must be a whole number from %ld to %ld, not '%s'",
               arguments->subcommand->options[option].name, least, most, text);
    return false;
}

bool cli_strategy(const cli_arguments *arguments, size_t option, const hm_strategy **strategy) {
    *strategy = hm_strategy_named(arguments->values[option]);
    if (*strategy)
        return true;
    hm_buffer names = HM_BUFFER(128);
    for (size_t i = 0; i < hm_strategy_count(); i++)
        hm_buffer_printf(&names, "%s%s", i ? ", " : "", hm_strategy_at(i)->name);
    cli_misuse(arguments, "unknown strategy '%s': choose from %s", arguments->values[option],
               names.text);
    return false;
}
