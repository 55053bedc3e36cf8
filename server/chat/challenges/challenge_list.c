/* The secrets of a `challenge` message: one, or a list with a line for each. */
#include "core/array.h"
#include "server/chat/boards.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/quote.h"

#include <string.h>

/* Returns why the entry cannot be set, or NULL. */
static const char *take_entry(const step *step, store_secret *secret, const hm_entry *entry) {
    hm_copy(secret->secret.cells, sizeof secret->secret.cells, entry->word);
    hm_copy(secret->spelling, sizeof secret->spelling, entry->spelling);
    quote_prose(secret->category, sizeof secret->category, entry->category);
    if (!quote_prose(secret->clue, sizeof secret->clue, entry->clue))
        return N_("That clue is too long: keep it to about 200 characters.");
    if (blocklist_catches(&step->world->blocklist, entry->word))
        return N_("I'd rather not set that one. Try another.");
    if (blocklist_catches_prose(&step->world->blocklist, secret->clue) ||
        blocklist_catches_prose(&step->world->blocklist, secret->category))
        return N_("I'd rather not show that clue. Try another.");
    return NULL;
}

/* What follows "clue:" or "hint:", in English or the language; or NULL. */
static const char *after_label(const language *language, const char *text) {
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

/* Where such a label starts in the line, with any mark before it; or NULL. */
static const char *find_clue(const language *language, const char *line, const char **clue) {
    if (line[strcspn(line, ":\n")] != ':')
        return NULL;
    for (const char *space = line + 1; *(space += strcspn(space, " \n")) == ' '; space++) {
        const char *after = after_label(language, space + 1);
        if (!after)
            continue;
        while (space > line && strchr(" ,;-", space[-1]))
            space--;
        *clue = after;
        return space;
    }
    return NULL;
}

static bool read_one(step *step, const char *line) {
    const char *clue = "";
    const char *end = find_clue(step->world->language, line, &clue);
    size_t length = end ? (size_t)(end - line) : strlen(line);
    hm_buffer folded = HM_BUFFER(TEXT_SIZE);
    hm_fold_in(step->alphabet, line, length, &folded);
    hm_buffer written = HM_BUFFER(STORE_SPELLING_SIZE);
    for (const char *at = line; at < line + length; at++)
        hm_buffer_add_char(&written, (unsigned char)*at < ' ' ? (char)' ' : *at);
    hm_board word;
    board_reading reading = board_read_word(folded.text, &word);
    if (reading == BOARD_TOO_LONG || folded.overflowed) {
        step_say(step, "That's too long: a challenge holds up to %d characters.", HM_BOARD_MAX);
        return false;
    }
    const char *fault =
        reading == BOARD_UNREADABLE || !hm_alphabet_can_play(word.cells)
            ? N_("Send `challenge` and then a word or phrase in the letters of my alphabet.")
        : text_is_any(word.cells, TEXT_SMS_KEYWORDS)
            ? N_("That word is a command in some apps, so it can't be a secret. Try another.")
            : take_entry(step, &step->extras->secrets[0],
                         &(hm_entry){word.cells, clue, "", "", written.text});
    if (fault)
        step_recite(step, fault);
    step->extras->challenge.size = 1;
    return !fault;
}

/* It may quote the list. */
static shown show_note(const hm_list_note *note) {
    char text[HM_LIST_NOTE_SIZE];
    quote_prose(text, sizeof text, note->text);
    return show_prose(text);
}

/* The reader's notes are in English, so other languages get the gist. */
static void say_refusal(step *step, const char *cause) {
    if (step->world->language == language_english)
        reply_add(step->reply, REPLY_SENTENCE, "I can't use that list: %s.", cause);
    else
        step_say(step, "I can't use that list. Put one word on each line.");
}

static void say_warnings(step *step, const hm_list *list) {
    if (step->world->language == language_english)
        for (size_t i = 0; i < list->warning_count; i++)
            reply_add(step->reply, REPLY_SENTENCE, "Mind that %s.",
                      show_note(&list->warnings[i]).text);
    else if (list->warning_count > 0)
        step_say(step, "Some of that list was unclear. `results` shows how I read it.");
}

static bool take_list(step *step, const hm_list *list, hm_status status) {
    if (list->skipped > 0) {
        step_say(step,
                 "I can't use line %zu of your list: a secret has up to %d characters, in the "
                 "letters of my alphabet.",
                 list->first_skipped_line, HM_BOARD_MAX);
        return false;
    }
    if (status != HM_OK) {
        say_refusal(step, show_note(&list->refusal).text);
        return false;
    }
    if (list->count > STORE_SECRETS_MAX) {
        step_say(step, "That's %s words, and a challenge holds up to %d.",
                 step_count(step, list->count).text, STORE_SECRETS_MAX);
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        const char *fault = take_entry(step, &step->extras->secrets[i], &list->entries[i]);
        if (fault) {
            if (list->count > 1)
                step_say(step, "There's a snag with word %zu.", i + 1);
            step_recite(step, fault);
            return false;
        }
    }
    say_warnings(step, list);
    step->extras->challenge.size = (int64_t)list->count;
    return true;
}

/* In a list that is typed, some lines may have a clue and others none. */
static const char *find_listed_clue(const language *language, const char *line, const char *next,
                                    const char **clue) {
    static const char *const marks[] = {": ", " - ", " – ", " — "};
    const char *end = find_clue(language, line, clue);
    size_t length = (size_t)(next - line);
    for (size_t i = 0; !end && i < COUNT_OF(marks) && !memchr(line, '\t', length); i++) {
        const char *mark = memmem(line, length, marks[i], strlen(marks[i]));
        if (mark && line + strspn(line, "0123456789 ") < mark &&
            !memchr(line, ',', (size_t)(mark - line))) {
            end = mark;
            *clue = mark + strlen(marks[i]);
        }
    }
    return end;
}

void challenge_tabulate(const language *language, const char *lines, hm_buffer *table) {
    for (const char *line = lines, *next = NULL; *line; line = next) {
        next = line + strcspn(line, "\n");
        next += *next == '\n';
        const char *clue = line;
        const char *end = find_listed_clue(language, line, next, &clue);
        if (end)
            hm_buffer_printf(table, "%.*s\t", (int)(end - line), line);
        hm_buffer_add_bytes(table, clue, (size_t)(next - clue));
    }
}

static bool read_several(step *step, const char *lines) {
    hm_buffer table = hm_buffer_growing(LIMIT_CHALLENGE_BYTES);
    challenge_tabulate(step->world->language, lines, &table);
    hm_list list;
    hm_status status = hm_list_read(&list, table.text, table.length,
                                    &(hm_list_options){.alphabet = step->alphabet});
    bool is_taken = !table.overflowed && take_list(step, &list, status);
    if (table.overflowed)
        say_refusal(step, hm_status_text(HM_NO_MEMORY));
    hm_list_free(&list);
    hm_buffer_free(&table);
    return is_taken;
}

static bool read_typed(step *step, const char *typed) {
    const char *line_end = typed + strcspn(typed, "\r\n");
    const char *second = line_end + strspn(line_end, " \t\r\n");
    bool has_one =
        !*second || (after_label(step->world->language, second) && !strchr(second, '\n'));
    if (!has_one)
        return read_several(step, typed);
    hm_buffer line = HM_BUFFER(TEXT_SIZE);
    hm_buffer_printf(&line, "%.*s %s", (int)(line_end - typed), typed, second);
    return read_one(step, line.text);
}

bool challenge_read_secrets(step *step) {
    hm_buffer typed = HM_BUFFER(LIMIT_CHALLENGE_BYTES + 1);
    hm_buffer_add_bytes(&typed, step->command.text, step->command.text_length);
    return read_typed(step, typed.text);
}
