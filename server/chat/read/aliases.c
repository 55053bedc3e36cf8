#include "server/chat/read/aliases.h"
#include "server/content/languages.h"

#include <stdlib.h>
#include <string.h>

#define KEYWORD_MARK " ..."

typedef struct {
    const char *english, *own;
    bool is_keyword; /* so more may follow it */
} alias;

struct aliases {
    char *storage; /* the source, cut up in place */
    size_t count;
    alias all[];
};

static void add_line(aliases *aliases, char *line) {
    char *english = strsep(&line, "\t");
    char *mark = strstr(english, KEYWORD_MARK);
    if (mark)
        *mark = '\0';
    while (line && english[0] != '#')
        aliases->all[aliases->count++] = (alias){english, strsep(&line, "|"), mark != NULL};
}

aliases *aliases_new(const hm_alphabet *alphabet, const char *source) {
    size_t most = 0;
    for (const char *at = source; (at = strpbrk(at, "\t|")); at++)
        most++;
    aliases *aliases = calloc(1, sizeof *aliases + most * sizeof(alias));
    char *rest = aliases ? aliases->storage = language_fold_file(alphabet, source) : NULL;
    if (!rest) {
        free(aliases);
        return NULL;
    }
    while (rest)
        add_line(aliases, strsep(&rest, "\n"));
    return aliases;
}

void aliases_free(aliases *aliases) {
    if (aliases)
        free(aliases->storage);
    free(aliases);
}

/* The longest alias that the text is, or starts with. `rest` is then what follows it. */
static const alias *find(const aliases *aliases, const char *text, const char **rest) {
    const alias *found = NULL;
    *rest = text;
    for (const alias *each = aliases->all; each < aliases->all + aliases->count; each++) {
        const char *after = text_after(text, each->own);
        bool fits = after && (each->is_keyword ? *after != '\'' && *after != HM_BLANK
                                               : !*text_skip_punctuation(after));
        if (fits && after > *rest) {
            found = each;
            *rest = after;
        }
    }
    return found;
}

void aliases_translate(const aliases *aliases, chat_text *text) {
    size_t body_start = text->body_start;
    const char *body = text_body(text);
    const char *rest = NULL;
    const alias *alias = find(aliases, body, &rest);
    if (!alias)
        return;
    hm_buffer english = HM_BUFFER(TEXT_SIZE);
    hm_buffer_printf(&english, "%.*s%s%s", (int)(text_skip_punctuation(body) - text->whole),
                     text->whole, alias->english, rest);
    text->is_too_long |= english.overflowed;
    text->alias = alias->own;
    text->has_argument = rest[strspn(rest, " .!?")] != '\0' && alias->is_keyword;
    text_set(text, english.text);
    /* What follows the keyword "hangman" may be a command too. */
    if (text->body_start > body_start)
        aliases_translate(aliases, text);
}
