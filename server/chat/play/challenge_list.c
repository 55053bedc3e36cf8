/* The secrets of a `challenge` message: one, or a list with a line for each. */
#include "core/array.h"
#include "server/chat/play/challenge.h"
#include "server/chat/read/boards.h"
#include "server/chat/say/quote.h"
#include "server/content/blocklist.h"

#include <string.h>

/* Returns why the entry cannot be set, or NULL. */
static const char *take_entry(store_secret *secret, const hm_entry *entry) {
    hm_copy(secret->secret.cells, sizeof secret->secret.cells, entry->word);
    quote_prose(secret->category, sizeof secret->category, entry->category);
    if (!quote_prose(secret->clue, sizeof secret->clue, entry->clue))
        return N_("That clue is too long: keep it to about 200 characters.");
    if (blocklist_catches(entry->word))
        return N_("I'd rather not set that one. Try another.");
    if (blocklist_catches_prose(secret->clue) || blocklist_catches_prose(secret->category))
        return N_("I'd rather not show that clue. Try another.");
    return NULL;
}

/* Where " clue:" or " hint:" starts in the line, with any mark before it; or NULL. */
static const char *find_clue(const char *line, const char **clue) {
    for (const char *colon = line; *(colon += strcspn(colon, ":\n")) == ':'; colon++) {
        const char *start = colon - strlen(" clue");
        if (colon - line <= (long)strlen(" clue") ||
            (strncasecmp(start, " clue", 5) != 0 && strncasecmp(start, " hint", 5) != 0))
            continue;
        while (start > line && strchr(" ,;-", start[-1]))
            start--;
        *clue = colon + 1;
        return start;
    }
    return NULL;
}

static bool read_one(step *step, const char *line) {
    const char *clue = "";
    const char *end = find_clue(line, &clue);
    hm_buffer folded = HM_BUFFER(TEXT_SIZE);
    hm_fold(line, end ? (size_t)(end - line) : strlen(line), &folded);
    hm_board word;
    board_reading reading = board_read_word(folded.text, &word);
    if (reading == BOARD_TOO_LONG || folded.overflowed) {
        step_say(step, "That's too long: a challenge holds up to %d characters.", HM_BOARD_MAX);
        return false;
    }
    const char *fault =
        reading == BOARD_UNREADABLE
            ? N_("Send `challenge` and then a word or phrase in the letters A to Z.")
        : text_is_any(word.cells, TEXT_SMS_KEYWORDS)
            ? N_("That word is a command in some apps, so it can't be a secret. Try another.")
            : take_entry(&step->extras->secrets[0], &(hm_entry){word.cells, clue, "", "", ""});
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

static bool take_list(step *step, const hm_list *list, hm_status status) {
    if (list->skipped > 0) {
        step_say(step,
                 "I can't use line %zu of your list: a secret has up to %d characters, with "
                 "letters from A to Z.",
                 list->first_skipped_line, HM_BOARD_MAX);
        return false;
    }
    if (status != HM_OK) {
        step_say(step, "I can't use that list: %s.", show_note(&list->refusal).text);
        return false;
    }
    if (list->count > STORE_SECRETS_MAX) {
        step_say(step, "That's %s words, and a challenge holds up to %d.",
                 show_count(list->count).text, STORE_SECRETS_MAX);
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        const char *fault = take_entry(&step->extras->secrets[i], &list->entries[i]);
        if (fault) {
            if (list->count > 1)
                step_say(step, "There's a snag with word %zu.", i + 1);
            step_recite(step, fault);
            return false;
        }
    }
    for (size_t i = 0; i < list->warning_count; i++)
        step_say(step, "Mind that %s.", show_note(&list->warnings[i]).text);
    step->extras->challenge.size = (int64_t)list->count;
    return true;
}

/* In a list that is typed, some lines may have a clue and others none. */
static const char *find_listed_clue(const char *line, const char *next, const char **clue) {
    static const char *const marks[] = {": ", " - ", " – ", " — "};
    const char *end = find_clue(line, clue);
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

/* Each line with a clue becomes a row of a table, for the reader of word lists. */
static bool read_several(step *step, const char *lines) {
    hm_buffer table = hm_buffer_growing(LIMIT_CHALLENGE_BYTES);
    for (const char *line = lines, *next = NULL; *line; line = next) {
        next = line + strcspn(line, "\n");
        next += *next == '\n';
        const char *clue = line;
        const char *end = find_listed_clue(line, next, &clue);
        if (end)
            hm_buffer_printf(&table, "%.*s\t", (int)(end - line), line);
        hm_buffer_add_bytes(&table, clue, (size_t)(next - clue));
    }
    hm_list list;
    hm_status status = hm_list_parse(&list, table.text, table.length, HM_LIST_PLAIN);
    bool is_taken = !table.overflowed && take_list(step, &list, status);
    if (table.overflowed)
        step_say(step, "I can't use that list: %s.", hm_status_text(HM_NO_MEMORY));
    hm_list_free(&list);
    hm_buffer_free(&table);
    return is_taken;
}

bool challenge_read_secrets(step *step) {
    const char *typed = step_typed_after(step, "challenge");
    const char *line_end = typed + strcspn(typed, "\r\n");
    const char *second = line_end + strspn(line_end, " \t\r\n");
    bool has_one = !*second || (strncasecmp(second, "clue:", 5) == 0 && !strchr(second, '\n'));
    if (!has_one)
        return read_several(step, typed);
    hm_buffer line = HM_BUFFER(TEXT_SIZE);
    hm_buffer_printf(&line, "%.*s %s", (int)(line_end - typed), typed, second);
    return read_one(step, line.text);
}
