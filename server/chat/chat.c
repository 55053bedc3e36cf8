/* The step: read the message, play its intent, and end the reply with the position. */
#include "server/chat/commands.h"
#include "server/chat/play/challenge.h"
#include "server/chat/play/codes.h"
#include "server/chat/play/modes.h"
#include "server/chat/play/player_guesses.h"
#include "server/chat/read/read.h"

#include <inttypes.h>
#include <string.h>

const hm_strategy *chat_strategy(const chat_world *world, const store_player *player) {
    const hm_strategy *chosen = hm_strategy_named(player->strategy);
    return chosen ? chosen : world->strategy;
}

void chat_prepare(const chat_message *message, int64_t now, hm_buffer *reply, store_rows *rows) {
    rows->conversation_key = message->room[0] ? message->room : message->player;
    rows->player_key = message->player;
    rows->delivery_id = message->delivery_id;
    rows->reply = reply;
    rows->now = now;
    rows->code[0] = '\0';
    if (message->details)
        message->details->name = NULL;

    chat_text text;
    text_read(&text, message->text);
    const command *command = command_find(text_body(&text));
    rows->is_anonymous = command && command->is_anonymous;
    if (!command)
        code_find(rows->code, &text);
}

static situation situation_of(const step *step) {
    if (hm_game_is_on(step->game) || step->game->mode == HM_NO_GAME)
        return modes_current(step)->situation;
    return step->conversation->awaits_word && step_is_starters(step) ? WHEN_LOST : WHEN_OVER;
}

static scene scene_of(const step *step) {
    const store_conversation *conversation = step->conversation;
    bool is_exact = text_is_exact(&step->text);
    bool is_addressed = step->message->is_addressed || step->text.has_mention;
    /* A button means what it says, whatever the bot has just asked. */
    store_prompt_kind prompt = is_exact ? STORE_NO_PROMPT : step_prompted(step);
    scene scene = {.situation = situation_of(step),
                   .position = hm_game_position(step->game),
                   .bot_game = step->game->mode == HM_BOT_GUESSES ? step->game : NULL,
                   .named = conversation->named,
                   .is_bystander = !step_is_starters(step),
                   .is_addressed = is_addressed,
                   .is_overheard = step_is_in_room(step) && !is_addressed && !is_exact &&
                                   step->text.body_start == 0 && prompt != STORE_ASKED_CONSENT,
                   .awaits_consent = prompt == STORE_ASKED_CONSENT,
                   .awaits_length = prompt == STORE_ASKED_LENGTH,
                   .awaits_places_of =
                       prompt == STORE_ASKED_PLACES ? conversation->prompt.text[0] : '\0'};
    /* A code that is only shared with a room must not replace the game there. */
    scene.has_challenge =
        step->rows->has_challenge && (!scene.is_overheard || !hm_game_is_on(step->game) ||
                                      text_after(text_body(&step->text), "play"));
    scene.has_unknown_code = code_is_unknown(step);
    return scene;
}

static void read_text(step *step, const char *typed) {
    text_read(&step->text, typed);
    step->text.is_too_long |= step->message->is_too_long;
    const char *body = text_body(&step->text);
    vocabulary vocabulary = {step->world->lexicon, hm_solver_dictionary(step->world->solver),
                             step->world->secrets};
    scene scene = scene_of(step);
    const command *command = command_find(body);
    scene.has_long_list = command && command->run == challenge_set && step->message->long_text;
    bool is_command = command && !(command->needs_address && scene.is_overheard);
    step->intent = read_message(&vocabulary, &step->text, is_command ? body : NULL, &scene);
}

/* A yes to the bot's own suggestion stands for the exact command that it suggested. */
static void take_offer(step *step) {
    hm_buffer command = HM_BUFFER(STORE_PROMPT_SIZE + 1);
    hm_buffer_printf(&command, "/%s", step->conversation->prompt.text);
    read_text(step, command.text);
    step->intent.certainty = SURE;
}

/* The reader never sees the secret. This is the one rule that does, and a button is exempt. */
static void let_the_secret_win(step *step) {
    bool is_button = step->intent.kind == INTENT_COMMAND && text_is_exact(&step->text);
    bool is_letter = step->intent.kind == INTENT_LETTERS && !step->game->start.cells[1];
    if (step_is_playing(step, HM_PLAYER_GUESSES) && !is_button && !is_letter &&
        player_guesses_is_secret(step))
        step->intent = (intent){.kind = INTENT_WORD, .board = step->game->start};
}

/* A question of the bot's lasts for one message, but it waits through small talk for a length. */
static void end_prompt(step *step) {
    store_prompt_kind prompt = step_prompted(step);
    if (step->intent.certainty != CHATTER ||
        (prompt != STORE_NO_PROMPT && prompt != STORE_ASKED_LENGTH))
        step_prompt(step, STORE_NO_PROMPT, "");
}

/* Digits or blanks alone were most likely an answer in that game, and must not replace it. */
static void tell_of_damage(step *step) {
    step_say(step, "Sorry, I can't read the game that was saved here. Only a new one, like "
                   "`hangman 5`, replaces it.");
    if (step->intent.kind == INTENT_START && !hm_letters_in(step->text.whole))
        step->intent = (intent){.kind = INTENT_NONE};
}

static void play(step *step) {
    read_text(step, step->message->text);
    let_the_secret_win(step);
    if (step->rows->damage)
        tell_of_damage(step);
    if (step->intent.kind == INTENT_YES && step_prompted(step) == STORE_ASKED_CONSENT)
        take_offer(step);
    end_prompt(step);
    commands_play(step);
    if (step->intent.certainty == CHATTER && !step->intent.has_mention && !step->text.has_mention)
        reply_mark(step->reply, REPLY_CHATTER);
}

/* Padding that differs can only cause a needless save. */
static bool differs(const void *before, const void *after, size_t size) {
    return memcmp(before, after, size) != 0;
}

/* Marks the rows to save, and returns whether the turn has moved on. A prompt alone leaves it. */
static bool note_changes(store_rows *before, store_rows *rows) {
    store_conversation *conversation = &rows->conversation;
    rows->player_changed = differs(&before->player, &rows->player, sizeof rows->player);
    if (rows->damage && conversation->game.mode == HM_NO_GAME)
        return false;
    bool has_new_prompt =
        differs(&before->conversation.prompt, &conversation->prompt, sizeof conversation->prompt);
    before->conversation.prompt = conversation->prompt;
    bool has_moved = !rows->forget_player &&
                     (rows->player_changed || rows->extras->adds_challenge ||
                      (has_new_prompt && conversation->turn == 0) ||
                      differs(&before->conversation, conversation, sizeof *conversation));
    rows->conversation_changed = has_moved || (has_new_prompt && !rows->forget_player);
    /* The first turn is the time in milliseconds, so that none is used again after `forget me`. */
    if (has_moved)
        conversation->turn = conversation->turn ? conversation->turn + 1 : rows->now * 1000;
    return has_moved;
}

bool chat_step(const chat_world *world, hm_random *random, const chat_message *message,
               store_rows *rows) {
    if (rows->is_repeat)
        return true;
    store_rows before;
    memcpy(&before, rows, sizeof before);
    step step = {.world = world,
                 .random = random,
                 .message = message,
                 .rows = rows,
                 .conversation = &rows->conversation,
                 .player = &rows->player,
                 .game = &rows->conversation.game,
                 .extras = rows->extras,
                 .reply = rows->reply,
                 .work_left = LIMIT_STEP_WORK};
    if (message->has_turn && message->turn != rows->conversation.turn)
        step_say(&step, "The game had moved on, so I ignored that. Here's how it stands.");
    else if (!message->only_looks)
        play(&step);
    else if (rows->damage)
        tell_of_damage(&step);
    if (step.is_short) {
        memcpy(rows, &before, sizeof before);
        hm_buffer_clear(rows->reply);
        return false;
    }
    modes_current(&step)->close_reply(&step);
    bool has_moved = note_changes(&before, rows);
    reply_add(rows->reply, REPLY_TURN, "%" PRId64, rows->conversation.turn);

    /* A message for an earlier turn is ignored anyway, so its stored reply is no longer needed. */
    rows->forget_earlier_deliveries = message->has_turn && has_moved;
    /* A reply that left the turn as it was is not stored: `odds`, sent again, may now be ready. */
    if (message->has_turn && !has_moved && !rows->forget_player)
        rows->delivery_id = "";
    return true;
}
