#include "server/cli/bot.h"
#include "server/entropy.h"
#include "server/log.h"

#include <malloc.h>
#include <pthread.h>

/* A large dictionary takes seconds, so each world is loaded on a thread of its own. */
typedef struct {
    cli_arguments arguments;
    const char *dictionary_path;
    const hm_list *own_secrets;
    chat_world *world;
    loaded_solver *loaded;
    pthread_t thread;
    bool has_thread, is_loaded;
} loader;

static void *load_world(void *context) {
    loader *loader = context;
    hm_list list;
    bool has_solver = load_list(&loader->arguments, loader->dictionary_path, &list) &&
                      load_solver(&list, loader->dictionary_path, loader->loaded);
    if (has_solver && !hm_alphabet_is_english(list.alphabet)) {
        loader->world->spellings = spellings_new(&list, loader->world->language);
        has_solver = loader->world->spellings != NULL;
        if (!has_solver)
            cli_fail("%s", hm_status_text(HM_NO_MEMORY));
    }
    hm_list_free(&list);
    /* Whatever the default strategy, a player can switch to the expert. */
    if (!has_solver || !load_plan(loader->loaded, NULL, HM_BOT_LIVES))
        return NULL;
    loader->world->solver = loader->loaded->solver;
    hm_buffer error = HM_BUFFER(CLI_ERROR_SIZE);
    loader->is_loaded = world_open(loader->world, loader->own_secrets, &error);
    if (!loader->is_loaded)
        cli_fail("%s: %s", loader->world->language->name, error.text);
    return NULL;
}

static loader add_world(bot *bot, cli_arguments arguments) {
    chat_world *world = &bot->worlds[bot->count];
    *world = (chat_world){.language = arguments.language,
                          .alphabet = arguments.alphabet,
                          .strategy = bot->options.strategy,
                          .draw_unguessable = entropy_draw};
    if (world > bot->worlds)
        world[-1].next = world;
    return (loader){arguments, .world = world, .loaded = &bot->solvers[bot->count++]};
}

static bool load_worlds(bot *bot) {
    const cli_arguments *arguments = bot->options.arguments;
    loader loaders[LANGUAGES_MAX];
    *loaders = add_world(bot, *arguments);
    loaders->dictionary_path = bot->options.dictionary_path;
    loaders->own_secrets = bot->options.secrets_path ? &bot->own_secrets : NULL;
    for (size_t i = 0; language_at(i); i++) {
        const language *language = language_at(i);
        /* English is always on, so that every stored game in it can be finished. */
        if (language == arguments->language ||
            !(bot->options.is_on[i] || language == language_english))
            continue;
        loader *loader = &loaders[bot->count];
        *loader = add_world(bot, (cli_arguments){arguments->subcommand, .language = language,
                                                 .alphabet = hm_alphabet_named(language->code)});
        loader->has_thread = pthread_create(&loader->thread, NULL, load_world, loader) == 0;
    }
    bool is_loaded = true;
    for (loader *loader = loaders; loader < loaders + bot->count; loader++) {
        if (loader->has_thread)
            pthread_join(loader->thread, NULL);
        else
            load_world(loader);
        is_loaded &= loader->is_loaded;
    }
#ifdef __GLIBC__
    malloc_trim(0); /* the scratch space of loading lies between blocks that stay */
#endif
    return is_loaded;
}

bool bot_load_words(bot *bot, bot_options options) {
    /* A language's own lists are no use in another alphabet, so one list may serve for both. */
    if (!cli_has_own_alphabet(options.arguments)) {
        options.secrets_path =
            options.secrets_path ? options.secrets_path : options.dictionary_path;
        options.dictionary_path =
            options.dictionary_path ? options.dictionary_path : options.secrets_path;
    }
    bot->options = options;
    return (!options.secrets_path ||
            load_secrets(options.arguments, options.secrets_path, &bot->own_secrets)) &&
           load_worlds(bot);
}

/* The database holds the English remarks. Returns false, and keeps the old ones, if it fails. */
static bool load_remarks(bot *bot) {
    chat_world *english = bot->worlds;
    while (english->language != language_english)
        english++;
    remarks *remarks = remarks_load(bot->store);
    if (remarks) {
        remarks_free(english->remarks);
        english->remarks = remarks;
    }
    return remarks != NULL;
}

bool bot_use_store(bot *bot, store *store) {
    bot->store = store;
    if (!store || load_remarks(bot))
        return store != NULL;
    cli_fail("cannot read the responses: %s", store_error(store));
    return false;
}

bool bot_start_odds(bot *bot) {
    bool has_started = true;
    for (chat_world *world = bot->worlds; world; world = world->next)
        has_started &= odds_start(world->odds, world > bot->worlds);
    return has_started;
}

/* Carries any new secrets to the writer's thread, and brings the old ones back to be freed. */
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
        secrets *secrets = bot->worlds->secrets;
        bot->own_secrets = reload->list;
        bot->worlds->secrets = reload->secrets;
        reload->list = list;
        reload->secrets = secrets;
        log_write(LOG_INFO, "reloaded the secrets: %zu", bot->own_secrets.count);
    }
    if (load_remarks(bot))
        log_write(LOG_INFO, "reloaded the remarks");
    else
        log_write(LOG_ERROR, "the remarks stay as they were: %s", store_error(bot->store));
}

void bot_reload(bot *bot, dispatch *dispatch) {
    reload reload = {.bot = bot};
    const char *path = bot->options.secrets_path;
    if (path && load_secrets(bot->options.arguments, path, &reload.list))
        reload.secrets = secrets_new(bot->worlds->language, &reload.list);
    if (path && !reload.secrets)
        log_write(LOG_ERROR, "the secrets stay as they were, since their list cannot be used");
    dispatch_run_task(dispatch, swap_content, &reload);
    secrets_free(reload.secrets);
    hm_list_free(&reload.list);
}

void bot_close(bot *bot) {
    for (size_t i = 0; i < bot->count; i++) {
        world_close(&bot->worlds[i]);
        load_free_solver(&bot->solvers[i]);
    }
    hm_list_free(&bot->own_secrets);
    store_close(bot->store);
}
