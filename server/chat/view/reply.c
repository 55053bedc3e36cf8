#include "server/chat/view/reply.h"
#include "core/array.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void reply_free(reply *reply) {
    hm_buffer_free(&reply->details);
    hm_buffer_free(&reply->stored);
}

void reply_clear(reply *reply) {
    reply_free(reply);
    memset(reply, 0, offsetof(struct reply, details));
    reply->details = hm_buffer_growing(LIMIT_DETAILS_BYTES);
    reply->stored = hm_buffer_growing(2 * sizeof reply->storage);
}

/* An empty buffer over what is left of the storage. `keep` then takes what was written to it. */
static hm_buffer room_in(reply *reply) {
    return hm_buffer_over(reply->storage + reply->used, sizeof reply->storage - reply->used);
}

static const char *keep(reply *reply, const hm_buffer *text) {
    bool is_full = text->length == text->capacity;
    reply->has_overflowed |= is_full;
    reply->used += text->length + !is_full;
    return text->text;
}

static const char *keep_copy(reply *reply, const char *text) {
    hm_buffer copy = room_in(reply);
    hm_buffer_add(&copy, text);
    return keep(reply, &copy);
}

void reply_vadd(reply *reply, reply_kind kind, const char *format, va_list arguments) {
    reply->has_overflowed |= reply->part_count == REPLY_PARTS_MAX;
    if (reply->has_overflowed)
        return;
    hm_buffer text = room_in(reply);
    hm_buffer_vprintf(&text, format, arguments);
    reply->parts[reply->part_count++] = (reply_part){kind, keep(reply, &text)};
}

void reply_add(reply *reply, reply_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reply_vadd(reply, kind, format, arguments);
    va_end(arguments);
}

void reply_move_parts(reply *reply, size_t first, size_t at) {
    for (; first < reply->part_count; first++, at++) {
        reply_part moved = reply->parts[first];
        memmove(&reply->parts[at + 1], &reply->parts[at], (first - at) * sizeof moved);
        reply->parts[at] = moved;
    }
}

void reply_add_button(reply *reply, size_t group, const char *label, const char *command) {
    reply_button button = {keep_copy(reply, label), NULL, group};
    button.command = keep_copy(reply, command);
    reply->has_overflowed |= reply->button_count == REPLY_BUTTONS_MAX;
    if (!reply->has_overflowed)
        reply->buttons[reply->button_count++] = button;
}

const char *reply_find(const reply *reply, reply_kind kind) {
    for (size_t i = 0; i < reply->part_count; i++)
        if (reply->parts[i].kind == kind)
            return reply->parts[i].text;
    return NULL;
}

/*
 * The stored form has a line for each part, which starts with its kind, and lines that start with
 * these for the rest. A group of buttons is "label<TAB>command|...", or the label alone if that is
 * the command too.
 */
enum { BUTTONS = 'n', TURN = 'u', CODE = 'k', CLOSING = 'e' };

static const struct {
    char kind;
    size_t offset;
} flags[] = {{'!', offsetof(reply, is_private)},
             {'?', offsetof(reply, is_chatter)},
             {'m', offsetof(reply, is_redrawn)},
             {'+', offsetof(reply, is_move)}};

static bool *flag_of(reply *reply, size_t index) {
    return (bool *)((char *)reply + flags[index].offset);
}

static void add_line(hm_buffer *out, int kind, const char *text) {
    hm_buffer_add_char(out, (char)kind);
    hm_buffer_add(out, text);
    hm_buffer_add_char(out, '\n');
}

void reply_encode(reply *reply) {
    hm_buffer *out = &reply->stored;
    for (size_t i = 0; i < reply->part_count; i++) {
        if (i > 0 && i == reply->closing)
            add_line(out, CLOSING, "");
        add_line(out, (int)reply->parts[i].kind, reply->parts[i].text);
    }
    for (size_t i = 0; i < reply->button_count; i++) {
        const reply_button *button = &reply->buttons[i];
        hm_buffer_add_char(out, i == 0 || button->group != button[-1].group ? BUTTONS : '|');
        hm_buffer_add(out, button->label);
        if (strcmp(button->label, button->command) != 0) {
            hm_buffer_add_char(out, '\t');
            hm_buffer_add(out, button->command);
        }
        if (i + 1 == reply->button_count || button->group != button[1].group)
            hm_buffer_add_char(out, '\n');
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (*flag_of(reply, i))
            add_line(out, flags[i].kind, "");
    if (reply->code[0])
        add_line(out, CODE, reply->code);
    hm_buffer_printf(out, "%c%" PRId64 "\n", TURN, reply->turn);
    /* With no reply, a repeat is told that it has been answered. */
    if (out->overflowed)
        hm_buffer_clear(out);
}

static void decode_buttons(reply *reply, char *line) {
    size_t group = reply->button_count ? reply->buttons[reply->button_count - 1].group + 1 : 0;
    while (line) {
        char *command = strsep(&line, "|");
        const char *label = strsep(&command, "\t");
        reply_add_button(reply, group, label, command ? command : label);
    }
}

static void decode_line(reply *reply, char kind, char *text) {
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].kind == kind) {
            *flag_of(reply, i) = true;
            return;
        }
    }
    if (kind == BUTTONS)
        decode_buttons(reply, text);
    else if (kind == TURN)
        reply->turn = strtoll(text, NULL, 10);
    else if (kind == CODE)
        hm_copy(reply->code, sizeof reply->code, text);
    else if (kind == CLOSING)
        reply->closing = reply->part_count;
    else
        reply_add(reply, (reply_kind)kind, "%s", text);
}

void reply_decode(reply *reply) {
    for (char *rest = reply->stored.text; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        if (line[0])
            decode_line(reply, line[0], line + 1);
    }
}
