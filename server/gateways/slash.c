#include "server/gateways/slash.h"
#include "server/gateways/gateways.h"

#include <string.h>

/* Whether the name is one of the chat's own commands, as "hint" and "evil" are. */
static bool is_chat_command(const char *name) {
    return !text_is(name, "hangman") &&
           (command_verb_named(name) < VERB_COUNT || hm_strategy_named(name) ||
            text_is(name, "set") || hm_difficulty_named(name) != HM_LEVELS);
}

void slash_set_command(exchange *exchange, const char *name) {
    name += name[0] == '/';
    /* Advice needs a command that takes any text: "/hint undo" would not undo. */
    bool takes_anything = name[0] && !name[strspn(name, ALPHANUMERICS "_-.")] &&
                          (!is_chat_command(name) || text_is(name, "play"));
    hm_buffer command =
        hm_buffer_over(exchange->reply_to.command, sizeof exchange->reply_to.command);
    hm_buffer_printf(&command, "/%s ", takes_anything ? name : "hangman");
    exchange->job.message.is_addressed = true;
}

/* An operator may register /play or /hint as well as /hangman. */
void slash_read(exchange *exchange, const char *name, const char *text) {
    chat_message *message = &exchange->job.message;
    name += name[0] == '/';
    slash_set_command(exchange, name);
    message->follows_play = text_is(name, "play");
    hm_buffer whole = HM_BUFFER(2 * LIMIT_MESSAGE_BYTES);
    if (is_chat_command(name) && (!message->follows_play || !text[strspn(text, " ")]))
        hm_buffer_printf(&whole, "%s ", name);
    hm_buffer_add(&whole, text);
    chat_set_text(message, whole.text);
}

/* A reply in the channel also shows what was typed, which may be a secret. */
bool slash_is_ephemeral(const exchange *exchange) {
    const job *job = &exchange->job;
    return keyboard_answer_to(exchange) == KEYBOARD_NOTICE || job->reply.is_private ||
           (job->message.room[0] && job->reply.is_chatter);
}

void slash_keyboard_of(keyboard *keyboard, const exchange *exchange) {
    const job *job = &exchange->job;
    keyboard->count = 0;
    if (keyboard_answer_to(exchange) != KEYBOARD_NOTICE && !job->reply.is_private)
        keyboard_of(keyboard, job, slash_is_ephemeral(exchange));
}
