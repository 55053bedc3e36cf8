#include "server/cli/bot.h"
#include "server/entropy.h"
#include "server/log.h"

bool bot_load_words(bot *bot, const cli_arguments *arguments, const char *dictionary_path,
                    const char *secrets_path, const hm_strategy *strategy) {
    bot->arguments = arguments;
    if (secrets_path && !load_list(arguments, secrets_path, &bot->own_secrets))
        return false;
    hm_list list;
    bool is_loaded = load_list(arguments, dictionary_path, &list) &&
                     load_brain(&list, dictionary_path, &bot->brain);
    hm_list_free(&list);
    /* Whatever the default strategy, a player can switch to the expert. */
    if (!is_loaded || !load_plan(&bot->brain, NULL, HM_BOT_LIVES))
        return false;
    hm_buffer error = HM_BUFFER(CLI_ERROR_SIZE);
    bot->lexicon = lexicon_new(lexicon_english, &error);
    if (!bot->lexicon) {
        cli_fail("%s", error.text);
        return false;
    }
    bot->secrets = secrets_new(secrets_path ? &bot->own_secrets : NULL);
    bot->odds = odds_new(bot->brain.solver);
    bot->world = (chat_world){.solver = bot->brain.solver,
                              .strategy = strategy,
                              .secrets = bot->secrets,
                              .odds = bot->odds,
                              .lexicon = bot->lexicon,
                              .catalogue = &catalogue_english,
                              .draw_unguessable = entropy_draw};
    if (!bot->secrets || !bot->odds)
        cli_fail("%s", hm_status_text(HM_NO_MEMORY));
    return bot->secrets && bot->odds;
}

bool bot_use_store(bot *bot, store *store) {
    bot->store = store;
    if (!store)
        return false;
    bot->world.remarks = bot->remarks = remarks_load(store);
    if (!bot->remarks)
        cli_fail("cannot read the responses: %s", store_error(store));
    return bot->remarks != NULL;
}

/* It comes with the new secrets, if there are any, and leaves with whatever is no longer used. */
typedef struct {
    bot *bot;
    hm_list list;
    secrets *secrets;
} reload;

static void swap_content(void *context) {
    reload *reload = context;
    bot *bot = reload->bot;
    if (reload->secrets) {
        hm_list list = bot->own_secrets;
        secrets *secrets = bot->secrets;
        bot->own_secrets = reload->list;
        bot->world.secrets = bot->secrets = reload->secrets;
        reload->list = list;
        reload->secrets = secrets;
        log_write(LOG_INFO, "reloaded the secrets: %zu", bot->own_secrets.count);
    }
    remarks *remarks = remarks_load(bot->store);
    if (!remarks) {
        log_write(LOG_ERROR, "the remarks stay as they were: %s", store_error(bot->store));
        return;
    }
    remarks_free(bot->remarks);
    bot->world.remarks = bot->remarks = remarks;
    log_write(LOG_INFO, "reloaded the remarks");
}

void bot_reload(bot *bot, const char *secrets_path, dispatch *dispatch) {
    reload reload = {.bot = bot};
    if (secrets_path && load_list(bot->arguments, secrets_path, &reload.list))
        reload.secrets = secrets_new(&reload.list);
    if (secrets_path && !reload.secrets)
        log_write(LOG_ERROR, "the secrets stay as they were, since their list cannot be used");
    dispatch_run_errand(dispatch, swap_content, &reload);
    secrets_free(reload.secrets);
    hm_list_free(&reload.list);
}

void bot_close(bot *bot) {
    odds_free(bot->odds);
    secrets_free(bot->secrets);
    hm_list_free(&bot->own_secrets);
    lexicon_free(bot->lexicon);
    remarks_free(bot->remarks);
    store_close(bot->store);
    load_free_brain(&bot->brain);
}
