#include "server/chat/people/room.h"
#include "server/chat/people/settings.h"

#include <string.h>

static int64_t seconds_since_move(const step *step) {
    return step->rows->now - step->match->moved;
}

static bool refuses_bystander(step *step) {
    if (step->game->mode != HM_BOT_GUESSES || step_is_in_charge(step))
        return false;
    const char *name = step->match->starter_name;
    if (name[0])
        step_say(step, "Only %s can answer for this word.", step_others_name(step, name).text);
    else
        step_say(step, "Only the player who thought of this word can answer for it.");
    return true;
}

static bool refuses_answer(step *step) {
    const command *answer = &step->command;
    /* Letters that the bot has not asked for may be the word itself. */
    step->reply->is_private |= (hm_letters_in(answer->board.cells) & ~step->position.guessed &
                                ~hm_letter(step->game->question)) != 0;
    if (!refuses_bystander(step))
        return false;
    step->reply->is_chatter =
        answer->place_count == 0 && !strchr(answer->board.cells, step->game->question);
    return true;
}

static bool refuses_to_end(step *step) {
    if (!step->is_on || step_is_in_charge(step) ||
        seconds_since_move(step) >= LIMIT_PROTECTED_MINUTES * INT64_C(60))
        return false;
    step->reply->is_private = true;
    step_say(
        step,
        "%s started this game, so nobody else can end it until it has been still for %d minutes.",
        step_others_name(step, step->match->starter_name).text, LIMIT_PROTECTED_MINUTES);
    return true;
}

bool room_takes_turns(const step *step) {
    return step->is_in_room &&
           strcmp(settings_value(step->conversation, STORE_SET_TURNS), "on") == 0;
}

static bool refuses_turn(step *step) {
    int64_t wait = LIMIT_TURN_SECONDS - seconds_since_move(step);
    if (!room_takes_turns(step) || step->match->guesser != step->sender || wait <= 0)
        return false;
    step->reply->is_private = true;
    step_say(step, "It's someone else's turn, or yours again in %d s.", (int)wait);
    return true;
}

/* An operator's list may hold a blocked secret, and that must still be guessable. */
bool room_refuses_word(step *step, const hm_board *word) {
    if (!step->is_in_room || !word->cells[0] ||
        !blocklist_catches(&step->world->blocklist, word->cells) ||
        strcmp(word->cells, step->game->start.cells) == 0)
        return false;
    step->reply->is_private = true;
    step_say(step, "I won't repeat that one here.");
    return true;
}

static bool refuses_setter(step *step) {
    if (!step->is_in_room || !store_is_setters(&step->extras->challenge))
        return false;
    step->reply->is_private = true;
    step_say(step, "You set this one, so leave the guessing to the others.");
    return true;
}

static bool refuses_in_public(step *step) {
    step->reply->is_private = true;
    if (!step->is_private)
        step_say(step, "Everyone here can see that. Send me your challenge in a private chat.");
    return !step->is_private;
}

bool room_refuses(step *step, room_right right) {
    const char *challenge = step->match->challenge;
    switch (right) {
    case WHO_STARTED:
        return refuses_bystander(step);
    case WHO_ANSWERS:
        return refuses_answer(step);
    case WHO_GUESSES:
        return refuses_setter(step) || room_refuses_word(step, &step->command.board) ||
               refuses_turn(step);
    case WHO_MAY_END:
        return refuses_to_end(step);
    case WHO_MAY_SWITCH:
        return !(challenge[0] && strcmp(challenge, step->extras->wants.challenge) == 0) &&
               refuses_to_end(step);
    case WHO_IS_UNSEEN:
        return refuses_in_public(step);
    case WHO_ANYONE:
        break;
    }
    return false;
}
