#include "server/gateways/keyboard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HIDDEN_MARK "h"

void keyboard_of(keyboard *keyboard, const job *job, bool is_hidden) {
    const reply *reply = &job->reply;
    keyboard->count = reply->button_count;
    for (size_t i = 0; i < keyboard->count; i++) {
        const reply_button *button = &reply->buttons[i];
        keyboard_key *key = &keyboard->keys[i];
        key->label = button->label;
        key->place = i > 0 && button[-1].group == button->group ? key[-1].place + 1 : 0;
        for (keyboard_key *member = key - key->place; member <= key; member++)
            member->group_size = key->place + 1;
        hm_buffer data = hm_buffer_over(key->data, sizeof key->data);
        hm_buffer_printf(&data, "%" PRId64 "%s/%s", reply->turn, is_hidden ? HIDDEN_MARK : "",
                         button->command);
    }
}

bool keyboard_starts_row(const keyboard_key *key, size_t width) {
    size_t rows = (key->group_size + width - 1) / width;
    return key->place % ((key->group_size + rows - 1) / rows) == 0;
}

bool keyboard_read_tap(exchange *exchange, const char *data) {
    chat_message *message = &exchange->job.message;
    char *end = NULL;
    message->turn = strtoll(data, &end, 10);
    exchange->reply_to.is_hidden = *end == HIDDEN_MARK[0];
    const char *command = end + exchange->reply_to.is_hidden;
    if (end == data || *command != '/')
        return exchange_refuse(exchange, STATUS_BAD_REQUEST,
                               "That is not one of the bot's buttons.");
    chat_set_text(message, command); /* with its slash, which marks an exact spelling */
    message->kind = MESSAGE_TAP;
    message->is_addressed = true;
    return true;
}

/* No conversation reaches this turn. */
void keyboard_expire_tap(exchange *exchange) {
    exchange->job.message.turn = INT64_MAX;
}

/* A tap that is delivered again gets its stored reply, which must not put an old board back. */
static bool is_reply_outdated(const job *job) {
    return job->reply.turn < job->rows.conversation.match.changed;
}

bool keyboard_can_renew_board(const job *job) {
    const store_conversation *now = &job->rows.conversation;
    return job->result == JOB_DONE && !is_reply_outdated(job) &&
           (job->message.turn < now->match.changed || job->message.turn > now->turn);
}

/* A hidden message cannot be made public, so a tap on one starts a new message. */
keyboard_answer keyboard_answer_to(const exchange *exchange) {
    const job *job = &exchange->job;
    if (!is_tap(exchange))
        return KEYBOARD_POST;
    if (is_reply_outdated(job) || !job->reply.is_redrawn)
        return KEYBOARD_NOTICE;
    return exchange->reply_to.is_hidden ? KEYBOARD_POST : KEYBOARD_UPDATE;
}

void keyboard_render(const exchange *exchange, keyboard_answer answer, reply_style style,
                     hm_buffer *text) {
    style.omits_closing = answer == KEYBOARD_NOTICE;
    if (is_tap(exchange) && answer != KEYBOARD_NOTICE)
        style.omitted[strlen(style.omitted)] = REPLY_TIP;
    style.command = exchange->reply_to.command;
    reply_render(&exchange->job.reply, &style, text);
}
