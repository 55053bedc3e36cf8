/* Serves the page's files, which are compiled in. */
#include "core/array.h"
#include "core/embed.h"
#include "server/request/visitor.h"
#include "server/site/site.h"

#include <string.h>

#define SCRIPT "text/javascript; charset=utf-8"
#define STYLES "text/css; charset=utf-8"

#define PAGE_FILES(ROW)                                                                            \
    ROW(index_html, "index.html", "text/html; charset=utf-8")                                      \
    ROW(icon_svg, "icon.svg", "image/svg+xml")                                                     \
    ROW(base_css, "base.css", STYLES)                                                              \
    ROW(game_css, "game.css", STYLES)                                                              \
    ROW(panels_css, "panels.css", STYLES)                                                          \
    ROW(main_js, "main.js", SCRIPT)                                                                \
    ROW(answer_js, "answer.js", SCRIPT)                                                            \
    ROW(api_js, "api.js", SCRIPT)                                                                  \
    ROW(board_js, "board.js", SCRIPT)                                                              \
    ROW(challenges_js, "challenges.js", SCRIPT)                                                    \
    ROW(chat_js, "chat.js", SCRIPT)                                                                \
    ROW(dom_js, "dom.js", SCRIPT)                                                                  \
    ROW(game_js, "game.js", SCRIPT)                                                                \
    ROW(keys_js, "keys.js", SCRIPT)                                                                \
    ROW(links_js, "links.js", SCRIPT)                                                              \
    ROW(picture_js, "picture.js", SCRIPT)                                                          \
    ROW(requests_js, "requests.js", SCRIPT)                                                        \
    ROW(results_js, "results.js", SCRIPT)                                                          \
    ROW(settings_js, "settings.js", SCRIPT)                                                        \
    ROW(start_js, "start.js", SCRIPT)                                                              \
    ROW(thinking_js, "thinking.js", SCRIPT)                                                        \
    ROW(winrate_js, "winrate.js", SCRIPT)

#define EMBED_FILE(symbol, name, type) EMBED(symbol, "server/site/web/" name);
PAGE_FILES(EMBED_FILE)

#define LIST_FILE(symbol, name, type) {name, type, symbol},
static const struct { const char *name, *media_type, *text; } files[] = {PAGE_FILES(LIST_FILE)};

static const char policy[] = "default-src 'none'; script-src 'self'; style-src 'self'; "
                             "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                             "form-action 'none'; frame-ancestors 'none'";

static bool serve_file(exchange *exchange) {
    bool is_home = strcmp(exchange->path, "/") == 0;
    const char *name = is_home ? "index.html" : exchange->path + strlen("/page/");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].name, name) != 0)
            continue;
        if (is_home)
            visitor_identify(exchange, (char[VISITOR_TOKEN_LENGTH + 1]){0});
        exchange_add_header(exchange, "Content-Security-Policy", policy);
        exchange_add_header(exchange, "Cache-Control", "private, no-cache");
        hm_buffer_add(exchange_respond(exchange, files[i].media_type), files[i].text);
        return false;
    }
    return exchange_refuse(exchange, STATUS_NOT_FOUND, "The page has no such file.");
}

const endpoint page_files_endpoint = {
    .name = "web", .is_part_of_page = true, .receive = serve_file};
