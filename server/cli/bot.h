/* What a front end needs in order to chat: a world for each language that is on, and a store. */
#ifndef SERVER_CLI_BOT_H
#define SERVER_CLI_BOT_H

#include "server/chat/chat.h"
#include "server/cli/load.h"
#include "server/dispatch/dispatch.h"

typedef struct {
    const cli_arguments *arguments; /* for how lists are read, and the default language */
    const char *dictionary_path, *secrets_path; /* the default language's, or NULL */
    const hm_strategy *strategy;
    bool is_on[LANGUAGES_MAX]; /* besides the default and English, by language_at */
} bot_options;

typedef struct {
    bot_options options;
    size_t count;
    chat_world worlds[LANGUAGES_MAX];
    loaded_solver solvers[LANGUAGES_MAX];
    hm_list own_secrets;
    store *store;
} bot;

/* These say why they failed on stderr. Start from a zeroed bot, and close it whatever happens. */
bool bot_load_words(bot *bot, bot_options options);
/* Takes over the store, which may be NULL if it could not be opened. */
bool bot_use_store(bot *bot, store *store);
bool bot_start_odds(bot *bot);
/* Reads the secrets and the remarks again, under a running server. What fails stays as it was. */
void bot_reload(bot *bot, dispatch *dispatch);
void bot_close(bot *bot);

#endif
