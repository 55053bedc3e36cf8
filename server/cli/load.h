/* Loads what the subcommands are pointed at. Whatever fails here has said why on stderr. */
#ifndef SERVER_CLI_LOAD_H
#define SERVER_CLI_LOAD_H

#include "db/store.h"
#include "server/cli/cli.h"

#define DICTIONARY_OPTION                                                                          \
    { "dictionary", "FILE", "the words that the bot knows (default: the language's)", NULL }
#define SECRETS_OPTION                                                                             \
    { "secrets", "FILE", "your own words and phrases for players to guess", NULL }
#define DB_OPTION                                                                                  \
    { "db", "PATH_OR_URL", "an SQLite file, or a postgresql:// URL", "hangbot.db" }

/*
 * Reads a word list by --column, --encoding and --alphabet, and says what it found; or reads the
 * language's own
 * if `path` is NULL. Free it whatever the result.
 */
bool load_list(const cli_arguments *arguments, const char *path, hm_list *list);
/* The same for a file of secrets, among which words that differ by an accent are different. */
bool load_secrets(const cli_arguments *arguments, const char *path, hm_list *list);
/* Whether writing to one path would overwrite the other. Either may be NULL. */
bool load_is_same_file(const char *one, const char *other);

typedef struct {
    hm_dictionary *dictionary;
    hm_solver *solver;
} loaded_solver;

/*
 * Builds a dictionary and a solver from a list, which may then be freed. `path` names the list in
 * an error. Free the result even after a failure.
 */
bool load_solver(const hm_list *list, const char *path, loaded_solver *loaded);
/* Prepares the plan, unless the `only` strategy to be played needs none. NULL stands for all. */
bool load_plan(loaded_solver *loaded, const hm_strategy *only, int lives);
void load_free_solver(loaded_solver *loaded);

/*
 * Reads the environment variable, or the file named in NAME_FILE, into a string that the caller
 * frees. It is NULL if neither is set.
 */
bool load_credential(const char *name, char **credential);

/* Opens a database and, for a writer, adds the shipped remarks. Returns NULL if it cannot. */
store *load_store(const char *location, store_access access);
/* The same for a DB_OPTION, whose value may instead be in the file that HANGBOT_DB_FILE names. */
store *load_chosen_store(const cli_arguments *arguments, size_t option, store_access access);

#endif
