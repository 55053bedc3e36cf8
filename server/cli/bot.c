#include "server/cli/bot.h"
#include "server/entropy.h"

bool bot_load_words(bot *bot, const char *dictionary_path, const char *secrets_path,
                    const hm_strategy *strategy) {
    if (secrets_path && !load_list(secrets_path, &bot->own_secrets))
        return false;
    hm_list list;
    bool is_loaded = load_list(dictionary_path, &list) && load_brain(&list, &bot->brain);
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

void bot_close(bot *bot) {
    odds_free(bot->odds);
    secrets_free(bot->secrets);
    hm_list_free(&bot->own_secrets);
    lexicon_free(bot->lexicon);
    remarks_free(bot->remarks);
    store_close(bot->store);
    load_free_brain(&bot->brain);
}
