/* Serves the page's files, which are compiled in. */
#include "core/array.h"
#include "core/embed.h"
#include "server/chat/view/render.h"
#include "server/content/catalogue.h"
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
    ROW(flower_js, "flower.js", SCRIPT)                                                            \
    ROW(game_js, "game.js", SCRIPT)                                                                \
    ROW(keys_js, "keys.js", SCRIPT)                                                                \
    ROW(language_js, "language.js", SCRIPT)                                                        \
    ROW(links_js, "links.js", SCRIPT)                                                              \
    ROW(picture_js, "picture.js", SCRIPT)                                                          \
    ROW(player_js, "player.js", SCRIPT)                                                            \
    ROW(preview_js, "preview.js", SCRIPT)                                                          \
    ROW(requests_js, "requests.js", SCRIPT)                                                        \
    ROW(results_js, "results.js", SCRIPT)                                                          \
    ROW(settings_js, "settings.js", SCRIPT)                                                        \
    ROW(start_js, "start.js", SCRIPT)                                                              \
    ROW(text_js, "text.js", SCRIPT)                                                                \
    ROW(thinking_js, "thinking.js", SCRIPT)                                                        \
    ROW(winrate_js, "winrate.js", SCRIPT)

#define EMBED_FILE(symbol, name, type) EMBED(symbol, "server/site/web/" name);
PAGE_FILES(EMBED_FILE)

#define LIST_FILE(symbol, name, type) {name, type, symbol},
static const struct { const char *name, *media_type, *text; } files[] = {PAGE_FILES(LIST_FILE)};

static const char policy[] = "default-src 'none'; script-src 'self'; style-src 'self'; "
                             "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                             "form-action 'none'; frame-ancestors 'none'";

/* Adds the HTML up to the end of `mark`, which it holds, and returns the rest. */
static const char *add_through(hm_buffer *out, const char *html, const char *mark) {
    const char *rest = strstr(html, mark) + strlen(mark);
    hm_buffer_add_bytes(out, html, (size_t)(rest - html));
    return rest;
}

static const char *add_translated(hm_buffer *out, const char *html, const language *language) {
    hm_buffer english = HM_BUFFER(256);
    hm_buffer_add_bytes(&english, html, strcspn(html, "\"<"));
    const char *text = catalogue_page_text(language, english.text);
    reply_escape_markup(out, text, strlen(text));
    return html + english.length;
}

/* The scripts translate the page, but for what is read without them. Until then it is hidden. */
static void add_home(hm_buffer *out, const language *language) {
    const char *rest = add_through(out, index_html, "<html ");
    hm_buffer_printf(out, "class=\"untranslated\" lang=\"%s\"", language->code);
    rest = add_through(out, strchr(rest, '>'), "\"description\"");
    rest = add_translated(out, add_through(out, rest, "\""), language);
    rest = add_through(out, rest, "<noscript><p");
    hm_buffer_add(out, add_translated(out, add_through(out, rest, ">"), language));
}

bool page_is_home(const char *path) {
    bool is_fragment = strncmp(path, "/#", 2) == 0 || strncmp(path, "/%23", 4) == 0;
    return strcmp(path, "/") == 0 || (is_fragment && !strchr(path + 1, '/'));
}

static bool serve_file(exchange *exchange) {
    bool is_home = page_is_home(exchange->path);
    const char *name = is_home ? "index.html" : exchange->path + strlen("/page/");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].name, name) != 0)
            continue;
        if (is_home)
            visitor_identify(exchange, false, (char[VISITOR_TOKEN_LENGTH + 1]){0});
        exchange_add_header(exchange, "Content-Security-Policy", policy);
        /* Such a path may hold a private link's key, which no later request must repeat. */
        exchange_add_header(exchange, "Referrer-Policy", "strict-origin");
        exchange_add_header(exchange, "Cache-Control", "private, no-cache");
        hm_buffer *out = exchange_respond(exchange, files[i].media_type);
        const chat_world *worlds = exchange->service->worlds;
        if (files[i].text == index_html && (worlds->next || worlds->language != language_english))
            add_home(out,
                     world_for(worlds, exchange_header(exchange, "Accept-Language"))->language);
        else
            hm_buffer_add(out, files[i].text);
        return false;
    }
    return exchange_refuse(exchange, STATUS_NOT_FOUND, "The page has no such file.");
}

const endpoint page_files_endpoint = {
    .name = "web", .is_part_of_page = true, .receive = serve_file};
