#include "server/cli/cli.h"

#include <ctype.h>
#include <getopt.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long returns this plus the option's index. */
enum { FIRST_OPTION = 256 };

const cli_arguments *cli_no_arguments(void) {
    static const subcommand none;
    static cli_arguments arguments = {.subcommand = &none};
    arguments.language = language_english;
    arguments.alphabet = hm_alphabet_at(0);
    return &arguments;
}

bool cli_has_own_alphabet(const cli_arguments *arguments) {
    return strcmp(arguments->alphabet->name, arguments->language->code) == 0;
}

static const cli_option list_options[CLI_OPTIONS_MAX] = {
    [CLI_COLUMN] = {"column", "NAME_OR_NUMBER", "the column of a list that holds its words", NULL},
    [CLI_ENCODING] = {"encoding", "NAME", "a list's encoding, such as cp1250", NULL},
    [CLI_LANGUAGE] = {"language", "CODE", "the language to play in", "en"},
    [CLI_ALPHABET] = {"alphabet", "CODE", "that of your own lists, if not the language's", NULL},
};

/* The subcommand's option with this number, or NULL. */
static const cli_option *option_at(const subcommand *subcommand, int index) {
    if (index >= CLI_LANGUAGE)
        return subcommand->has_language ? &list_options[index] : NULL;
    if (index >= CLI_OWN_OPTIONS_MAX)
        return subcommand->reads_lists ? &list_options[index] : NULL;
    return subcommand->options[index].name ? &subcommand->options[index] : NULL;
}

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
    for (int i = 0; i < CLI_OPTIONS_MAX; i++) {
        const cli_option *option = option_at(subcommand, i);
        if (!option)
            continue;
        hm_buffer usage = HM_BUFFER(64);
        hm_buffer_printf(&usage, "--%s %s", option->name,
                         option->value_name ? option->value_name : "");
        printf("  %-23s %s", usage.text, option->help);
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

static bool is_encoding(const char *name) {
    iconv_t converter = iconv_open("UTF-8", name);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): iconv's failure value
    return converter != (iconv_t)-1 && iconv_close(converter) == 0 && name[0];
}

bool cli_language(const cli_arguments *arguments, const char *code, const language **language) {
    *language = language_named(code);
    if (*language)
        return true;
    hm_buffer codes = HM_BUFFER(128);
    for (size_t i = 0; language_at(i); i++)
        hm_buffer_printf(&codes, "%s%s", i ? ", " : "", language_at(i)->code);
    cli_misuse(arguments, "unknown language '%s': choose from %s%s", code, codes.text,
               hm_alphabet_named(code) ? ", or give your own lists and --alphabet" : "");
    return false;
}

static bool read_language(cli_arguments *arguments) {
    const char *code = arguments->values[CLI_LANGUAGE];
    if (!cli_language(arguments, code ? code : "en", &arguments->language))
        return false;
    const char *name = arguments->values[CLI_ALPHABET];
    arguments->alphabet = hm_alphabet_named(name ? name : arguments->language->code);
    if (arguments->alphabet)
        return true;
    hm_buffer names = HM_BUFFER(128);
    for (size_t i = 0; hm_alphabet_at(i); i++)
        hm_buffer_printf(&names, "%s%s", i ? ", " : "", hm_alphabet_at(i)->name);
    cli_misuse(arguments, "unknown alphabet '%s': choose from %s", name ? name : code, names.text);
    return false;
}

static exit_status check_and_run(cli_arguments *arguments) {
    const char *column = arguments->values[CLI_COLUMN];
    const char *encoding = arguments->values[CLI_ENCODING];
    if (arguments->operand_count > 0 && !arguments->subcommand->operands)
        return cli_misuse(arguments, "unexpected argument '%s'", arguments->operands[0]);
    if (column && column[strspn(column, "0")] == '\0')
        return cli_misuse(arguments, "--column must be a heading, or a number from 1");
    if (encoding && !is_encoding(encoding))
        return cli_misuse(arguments, "unknown --encoding '%s': 'iconv -l' lists them", encoding);
    return read_language(arguments) ? arguments->subcommand->run(arguments) : EXIT_USAGE;
}

exit_status cli_run(const subcommand *subcommand, int argc, char **argv) {
    cli_arguments arguments = {.subcommand = subcommand};
    struct option known[CLI_OPTIONS_MAX + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0, count = 1; i < CLI_OPTIONS_MAX; i++) {
        const cli_option *option = option_at(subcommand, i);
        if (!option)
            continue;
        known[count++] =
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
    return check_and_run(&arguments);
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
