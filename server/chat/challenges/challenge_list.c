/* The text of a `challenge` message: one secret, or a list with perhaps a title and a column. */
#include "core/array.h"
#include "core/words/list.h"
#include "server/chat/boards.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/challenges/word_list.h"
#include "server/chat/quote.h"

#include <string.h>
#include <utf8proc.h>

/* The words and the lines set aside each have a share of the reply. */
enum { WORDS_SHOWN = 20, SHARE_BYTES = LIMIT_REPLY_BYTES / 3, COLUMN_SIZE = 4 };

#define LINE_ENDS "\r\n"

static bool read_one(step *step, const char *line) {
    const char *clue = "";
    const char *end = word_list_find_clue(step->world->language, line, &clue);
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
            : word_list_take(&step->extras->secrets[0], step->world,
                             &(hm_entry){word.cells, clue, "", "", written.text});
    if (fault)
        step_recite(step, fault);
    step->extras->challenge.size = 1;
    return !fault;
}

static void say_words(step *step) {
    const store_extras *extras = step->extras;
    hm_buffer words = HM_BUFFER(SHARE_BYTES + sizeof(shown) + 2);
    int count = 0;
    for (; count < extras->challenge.size && count < WORDS_SHOWN && words.length < SHARE_BYTES;
         count++) {
        const store_secret *each = &extras->secrets[count];
        hm_buffer_printf(&words, "%s%s", count > 0 ? ", " : "",
                         show_secret(step->alphabet, each->secret.cells, each->spelling).text);
    }
    if (count < extras->challenge.size)
        step_say(step, "I read %s, and %d more.", words.text, (int)extras->challenge.size - count);
    else
        step_say(step, "I read %s%s", words.text, show_full_stop(words.text));
}

static void say_set_aside(step *step, const word_list *list) {
    size_t limit = step->reply->used + SHARE_BYTES;
    size_t count = 0;
    for (; count < list->set_aside_count && step->reply->used < limit; count++) {
        const word_list_aside *each = &list->set_aside[count];
        step_say_line(step, "I set aside \"%s\". %s", show_prose(each->text).text, each->cause);
    }
    size_t more = list->set_aside_total - count;
    if (more > 0)
        step_add_count(step, REPLY_LINE, more, "I set aside %zu more line.",
                       "I set aside %zu more lines.", more);
}

static bool read_several(step *step, const char *lines, const char *column) {
    word_list list;
    bool is_read =
        word_list_read(&list, step->extras->secrets, step->world,
                       &(word_list_source){lines, strlen(lines), column[0] ? column : NULL, NULL});
    if (is_read) {
        step->extras->challenge.size = (int64_t)list.count;
        say_words(step);
    } else {
        reply_add(step->reply, REPLY_SENTENCE, "%s", list.problem);
    }
    if (list.refused == HM_REFUSED_UNCLEAR_COLUMN || list.refused == HM_REFUSED_NO_SUCH_COLUMN)
        step_say(step, "Put a line such as `column: 2` above the list.");
    say_set_aside(step, &list);
    step->reply->is_private = true;
    return is_read;
}

static const char *next_line(const char *line) {
    line += strcspn(line, LINE_ENDS);
    return line + strspn(line, LINE_ENDS);
}

/* Takes a line such as "column 2" or "column: 2". Only a number will do: a pillar is a word. */
static bool take_column(const language *language, const char **line, char column[COLUMN_SIZE]) {
    const char *const labels[] = {"column", catalogue_text(language, N_("column"))};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (strncasecmp(*line, labels[i], strlen(labels[i])) != 0)
            continue;
        const char *number = *line + strlen(labels[i]);
        number += strspn(number, ": ");
        size_t digits = strspn(number, TEXT_DIGITS);
        const char *end = number + digits + strspn(number + digits, " ");
        if (digits > 0 && digits < COLUMN_SIZE && strspn(end, LINE_ENDS) > 0) {
            hm_copy(column, digits + 1, number);
            *line = next_line(end);
            return true;
        }
    }
    return false;
}

/* How a line looks, up to the first mark that could part its cells. */
typedef struct {
    char separator;
    bool has_number, has_capital, has_space;
} line_form;

static line_form form_of(const char *line) {
    line += strspn(line, TEXT_DIGITS ".)-*| ");
    size_t end = strcspn(line, LINE_ENDS);
    size_t length =
        memchr(line, '\t', end) ? strcspn(line, "\t") : strcspn(line, ":,;|=" LINE_ENDS);
    static const char *const dashes[] = {" - ", " – ", " — "};
    for (size_t i = 0; i < COUNT_OF(dashes) && line[length] != '\t'; i++) {
        const char *dash = memmem(line, length, dashes[i], strlen(dashes[i]));
        length = dash ? (size_t)(dash - line) : length;
    }
    utf8proc_int32_t first = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)line, -1, &first);
    return (line_form){length < end ? line[length] : (char)0, strcspn(line, TEXT_DIGITS) < length,
                       utf8proc_isupper(first), length > 1 && memchr(line, ' ', length - 1)};
}

/* A list may start on the command's own line, so that is a title only if it is unlike the next. */
static bool is_title(const language *language, const char *line) {
    const char *clue = NULL;
    line_form own = form_of(line);
    line_form next = form_of(next_line(line));
    bool is_directive = line[0] == '#' && own.separator == ':'; /* as in Anki's exports */
    if (own.separator == '\t' || is_directive)
        return false;
    if (next.separator == '\t')
        return true;
    if (word_list_find_clue(language, line, &clue) || line[0] == '#' || line[0] == '[')
        return false;
    if (own.separator && own.separator == next.separator)
        return own.has_number && !next.has_number;
    if (next.separator)
        return !word_list_find_clue(language, next_line(line), &clue) || own.has_capital;
    return (own.has_number && !next.has_number) ||
           (own.has_capital && !own.separator &&
            (!next.has_capital || (own.has_space && !next.has_space)));
}

bool challenge_take_title(step *step, const char *text, size_t length) {
    char *title = step->extras->challenge.title;
    hm_buffer typed = HM_BUFFER(TEXT_SIZE);
    hm_buffer_add_bytes(&typed, text, length);
    quote_prose(title, STORE_TITLE_SIZE, typed.text);
    if (!blocklist_catches_prose(&step->world->blocklist, title))
        return true;
    step_say(step, "I'd rather not show that title. Try another.");
    return false;
}

/* Whether it is like "Week 1: cat, dog", which is a list in a file too. */
static bool lists_section(const language *language, const char *line) {
    const char *colon = strchr(line, ':');
    const char *clue = NULL;
    return colon && strchr(colon, ',') && hm_header_is_section((hm_cell){line, colon}) &&
           !word_list_find_clue(language, line, &clue);
}

/* Whether it is one secret, with perhaps a clue on the next line, and no mark of a list's. */
static bool is_one(const language *language, const char *text, bool is_beside_command) {
    const char *second = next_line(text);
    second += strspn(second, " \t" LINE_ENDS);
    if (*second)
        return word_list_after_label(language, second) && !*next_line(second);
    return is_beside_command && strcspn(text, "[]{}<>=|") >= strcspn(text, ":") &&
           !lists_section(language, text);
}

/* If the text starts on the command's own line, that line may be the challenge's title. */
static bool read_text(step *step, const char *text, bool is_beside_command) {
    const language *language = step->world->language;
    if (!text[0] || is_one(language, text, is_beside_command)) {
        hm_buffer line = HM_BUFFER(TEXT_SIZE);
        hm_buffer_printf(&line, "%.*s %s", (int)strcspn(text, LINE_ENDS), text, next_line(text));
        return read_one(step, line.text);
    }
    char column[COLUMN_SIZE] = "";
    const char *rest = next_line(text);
    if (!take_column(language, &text, column) && is_beside_command && *rest &&
        (take_column(language, &rest, column) || is_title(language, text))) {
        if (!challenge_take_title(step, text, strcspn(text, LINE_ENDS)))
            return false;
        step_say(step, "Its title is \"%s\".", show_prose(step->extras->challenge.title).text);
        text = rest;
    }
    return read_several(step, text, column);
}

bool challenge_read_secrets(step *step) {
    const char *text = step->command.text;
    hm_buffer typed = HM_BUFFER(LIMIT_CHALLENGE_BYTES + 1);
    hm_buffer_add_bytes(&typed, text, step->command.text_length);
    /* The text lies within its message, so the command's own word is somewhere before it. */
    while (typed.length > 0 && strchr(": \t", text[-1]))
        text--;
    size_t blank = strspn(typed.text, " " LINE_ENDS);
    bool is_below =
        typed.length > 0 && (strchr(LINE_ENDS, text[-1]) || strcspn(typed.text, LINE_ENDS) < blank);
    return read_text(step, typed.text + blank, !is_below);
}
