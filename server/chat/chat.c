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

static bool take_command(turn *turn) {
    const char *text = text_body(&turn->text);
    const command *command = command_find(text, &turn->argument);
    bool is_board = command && !command->takes_argument && turn_is_playing(turn, HM_BOT_GUESSES) &&
                    answer_looks_like_board(text, turn->game);
    if (command && !is_board)
        command->run(turn);
    return command && !is_board;
}

static void explain_mistake(turn *turn) {
    if (turn_is_playing(turn, HM_BOT_GUESSES)) {
        asking_explain_mistake(turn);
        return;
    }
    if (turn_is_playing(turn, HM_PLAYER_GUESSES)) {
        guessing_explain_mistake(turn);
        return;
    }
    reply_mark(turn->reply, REPLY_CHATTER);
    turn_say(turn, turn->game->mode == HM_NO_GAME ? "Let's play hangman!"
                                                  : "That game is over. Send `again` for another.");
    turn_explain_start(turn);
    turn_say(turn, "Or send `play` to guess mine, or `rules` for more.");
}

static void play(turn *turn) {
    /* Whatever the player says next answers "What was your word?" or skips it. */
    bool awaits_word = turn->conversation->awaits_word && turn_is_starters(turn);
    if (awaits_word)
        turn->conversation->awaits_word = false;

    if (turn->message->is_too_long || turn->text.is_too_long) {
        reply_mark(turn->reply, REPLY_CHATTER);
        turn_say(turn, "That message is too long for me: a board holds up to %d characters.",
                 HM_BOARD_MAX);
        if (!hm_game_is_on(turn->game))
            turn_explain_start(turn);
        return;
    }
    bool is_taken = asking_take_answer(turn) || guessing_take_guess(turn) ||
                    (awaits_word && asking_take_word(turn, false)) || asking_take_new(turn) ||
                    take_command(turn) || (awaits_word && asking_take_word(turn, true)) ||
                    asking_take_start(turn) || guessing_take_bare_word(turn);
    if (!is_taken)
        explain_mistake(turn);
}

static void close_reply(turn *turn) {
    if (turn_is_playing(turn, HM_BOT_GUESSES))
        asking_close_reply(turn);
    else if (turn_is_playing(turn, HM_PLAYER_GUESSES))
        guessing_show(turn);
    suggestions_add(turn);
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
    turn turn = {.world = world,
                 .random = random,
                 .message = message,
                 .rows = rows,
                 .conversation = &rows->conversation,
                 .player = &rows->player,
                 .game = &rows->conversation.game,
                 .reply = rows->reply};
    text_read(&turn.text, message->text);
    if (message->has_turn && message->turn != rows->conversation.turn)
        turn_say(&turn, "The game had moved on, so I ignored that. Here's how it stands.");
    else if (!message->only_looks)
        play(&turn);
    close_reply(&turn);
    note_changes(&before, rows);
    /* Turns make old messages void, so only the last reply needs keeping. */
    rows->forget_earlier_deliveries = message->has_turn && rows->conversation_changed;
    /* The same question at the same turn deserves a fresh answer. */
    if (message->has_turn && !rows->conversation_changed && !rows->forget_player)
        rows->delivery_id = "";
}
