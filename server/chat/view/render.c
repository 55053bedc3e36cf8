#include "server/chat/view/render.h"

#include <string.h>

const reply_style reply_plain = {
    .line_break = "\n", .typed = {"\"", "\""}, .verbatim = {"", ""}, .block = {"", ""}};

const reply_style reply_markdown = {
    .line_break = "\n", .typed = {"`", "`"}, .verbatim = {"`", "`"}, .block = {"```\n", "\n```"}};

void reply_escape_markup(hm_buffer *out, const char *text, size_t length) {
    for (const char *at = text; at < text + length; at++) {
        if (*at == '&')
            hm_buffer_add(out, "&amp;");
        else if (*at == '<')
            hm_buffer_add(out, "&lt;");
        else if (*at == '>')
            hm_buffer_add(out, "&gt;");
        else
            hm_buffer_add_char(out, *at);
    }
}

static void add_escaped(hm_buffer *out, const reply_style *style, const char *text, size_t length) {
    (style->escape ? style->escape : hm_buffer_add_bytes)(out, text, length);
}

/* Adds what a reply suggests typing, after any slash command that it needs. "/hangman 5" could be a
 * place, so "hangman 5" becomes "/hangman new 5". */
static void add_advice(hm_buffer *out, const reply_style *style, const char *text, size_t length) {
    const char *command = style->command ? style->command : "";
    size_t first_word = strcspn(text, " :`");
    add_escaped(out, style, command, strlen(command));
    bool has_more = command[0] && first_word < length;
    size_t skipped = 0;
    if (has_more && strncmp(text, "hangman", first_word) == 0 && first_word == strlen("hangman")) {
        hm_buffer_add(out, "new");
        skipped = first_word;
    } else if (has_more && strncmp(text, command + 1, first_word + 1) == 0) {
        skipped = first_word + 1;
    }
    add_escaped(out, style, text + skipped, length - skipped);
}

static void add_sentence(hm_buffer *out, const reply_style *style, const reply_part *part) {
    const char *end = strchr(part->text, '\0');
    for (const char *at = part->text; at < end;) {
        const char *open = at + strcspn(at, "`" REPLY_VERBATIM);
        const char *close = open < end ? memchr(open + 1, *open, (size_t)(end - open - 1)) : NULL;
        add_escaped(out, style, at, (size_t)((close ? open : end) - at));
        if (!close)
            break;
        const reply_markup *markup = *open == '`' ? &style->typed : &style->verbatim;
        hm_buffer_add(out, markup->open);
        (*open == '`' ? add_advice : add_escaped)(out, style, open + 1, (size_t)(close - open - 1));
        hm_buffer_add(out, markup->close);
        at = close + 1;
    }
}

/* The last two are in fixed width, and a line to copy has a block to itself. */
typedef enum { HIDDEN, PROSE, DRAWING, ALONE } layout;

static layout layout_of(reply_kind kind, const reply_style *style) {
    if (strchr(style->omitted, (int)kind))
        return HIDDEN;
    switch (kind) {
    case REPLY_SENTENCE:
    case REPLY_LINE:
    case REPLY_VERDICT:
    case REPLY_VERDICT_LINE:
    case REPLY_REMARK:
    case REPLY_TIP:
    case REPLY_STATUS:
        return PROSE;
    case REPLY_BLOCK:
    case REPLY_PICTURE:
        return DRAWING;
    case REPLY_TO_COPY:
    case REPLY_QUOTE:
    case REPLY_TO_SHARE:
        return ALONE;
    default:
        return HIDDEN;
    }
}

void reply_render(const reply *reply, const reply_style *style, hm_buffer *out) {
    layout previous = HIDDEN;
    size_t end = style->omits_closing && reply->closing > 0 ? reply->closing : reply->part_count;
    for (size_t i = 0; i < end; i++) {
        reply_part part = reply->parts[i];
        layout current = layout_of(part.kind, style);
        if (current == HIDDEN)
            continue;
        bool shares_block = previous == DRAWING && current == DRAWING;
        if (previous >= DRAWING && !shares_block)
            hm_buffer_add(out, style->block.close);
        bool follows_on = previous == PROSE && current == PROSE && part.kind != REPLY_LINE &&
                          part.kind != REPLY_VERDICT_LINE;
        if (previous != HIDDEN)
            hm_buffer_add(out, follows_on ? " " : style->line_break);
        if (current >= DRAWING && !shares_block)
            hm_buffer_add(out, style->block.open);

        if (current == PROSE)
            add_sentence(out, style, &part);
        else
            (part.kind == REPLY_TO_COPY ? add_advice : add_escaped)(out, style, part.text,
                                                                    strlen(part.text));
        previous = current;
    }
    if (previous >= DRAWING)
        hm_buffer_add(out, style->block.close);
}
