#include "server/chat/people/room.h"
#include "server/chat/people/settings.h"

#include <string.h>

static int64_t seconds_still(const step *step) {
    return step->rows->now - step->conversation->match.moved;
}

bool room_protects_game(const step *step) {
    return hm_game_is_on(step->game) && !step_is_starters(step) &&
           seconds_still(step) < LIMIT_PROTECTED_MINUTES * INT64_C(60);
}

void room_say_protected(step *step) {
    reply_mark(step->reply, REPLY_PRIVATE);
    step_say(
        step,
        "%s started this game, so nobody else can end it until it has been still for %d minutes.",
        step_name(step, step->conversation->match.starter_name).text, LIMIT_PROTECTED_MINUTES);
}

bool room_takes_turns(const step *step) {
    return step_is_in_room(step) &&
           strcmp(settings_value(step->conversation, STORE_SET_TURNS), "on") == 0;
}

bool room_refuses_turn(step *step) {
    store_conversation *conversation = step->conversation;
    if (!room_takes_turns(step))
        return false;
    int64_t wait = LIMIT_TURN_SECONDS - seconds_still(step);
    if (conversation->match.guesser == step_sender_hash(step) && wait > 0) {
        reply_mark(step->reply, REPLY_PRIVATE);
        step_say(step, "It's someone else's turn, or yours again in %d s.", (int)wait);
        return true;
    }
    conversation->match.guesser = step_sender_hash(step);
    return false;
}

/* An operator's list may hold a blocked secret, which is then no news to anyone. */
bool room_refuses_word(step *step) {
    const intent *intent = &step->intent;
    bool is_word = intent->kind == INTENT_WORD || intent->kind == INTENT_TELL;
    if (!step_is_in_room(step) || !is_word ||
        !blocklist_catches(&step->world->blocklist, intent->board.cells) ||
        strcmp(intent->board.cells, step->game->start.cells) == 0)
        return false;
    reply_mark(step->reply, REPLY_PRIVATE);
    step_say(step, "I won't repeat that one here.");
    return true;
}
