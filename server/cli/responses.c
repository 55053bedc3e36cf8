#include "server/cli/load.h"
#include "server/content/remarks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DB };

static void print_response(void *context, const store_response *response) {
    const char *kind = context;
    if (!kind || strcmp(kind, response->kind) == 0)
        printf("%" PRId64 "\t%s\t%s\n", response->id, response->kind, response->text);
}

static exit_status list(store *store, char *const *operands) {
    if (store_list_responses(store, print_response, operands[0]) != STORE_OK)
        return cli_fail("cannot read the responses: %s", store_error(store));
    return EXIT_DONE;
}

static exit_status add(store *store, char *const *operands) {
    store_response response = {.kind = operands[0], .text = operands[1]};
    if (store_add_response(store, &response) != STORE_OK)
        return cli_fail("cannot add the response: %s", store_error(store));
    if (response.id == 0)
        return cli_fail("that response is there already");
    print_response(NULL, &response);
    return EXIT_DONE;
}

static exit_status remove_by_id(store *store, char *const *operands) {
    bool was_there = false;
    if (store_remove_response(store, strtoll(operands[0], NULL, 10), &was_there) != STORE_OK)
        return cli_fail("cannot remove the response: %s", store_error(store));
    return was_there ? EXIT_DONE : cli_fail("there is no response %s", operands[0]);
}

static bool is_kind(const cli_arguments *arguments, const char *name) {
    if (remark_kind_named(name) != REMARK_KINDS)
        return true;
    hm_buffer kinds = HM_BUFFER(256);
    for (remark_kind kind = 0; kind < REMARK_KINDS; kind++)
        hm_buffer_printf(&kinds, "%s%s", kind ? ", " : "", remark_kind_name(kind));
    cli_misuse(arguments, "unknown kind '%s': choose from %s", name, kinds.text);
    return false;
}

static exit_status with_store(const cli_arguments *arguments, store_access access,
                              exit_status (*action)(store *store, char *const *operands)) {
    store *store = load_chosen_store(arguments, DB, access);
    exit_status status = store ? action(store, arguments->operands + 1) : EXIT_FAILED;
    store_close(store);
    return status;
}

static exit_status run(const cli_arguments *arguments) {
    char *const *operands = arguments->operands;
    size_t count = arguments->operand_count;
    if ((count == 1 || count == 2) && strcmp(operands[0], "list") == 0) {
        if (count == 2 && !is_kind(arguments, operands[1]))
            return EXIT_USAGE;
        return with_store(arguments, STORE_READER, list);
    }
    if (count == 3 && strcmp(operands[0], "add") == 0) {
        if (!is_kind(arguments, operands[1]))
            return EXIT_USAGE;
        const char *problem = remark_problem(operands[2]);
        return problem ? cli_misuse(arguments, "that cannot be a response: %s", problem)
                       : with_store(arguments, STORE_EDITOR, add);
    }
    if (count == 2 && strcmp(operands[0], "remove") == 0) {
        if (!operands[1][0] || operands[1][strspn(operands[1], "0123456789")])
            return cli_misuse(arguments, "remove takes the number that list shows");
        return with_store(arguments, STORE_EDITOR, remove_by_id);
    }
    return cli_misuse(arguments, "expected %s", arguments->subcommand->operands);
}

const subcommand responses_subcommand = {
    .name = "responses",
    .summary = "List or edit the bot's remarks",
    .operands = "list [KIND] | add KIND TEXT | remove ID",
    .details =
        "A server reads them at start and on SIGHUP. On SQLite, stop it before you add or remove.",
    .options = {[DB] = DB_OPTION},
    .reads_environment = true,
    .run = run,
};
