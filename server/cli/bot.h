/* All that a front end needs in order to chat: the world, and a store. */
#ifndef SERVER_CLI_BOT_H
#define SERVER_CLI_BOT_H

#include "server/chat/chat.h"
#include "server/cli/load.h"
#include "server/dispatch/dispatch.h"

typedef struct {
    const cli_arguments *arguments; /* for how lists are read */
    chat_world world;
    store *store;
    brain brain;
    hm_list own_secrets;
    secrets *secrets;
    odds *odds;
    remarks *remarks;
    lexicon *lexicon;
} bot;

/* These say why they failed on stderr. Start from a zeroed bot, and close it whatever happens. */
bool bot_load_words(bot *bot, const cli_arguments *arguments, const char *dictionary_path,
                    const char *secrets_path, const hm_strategy *strategy);
/* Takes over the store, which may be NULL if it could not be opened. */
bool bot_use_store(bot *bot, store *store);
/* Reads the secrets and the remarks again, under a running server. What fails stays as it was. */
void bot_reload(bot *bot, const char *secrets_path, dispatch *dispatch);
void bot_close(bot *bot);

#endif
