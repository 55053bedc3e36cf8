#include "server/chat/challenges/word_list.h"
#include "core/array.h"
#include "server/chat/quote.h"
#include "server/chat/view/show.h"
#include "server/limits.h"

#include <stdlib.h>
#include <string.h>

static const char *const causes[] = {
    [HM_ASIDE_HEADING] = N_("I took it for a heading."),
    [HM_ASIDE_REPEAT] = N_("That word is in the list already."),
    [HM_ASIDE_MARKS] = N_("It has a mark that no secret has."),
    [HM_ASIDE_TOO_LONG] = N_("It's too long for a secret."),
    [HM_ASIDE_NO_LETTER] = N_("It has no letter to guess."),
    [HM_ASIDE_ALPHABET] = N_("It has a letter that isn't in my alphabet."),
    [HM_ASIDE_GARBLED] = N_("Its accents are garbled, so type it again."),
};

static const char *const problems[] = {
    [HM_REFUSED_EMPTY] = N_("I found no words in that list. Put one word on each line."),
    [HM_REFUSED_FORMAT] = N_("That isn't a plain list. Put one word on each line, or save it as "
                             "\"CSV UTF-8\"."),
    [HM_REFUSED_ENCODING] = N_("That file isn't UTF-8. Choose its encoding, or save it as "
                               "\"CSV UTF-8\"."),
    [HM_REFUSED_NO_SUCH_COLUMN] = N_("That list has no such column. Choose another."),
    [HM_REFUSED_UNCLEAR_COLUMN] = N_("The first column repeats, as categories would. Choose the "
                                     "column that holds the words."),
    [HM_REFUSED_ENTRIES] = N_("I can't use enough of that list. Put one word on each line, with "
                              "any clue after a colon."),
    [HM_REFUSED_MEMORY] = N_("I couldn't read that list just now. Try again."),
};

const char *word_list_after_label(const language *language, const char *text) {
    const char *const labels[] = {"clue", "hint", catalogue_text(language, N_("clue")),
                                  catalogue_text(language, N_("hint"))};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        size_t length = strlen(labels[i]);
        if (strncasecmp(text, labels[i], length) == 0 &&
            text[length += strspn(text + length, " ")] == ':')
            return text + length + 1;
    }
    return NULL;
}

const char *word_list_find_clue(const language *language, const char *line, const char **clue) {
    if (line[strcspn(line, ":\n")] != ':')
        return NULL;
    for (const char *space = line + 1; *(space += strcspn(space, " \n")) == ' '; space++) {
        const char *after = word_list_after_label(language, space + 1);
        if (!after)
            continue;
        while (space > line && strchr(" ,;-", space[-1]))
            space--;
        *clue = after;
        return space;
    }
    return NULL;
}

/* Makes "otter clue: swims" a row of a table, since the reader knows no labels. */
static void drop_labels(const language *language, const char *lines, hm_buffer *table) {
    for (const char *line = lines, *next = NULL; *line; line = next) {
        next = line + strcspn(line, "\n");
        next += *next == '\n';
        const char *clue = line;
        const char *end = word_list_find_clue(language, line, &clue);
        if (end && line + strcspn(line, ":\t") == clue - 1)
            hm_buffer_printf(table, "%.*s\t", (int)(end - line), line);
        else
            clue = line;
        hm_buffer_add_bytes(table, clue, (size_t)(next - clue));
    }
}

bool word_list_copy(store_secret *secret, const hm_entry *entry) {
    hm_copy(secret->secret.cells, sizeof secret->secret.cells, entry->word);
    hm_copy(secret->spelling, sizeof secret->spelling, entry->spelling);
    quote_prose(secret->category, sizeof secret->category, entry->category);
    return quote_prose(secret->clue, sizeof secret->clue, entry->clue);
}

const char *word_list_take(store_secret *secret, const chat_world *world, const hm_entry *entry) {
    if (!word_list_copy(secret, entry))
        return N_("That clue is too long: keep it to about 200 characters.");
    if (blocklist_catches(&world->blocklist, entry->word))
        return N_("I'd rather not set that one. Try another.");
    if (blocklist_catches_prose(&world->blocklist, secret->clue) ||
        blocklist_catches_prose(&world->blocklist, secret->category))
        return N_("I'd rather not show that clue. Try another.");
    return NULL;
}

static void set_aside(word_list *list, word_list_aside aside, const char *text) {
    if (list->set_aside_count == COUNT_OF(list->set_aside))
        return;
    quote_prose(aside.text, sizeof aside.text, text);
    size_t place = list->set_aside_count++;
    for (; place > 0 && list->set_aside[place - 1].line > aside.line; place--)
        list->set_aside[place] = list->set_aside[place - 1];
    list->set_aside[place] = aside;
}

/* The first line on which the word stands by itself, and not within another; or 0. */
static size_t line_of(const char *text, const char *word) {
    size_t length = strlen(word);
    size_t line = 1;
    for (const char *at = text; *at; line += *at++ == '\n')
        if ((at == text || !hm_is_letter(at[-1])) && strncasecmp(at, word, length) == 0 &&
            !hm_is_letter(at[length]))
            return line;
    return 0;
}

static void take_entries(word_list *list, store_secret *secrets, const chat_world *world,
                         const hm_list *read, const char *text) {
    store_secret spare;
    for (const hm_entry *entry = read->entries; entry < read->entries + read->count; entry++) {
        const char *fault = word_list_take(
            list->count < STORE_SECRETS_MAX ? &secrets[list->count] : &spare, world, entry);
        list->count += !fault;
        list->set_aside_total += fault != NULL;
        if (!fault || list->set_aside_count == COUNT_OF(list->set_aside))
            continue;
        shown small = show_small(world->alphabet, entry->word);
        const char *word = entry->spelling[0] ? entry->spelling : small.text;
        hm_buffer quoted = HM_BUFFER(HM_BOARD_MAX + 1);
        hm_buffer blocked = HM_BUFFER(HM_BOARD_MAX + 1);
        hm_buffer_add(&quoted, word);
        if (blocklist_names(&world->blocklist, entry->clue, &blocked) ||
            blocklist_names(&world->blocklist, entry->category, &blocked))
            hm_buffer_printf(&quoted, ": … %s …", blocked.text);
        const char *cause = catalogue_text(world->language, fault);
        set_aside(list, (word_list_aside){line_of(text, word), "", cause, true}, quoted.text);
    }
}

static void describe_problem(word_list *list, const language *language) {
    hm_buffer problem = hm_buffer_over(list->problem, sizeof list->problem);
    if (list->refused != HM_REFUSED_NOT)
        hm_buffer_add(&problem, catalogue_text(language, problems[list->refused]));
    else if (list->count > STORE_SECRETS_MAX)
        hm_buffer_printf(
            &problem,
            catalogue_text(language, N_("That's %s words, and a challenge holds up to %d.")),
            show_count(language, list->count).text, STORE_SECRETS_MAX);
}

bool word_list_read(word_list *list, store_secret secrets[STORE_SECRETS_MAX],
                    const chat_world *world, const word_list_source *source) {
    hm_buffer table = hm_buffer_growing(LIMIT_CHALLENGE_BYTES + 1);
    if (strlen(source->text) == source->length)
        drop_labels(world->language, source->text, &table);
    bool has_table = table.length > 0 && !table.overflowed;
    hm_list read;
    hm_status status = hm_list_read(&read, has_table ? table.text : source->text,
                                    has_table ? table.length : source->length,
                                    &(hm_list_options){.column = source->column,
                                                       .encoding = source->encoding,
                                                       .alphabet = world->alphabet,
                                                       .keeps_accents = true});
    *list = (word_list){.refused = read.refused, .set_aside_total = read.set_aside_total};
    for (const hm_aside *each = read.set_aside; each < read.set_aside + read.set_aside_count;
         each++)
        set_aside(list,
                  (word_list_aside){each->line, "",
                                    catalogue_text(world->language, causes[each->cause]),
                                    each->cause >= HM_ASIDE_MARKS},
                  each->text);
    /* Repeats in the wrong column are no fault of their lines. */
    if (list->refused == HM_REFUSED_UNCLEAR_COLUMN)
        list->set_aside_count = list->set_aside_total = 0;
    if (status == HM_OK)
        take_entries(list, secrets, world, &read, source->text);
    if (list->count == 0 && list->refused == HM_REFUSED_NOT)
        list->refused = HM_REFUSED_ENTRIES;
    if (list->count == 1 && strchr(secrets[0].secret.cells, ','))
        list->doubt =
            catalogue_text(world->language,
                           N_("That's all one secret. A clue goes after \"clue:\", and more words "
                              "on lines of their own."));
    describe_problem(list, world->language);
    hm_list_free(&read);
    hm_buffer_free(&table);
    return !list->problem[0];
}
