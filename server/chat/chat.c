/* The step: read the message, play its intent, and end the reply with the position. */
#include "server/chat/codes.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/taps.h"
#include "server/chat/people/room.h"
#include "server/chat/read/hearing.h"
#include "server/chat/verbs.h"

#include <inttypes.h>
#include <string.h>

static const char turned_off[] = "its language or its alphabet is turned off";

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
    text_read(&text, NULL, message->text);
    if (!command_find(text_body(&text)))
        code_find(rows->code, &text);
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
    if (step->rows->damage == turned_off)
        step_say(step, "The game that was saved here is in a language that's turned off. It will "
                       "wait, unless a new one, like `hangman 5`, replaces it.");
    else
        step_say(step, "Sorry, I can't read the game that was saved here. Only a new one, like "
                       "`hangman 5`, replaces it.");
    if (step->intent.kind == INTENT_START && !hm_letters_in(step->text.whole))
        step->intent = (intent){.kind = INTENT_NONE};
}

/* A game that replaces another need not be in its language. */
static void choose_world_of_new_game(step *step) {
    const intent *intent = &step->intent;
    if ((intent->kind == INTENT_START || intent->kind == INTENT_PLAY) &&
        intent->certainty == SURE && !intent->options.topic)
        step_enter(step, world_wanted(step->worlds, step->conversation, step->message->languages));
}

static void play(step *step) {
    hearing_find_intent(step);
    if (step->rows->damage)
        tell_of_damage(step);
    step->has_consent = step_prompted(step) == STORE_ASKED_CONSENT && step->intent.name &&
                        text_is(step->intent.name, step->conversation->prompt.text);
    bool has_unknown_word = step->intent.has_unknown_word;
    end_prompt(step);
    choose_world_of_new_game(step);
    commands_play(step);
    if (step->intent.certainty == CHATTER && !step->intent.has_mention && !step->text.has_mention)
        reply_mark(step->reply, REPLY_CHATTER);
    if (has_unknown_word || step->intent.certainty == CHATTER)
        step_mark_misunderstood(step);
}

/* Padding that differs can only cause a needless save. */
static bool differs(const void *before, const void *after, size_t size) {
    return memcmp(before, after, size) != 0;
}

static void note_move(step *step, const store_conversation *before) {
    store_conversation *conversation = step->conversation;
    if (!step->is_new_game && !differs(&before->match.game, step->game, sizeof before->match.game))
        return;
    conversation->match.changed = conversation->turn;
    conversation->match.started =
        step->is_new_game ? conversation->turn : conversation->match.started;
    conversation->match.moved = step->rows->now;
    conversation->match.picks = (hm_board){{0}};
}

/* Marks the rows to save, and returns whether the turn has moved on. A prompt alone leaves it. */
static bool note_changes(step *step, store_rows *before) {
    store_rows *rows = step->rows;
    store_conversation *conversation = &rows->conversation;
    rows->player_changed = differs(&before->player, &rows->player, sizeof rows->player);
    if (rows->damage && conversation->match.game.mode == HM_NO_GAME)
        return false;
    bool has_new_prompt =
        differs(&before->conversation.prompt, &conversation->prompt, sizeof conversation->prompt);
    before->conversation.prompt = conversation->prompt;
    bool is_deleted = rows->forget_player && (!step_is_in_room(step) || conversation->turn == 0);
    bool has_moved =
        !is_deleted && (rows->player_changed || rows->extras->adds_challenge ||
                        (has_new_prompt && conversation->turn == 0) ||
                        differs(&before->conversation, conversation, sizeof *conversation));
    rows->conversation_changed = has_moved || (has_new_prompt && !is_deleted);
    /* The first turn is the time in milliseconds, so that none is used again after `forget me`. */
    if (has_moved) {
        conversation->turn = conversation->turn ? conversation->turn + 1 : rows->now * 1000;
        note_move(step, &before->conversation);
    }
    return has_moved;
}

static void start_again(step *step, const store_rows *before) {
    memcpy(step->rows, before, sizeof *before);
    hm_buffer_clear(step->reply);
}

static void say_stale(step *step) {
    step_say(step, "The game has moved on since that button was drawn.");
    step_tip(step, "Send `board` for new ones.");
}

static void take_message(step *step) {
    const chat_message *message = step->message;
    if (step->rows->is_repeat)
        step_say(step, "I've answered that message already.");
    else if (message->is_tap && taps_is_stale(step))
        say_stale(step);
    else if (message->has_turn && message->turn != step->conversation->turn)
        step_say(step, "The game had moved on, so I ignored that. Here's how it stands.");
    else if (message->is_move_of_room)
        step->rows->new_key = message->text;
    else if (!message->only_looks)
        play(step);
    else if (step->rows->damage)
        tell_of_damage(step);
}

/* Whether a tap has changed what its message should show. `board` brings the usual keys back. */
static bool needs_redrawing(const step *step, const store_conversation *before) {
    store_conversation now;
    memcpy(&now, step->conversation, sizeof now);
    memcpy(&now.prompt, &before->prompt, sizeof now.prompt);
    bool is_board = step->intent.kind == INTENT_COMMAND && text_is(step->intent.name, "board");
    return is_board ||
           (step->intent.kind == INTENT_COMMAND && step_prompted(step) != STORE_NO_PROMPT) ||
           differs(before, &now, sizeof now);
}

static void close_reply(step *step, const store_conversation *before) {
    const chat_message *message = step->message;
    if (message->is_tap && needs_redrawing(step, before))
        reply_mark(step->reply, REPLY_REDRAWN);
    if (message->is_tap)
        reply_mark(step->reply, REPLY_CLOSING);
    modes_current(step)->close_reply(step);
    (message->has_taps ? taps_offer : modes_current(step)->offer_buttons)(step);
}

/* The row stays as it is, for when the language is on again, unless a new game replaces it. */
static void set_aside_foreign_game(const chat_world *worlds, store_rows *rows) {
    store_conversation *conversation = &rows->conversation;
    const hm_game *game = &conversation->match.game;
    if (game->mode == HM_NO_GAME ||
        world_of_stored(worlds, conversation->match.language, game->alphabet))
        return;
    if (hm_game_is_on(game))
        rows->damage = turned_off;
    *conversation =
        (store_conversation){.turn = conversation->turn, .lasting = conversation->lasting};
}

bool chat_step(const chat_world *worlds, hm_random *random, const chat_message *message,
               store_rows *rows) {
    if (rows->is_repeat && rows->reply->length > 0)
        return true;
    set_aside_foreign_game(worlds, rows);
    store_rows before;
    memcpy(&before, rows, sizeof before);
    step step = {.worlds = worlds,
                 .random = random,
                 .message = message,
                 .rows = rows,
                 .conversation = &rows->conversation,
                 .player = &rows->player,
                 .game = &rows->conversation.match.game,
                 .extras = rows->extras,
                 .reply = rows->reply,
                 .work_left = LIMIT_STEP_WORK};
    const chat_world *world = world_current(worlds, &rows->conversation, message->languages);
    step_enter(&step, world);
    take_message(&step);
    if (step.is_short || step.is_refused)
        start_again(&step, &before);
    if (step.is_short)
        return false;
    if (step.is_refused) {
        store_clear_extras(step.extras);
        step_enter(&step, world);
        room_say_protected(&step);
    }
    close_reply(&step, &before.conversation);
    /* Whoever writes in a room can see its game, and so has no first try at that secret elsewhere.
     */
    step.extras->shares_secret = step_is_in_room(&step) && rows->conversation.match.challenge[0];
    bool has_moved = note_changes(&step, &before);
    reply_add(rows->reply, REPLY_TURN, "%" PRId64, rows->conversation.turn);

    /* A message for an earlier turn is ignored anyway, so its stored reply is no longer needed. */
    rows->forget_earlier_deliveries = message->has_only_turns && has_moved;
    /* A reply that left the turn as it was is not stored: `odds`, sent again, may now be ready. */
    if (message->has_turn_as_id && !has_moved && !rows->forget_player)
        rows->delivery_id = "";
    return true;
}
