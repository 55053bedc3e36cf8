/* Decides what a message is: an answer first, then a command, then a start, or else a mistake. */
#include "server/chat/commands.h"
#include "server/chat/play/bot_guesses.h"
#include "server/chat/play/player_guesses.h"
#include "server/chat/play/suggestions.h"
#include "server/chat/read/answer.h"

#include <string.h>

void chat_prepare(const chat_message *message, int64_t now, hm_buffer *reply, store_rows *rows) {
    rows->conversation_key = message->room[0] ? message->room : message->player;
    rows->player_key = message->player;
    rows->delivery_id = message->delivery_id;
    rows->reply = reply;
    rows->now = now;
    rows->wants = (store_wants){0};

    chat_text text;
    text_read(&text, message->text);
    const char *argument = NULL;
    const command *command = command_find(text_body(&text), &argument);
    if (command && command->prepare)
        command->prepare(argument, rows);
}

static bool take_command(step *step) {
    const char *text = text_body(&step->text);
    const command *command = command_find(text, &step->argument);
    bool is_board = command && !command->takes_argument && step_is_playing(step, HM_BOT_GUESSES) &&
                    answer_looks_like_board(text, step->game);
    if (command && !is_board)
        command->run(step);
    return command && !is_board;
}

static void explain_mistake(step *step) {
    if (step_is_playing(step, HM_BOT_GUESSES)) {
        bot_guesses_explain_mistake(step);
        return;
    }
    if (step_is_playing(step, HM_PLAYER_GUESSES)) {
        player_guesses_explain_mistake(step);
        return;
    }
    reply_mark(step->reply, REPLY_CHATTER);
    step_say(step, step->game->mode == HM_NO_GAME ? "Let's play hangman!"
                                                  : "That game is over. Send `again` for another.");
    step_explain_start(step);
    step_say(step, "Or send `play` to guess mine, or `rules` for more.");
}

static void play(step *step) {
    /* Whatever the player says next answers "What was your word?" or skips it. */
    bool awaits_word = step->conversation->awaits_word && step_is_starters(step);
    if (awaits_word)
        step->conversation->awaits_word = false;

    if (step->message->is_too_long || step->text.is_too_long) {
        reply_mark(step->reply, REPLY_CHATTER);
        step_say(step, "That message is too long for me: a board holds up to %d characters.",
                 HM_BOARD_MAX);
        if (!hm_game_is_on(step->game))
            step_explain_start(step);
        return;
    }
    bool is_taken = bot_guesses_take_answer(step) || player_guesses_take_guess(step) ||
                    (awaits_word && bot_guesses_take_word(step, false)) ||
                    bot_guesses_take_new(step) || take_command(step) ||
                    (awaits_word && bot_guesses_take_word(step, true)) ||
                    bot_guesses_take_start(step) || player_guesses_take_bare_word(step);
    if (!is_taken)
        explain_mistake(step);
}

static void close_reply(step *step) {
    if (step_is_playing(step, HM_BOT_GUESSES))
        bot_guesses_close_reply(step);
    else if (step_is_playing(step, HM_PLAYER_GUESSES))
        player_guesses_show(step);
    suggestions_add(step);
}

/* Padding that differs can only cause a needless save. */
static bool differs(const void *before, const void *after, size_t size) {
    return memcmp(before, after, size) != 0;
}

static void note_changes(const store_rows *before, store_rows *rows) {
    store_conversation *conversation = &rows->conversation;
    rows->player_changed = differs(&before->player, &rows->player, sizeof rows->player);
    rows->conversation_changed =
        !rows->forget_player &&
        (rows->player_changed || rows->new_challenge.code[0] ||
         differs(&before->conversation, conversation, sizeof *conversation));
    /* Turns start from the clock, so that none is used again after `forget me`. */
    if (rows->conversation_changed)
        conversation->turn = conversation->turn ? conversation->turn + 1 : rows->now * 1000;
}

void chat_step(const chat_world *world, hm_random *random, const chat_message *message,
               store_rows *rows) {
    if (rows->is_repeat)
        return;
    store_rows before;
    memcpy(&before, rows, sizeof before);
    step step = {.world = world,
                 .random = random,
                 .message = message,
                 .rows = rows,
                 .conversation = &rows->conversation,
                 .player = &rows->player,
                 .game = &rows->conversation.game,
                 .reply = rows->reply};
    text_read(&step.text, message->text);
    if (message->has_turn && message->turn != rows->conversation.turn)
        step_say(&step, "The game had moved on, so I ignored that. Here's how it stands.");
    else if (!message->only_looks)
        play(&step);
    close_reply(&step);
    note_changes(&before, rows);
    /* Turns make old messages void, so only the last reply needs keeping. */
    rows->forget_earlier_deliveries = message->has_turn && rows->conversation_changed;
    /* The same question at the same turn deserves a fresh answer. */
    if (message->has_turn && !rows->conversation_changed && !rows->forget_player)
        rows->delivery_id = "";
}
