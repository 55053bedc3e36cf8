#include "server/cli/bot.h"
#include "server/environment.h"
#include "server/http/http.h"
#include "server/links/links.h"
#include "server/log.h"
#include "server/request/token.h"
#include "server/request/url.h"

#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LISTEN,
    DB,
    DICTIONARY,
    SECRETS,
    LANGUAGES,
    STRATEGY,
    MAX_BATCH,
    RATE_LIMIT,
    TRUSTED_PROXIES,
    NO_WEB,
    LOG_LEVEL
};

typedef struct {
    listener listener;
    dispatch_settings dispatch;
    bot_options options;
    char *credentials[ROUTES_MAX];
    char public_url[URL_SIZE];
    router router;
    links links;
    bot bot;
} server;

static bool read_languages(const cli_arguments *arguments, bot_options *options) {
    const char *codes = arguments->values[LANGUAGES];
    for (; codes && *(codes += strspn(codes, ", ")); codes += strcspn(codes, ", ")) {
        hm_buffer code = HM_BUFFER(64);
        hm_buffer_add_bytes(&code, codes, strcspn(codes, ", "));
        const language *language = NULL;
        if (!cli_language(arguments, code.text, &language))
            return false;
        options->is_on[language - language_at(0)] = true;
    }
    return true;
}

static bool read_options(const cli_arguments *arguments, server *server) {
    const char *const *values = arguments->values;
    if (!listener_parse(&server->listener, values[LISTEN])) {
        cli_misuse(arguments, "--listen must be HOST:PORT, such as 127.0.0.1:8080, not '%s'",
                   values[LISTEN]);
        return false;
    }
    if (!log_set_level(values[LOG_LEVEL])) {
        cli_misuse(arguments, "--log-level must be error, warning, info or debug");
        return false;
    }
    if (values[TRUSTED_PROXIES] &&
        !client_parse_proxies(values[TRUSTED_PROXIES], &server->router.service.proxies)) {
        cli_misuse(arguments,
                   "--trusted-proxies must be up to %d addresses or networks, such as "
                   "127.0.0.1,10.0.0.0/8",
                   CLIENT_PROXIES_MAX);
        return false;
    }
    server->options = (bot_options){arguments, values[DICTIONARY], .secrets_path = values[SECRETS]};
    server->router.service.has_page = !values[NO_WEB];
    long max_batch = 0;
    long rate_limit = 0;
    bool is_valid = cli_strategy(arguments, STRATEGY, &server->options.strategy) &&
                    read_languages(arguments, &server->options) &&
                    cli_number(arguments, MAX_BATCH, 1, LIMIT_BATCH_MESSAGES, &max_batch) &&
                    cli_number(arguments, RATE_LIMIT, 0, LIMIT_RATE_MAX, &rate_limit);
    server->dispatch = (dispatch_settings){(size_t)max_batch, (unsigned)rate_limit};
    return is_valid;
}

static bool read_credentials(server *server) {
    for (size_t i = 0; i < routes_count(); i++) {
        const endpoint *endpoint = routes_at(i)->endpoint;
        if (endpoint->credential_name &&
            !load_credential(endpoint->credential_name, &server->credentials[i]))
            return false;
        const char *credential = server->router.credentials[i] = server->credentials[i];
        const char *problem = credential && endpoint->check_settings
                                  ? endpoint->check_settings(&server->router.service, credential)
                                  : NULL;
        if (problem) {
            cli_fail("cannot use %s: %s", endpoint->credential_name, problem);
            return false;
        }
    }
    return true;
}

static bool read_links(server *server) {
    for (size_t i = 0; i < LINK_KIND_COUNT; i++) {
        const link_kind *kind = link_kinds[i];
        char *credential = NULL;
        if (!load_credential(kind->credential_name, &credential))
            return false;
        const char *problem = links_add(&server->links, kind, credential, &server->router.service);
        if (problem) {
            cli_fail("cannot use the %s link: %s", kind->name, problem);
            return false;
        }
    }
    return true;
}

static bool read_public_url(server *server) {
    const char *given = environment_get("HANGBOT_PUBLIC_URL", NULL);
    if (!given)
        return true;
    hm_buffer url = hm_buffer_over(server->public_url, sizeof server->public_url);
    hm_buffer_add_bytes(&url, given, strlen(given) - (given[strlen(given) - 1] == '/'));
    server->router.service.public_url = url.text;
    bool is_valid = url_parse(url.text, &(url_parts){0}) && !url.overflowed;
    if (!is_valid)
        cli_fail("HANGBOT_PUBLIC_URL must be the base URL that callers see, such as "
                 "https://bot.example");
    return is_valid;
}

static bool is_local_trial(const server *server) {
    for (size_t i = 0; i < routes_count(); i++)
        if (server->credentials[i])
            return false;
    return server->listener.is_loopback && !server->router.service.public_url;
}

static void log_gateways(const router *router) {
    hm_buffer on = HM_BUFFER(256);
    hm_buffer closed = HM_BUFFER(256);
    for (size_t i = 0; i < routes_count(); i++) {
        const route *route = routes_at(i);
        bool needs_token = !router->credentials[i] && !router->service.is_local_trial;
        if (route->endpoint->credential_name && routes_is_on(router, route))
            hm_buffer_printf(needs_token ? &closed : &on, " %s", route->path);
    }
    log_write(LOG_INFO, "routes that are on%s:%s",
              router->service.is_local_trial ? ", for local trials only" : "",
              on.length ? on.text : " none");
    if (closed.length > 0)
        log_write(LOG_WARNING, "closed until " TOKEN_NAME " is set:%s", closed.text);
}

/* Returns false if stdout is full: waiting for its reader would leave signals unanswered. */
static bool announce(const server *server) {
    if (poll(&(struct pollfd){fileno(stdout), POLLOUT, 0}, 1, 0) == 0)
        return false;
    const listener *listener = &server->listener;
    bool is_trial = server->router.service.is_local_trial;
    printf("listening on http://%s:%u\n\nThink of a word, and send a blank for each letter:\n"
           "  curl %s-d userkey=me -d 'msg=hangman: _____' http://%s:%u/webhook\n\n",
           listener->host, listener->port,
           is_trial ? "" : "-H \"Authorization: Bearer $" TOKEN_NAME "\" ", listener->host,
           listener->port);
    if (server->router.service.has_page)
        printf("Or play in a browser: http://%s:%u/\n\n", listener->host, listener->port);
    fflush(stdout);
    return true;
}

static exit_status serve_until_signalled(server *server, const sigset_t *signals) {
    service *service = &server->router.service;
    service->worlds = server->bot.worlds;
    service->is_local_trial = is_local_trial(server);
    service->dispatch = dispatch_start(server->bot.store, service->worlds, server->dispatch);
    http *http = service->dispatch ? http_start(&server->listener, &server->router) : NULL;
    if (http) {
        log_gateways(&server->router);
        bool is_announced = announce(server);
        if (!links_start(&server->links))
            log_write(LOG_ERROR, "cannot start the links' threads");
        if (!bot_start_odds(&server->bot))
            log_write(LOG_ERROR, "cannot start the thread that works out the odds");
        for (int taken = 0; taken != SIGINT && taken != SIGTERM;) {
            taken = sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = 1});
            if (taken == SIGHUP)
                bot_reload(&server->bot, service->dispatch);
            http_enforce_deadlines(http);
            is_announced = is_announced || announce(server);
        }
        log_write(LOG_INFO, "stopping");
        links_stop(&server->links);
        http_stop(http);
    }
    dispatch_free(service->dispatch);
    return http ? EXIT_DONE : cli_fail("cannot start the server's threads");
}

static bool open_listener(listener *listener) {
    hm_buffer error = HM_BUFFER(CLI_ERROR_SIZE);
    if (!listener_open(listener, &error))
        cli_fail("%s", error.text);
    return error.length == 0;
}

/* Every thread inherits the mask, so that the signals reach only sigtimedwait. */
static sigset_t take_over_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGHUP, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return signals;
}

/*
 * Once a large block has been freed, glibc keeps all later ones up to that size. The scratch space
 * of starting up would then stay resident for good.
 */
static void give_back_large_blocks(void) {
#ifdef M_MMAP_THRESHOLD
    enum { LARGE_BLOCK = 1 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    mallopt(M_TRIM_THRESHOLD, LARGE_BLOCK);
#endif
}

static exit_status run(const cli_arguments *arguments) {
    server server = {0};
    if (!read_options(arguments, &server))
        return EXIT_USAGE;
    give_back_large_blocks();
    /* Until the server listens there is nothing to reload. */
    signal(SIGHUP, SIG_IGN);
    log_start();
    exit_status status = EXIT_FAILED;
    if (read_public_url(&server) && read_credentials(&server) && read_links(&server) &&
        open_listener(&server.listener) && bot_load_words(&server.bot, server.options) &&
        bot_use_store(&server.bot, load_chosen_store(arguments, DB, STORE_WRITER))) {
        sigset_t signals = take_over_signals();
        status = serve_until_signalled(&server, &signals);
    }
    links_free(&server.links);
    bot_close(&server.bot);
    for (size_t i = 0; i < ROUTES_MAX; i++)
        free(server.credentials[i]);
    return status;
}

const subcommand serve_subcommand = {
    .name = "serve",
    .summary = "Play over HTTP and in chat apps",
    .details = "These connect it to a chat service, with no public address. See hangbot(1).\n"
               "  Telegram  HANGBOT_TELEGRAM_TOKEN\n"
               "  Discord   HANGBOT_DISCORD_TOKEN\n"
               "  XMPP      HANGBOT_XMPP_JID, HANGBOT_XMPP_PASSWORD\n"
               "  IRC       HANGBOT_IRC_URL, as ircs://HOST:PORT/CHANNEL,CHANNEL\n\n"
               "Credentials come only from the environment, or from a file named in NAME_FILE.\n"
               "Without " TOKEN_NAME ", the webhook serves only local trials.",
    .options =
        {
            [LISTEN] = {"listen", "HOST:PORT", "where to listen; port 0 picks one",
                        "127.0.0.1:8080"},
            [DB] = DB_OPTION,
            [DICTIONARY] = DICTIONARY_OPTION,
            [SECRETS] = SECRETS_OPTION,
            [LANGUAGES] = {"languages", "LIST", "more that players may choose, such as fr,de,es",
                           NULL},
            [STRATEGY] = {"strategy", "NAME", "for players who have not chosen one", "classic"},
            [MAX_BATCH] = {"max-batch", "N", "the most messages in one commit", "256"},
            [RATE_LIMIT] = {"rate-limit", "N", "one player's messages a minute; 0 for no limit",
                            "120"},
            [TRUSTED_PROXIES] = {"trusted-proxies", "LIST",
                                 "addresses whose X-Forwarded-For is believed", NULL},
            [NO_WEB] = {"no-web", NULL, "turn off the web page and its routes", NULL},
            [LOG_LEVEL] = {"log-level", "LEVEL", "error, warning, info or debug", "info"},
        },
    .reads_environment = true,
    .reads_lists = true,
    .has_language = true,
    .has_log = true,
    .run = run,
};
