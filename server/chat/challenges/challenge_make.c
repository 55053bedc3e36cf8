/* Makes and removes challenges. */
#include "server/chat/challenges/challenge.h"
#include "server/chat/challenges/manage.h"
#include "server/chat/challenges/word_list.h"
#include "server/chat/codes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/games/talk.h"
#include "server/chat/people/settings.h"

#include <string.h>

store_wants challenge_needs_own(const step *step) {
    (void)step;
    return (store_wants){.own_challenges = true};
}

static bool has_room_for_another(step *step) {
    if (step->extras->own_count < STORE_OWN_CHALLENGES_MAX)
        return true;
    step_say(step, "You have %d challenges open, which is the most. Send `challenges` to see them.",
             STORE_OWN_CHALLENGES_MAX);
    return false;
}

void challenge_let_bot_play(step *step) {
    store_extras *extras = step->extras;
    size_t work_left = LIMIT_CHALLENGE_WORK;
    for (store_secret *each = extras->secrets; each < extras->secrets + extras->challenge.size;
         each++) {
        hm_outcome outcome;
        each->bot_mark =
            hm_play_within(step->world->solver, world_strategy(step->world, step->player),
                           extras->challenge.lives, each->secret.cells, &work_left, &outcome)
                ? challenge_mark(outcome.won, outcome.misses)
                : (char)STORE_MARK_OPEN;
    }
}

static void add(step *step) {
    store_extras *extras = step->extras;
    hm_copy(extras->challenge.language, sizeof extras->challenge.language,
            step->world->language->code);
    extras->challenge.alphabet = step->alphabet;
    challenge_let_bot_play(step);
    extras->challenge.expires = challenge_expiry(step);
    extras->adds_challenge = true;
}

void challenge_add_drawn(step *step, const hm_entry *entry) {
    store_extras *extras = step->extras;
    word_list_copy(&extras->secrets[0], entry);
    extras->challenge.is_drawn = true;
    extras->challenge.size = 1;
    extras->result.marks[0] = STORE_MARK_OPEN;
    extras->attempt.place = 0;
    add(step);
}

static void claim_code(step *step, hm_difficulty level, int lives) {
    store_challenge *challenge = &step->extras->challenge;
    code_write(challenge->code, step->world->draw_unguessable());
    const store_challenge *newest = store_newest_set(step->extras);
    challenge->ordinal = newest ? newest->ordinal + 1 : 1;
    challenge->is_own = true;
    challenge->level = level;
    challenge->lives = lives;
}

static void give_code(step *step) {
    shown code = show_code(step->extras->challenge.code);
    step_say(step, "Anyone can play it by sending me:");
    step_add(step, REPLY_TO_COPY, "play %s", code.text);
    hm_copy(step->reply->code, sizeof step->reply->code, code.text);
}

static void say_what_was_set(step *step) {
    const store_extras *extras = step->extras;
    const hm_board *first = &extras->secrets[0].secret;
    int clues = 0;
    for (int64_t i = 0; i < extras->challenge.size; i++)
        clues += extras->secrets[i].clue[0] != '\0';
    if (extras->challenge.size > 1 && clues == 0)
        step_say(step, "Your challenge has %d words.", (int)extras->challenge.size);
    else if (extras->challenge.size > 1)
        step_say_count(step, (size_t)clues, "Your challenge has %d words, and %d clue.",
                       "Your challenge has %d words, and %d clues.", (int)extras->challenge.size,
                       clues);
    else if (clues > 0)
        step_say_count(step, letters_in_all(first), "Your challenge has %s letter, and a clue.",
                       "Your challenge has %s letters, and a clue.",
                       step_lengths(step, first).text);
    else
        step_say_count(step, letters_in_all(first), "Your challenge has %s letter.",
                       "Your challenge has %s letters.", step_lengths(step, first).text);
}

void challenge_set(step *step) {
    size_t preview = step->reply->part_count;
    if (!has_room_for_another(step) || !challenge_read_secrets(step))
        return;
    claim_code(step, HM_MODERATE, settings_lives(step, hm_level_of(HM_MODERATE)->lives));
    add(step);
    size_t preview_end = step->reply->part_count;
    say_what_was_set(step);
    reply_move_parts(step->reply, preview_end, preview);
    if (step->extras->challenge.size == 1 && strpbrk(step->extras->secrets[0].secret.cells, ":,(-"))
        step_say(step, "That's all one secret. A clue goes after \"clue:\", and more words on "
                       "lines of their own.");
    step_tip(step, "It stays open for a year after its last use. `results` shows what you set, and "
                   "how people did.");
    give_code(step);
    manage_give_first_key(step);
}

store_wants challenge_needs_to_copy(const step *step) {
    store_wants wants = challenge_needs_named(step);
    wants.own_challenges = true;
    return wants;
}

void challenge_copy(step *step) {
    if (manage_refuses(step) || !has_room_for_another(step))
        return;
    store_challenge *challenge = &step->extras->challenge;
    shown original = manage_title(step);
    if (step->command.text_length > 0 &&
        !challenge_take_title(step, step->command.text, step->command.text_length))
        return;
    claim_code(step, challenge->level, challenge->lives);
    challenge->is_closed = false;
    challenge->expires = challenge_expiry(step);
    step->extras->adds_challenge = true;
    step_say(step, "Here is a copy of %s, with no results yet.", original.text);
    give_code(step);
    manage_give_first_key(step);
}

void challenge_race(step *step) {
    if (settings_refuses_lives(step) || !has_room_for_another(step))
        return;
    if (!step->command.topic && !step->is_on)
        step_enter(step, step_world_wanted(step));
    player_guesses_wish wish = player_guesses_wish_of(step, &step->command);
    if (wish.level == HM_EVIL) {
        step_say(step,
                 "Everyone in a race has the same word, so it can't be evil. Try `race hard`.");
        return;
    }
    const hm_entry *drawn = player_guesses_draw(step, &wish);
    if (!drawn)
        return;
    claim_code(step, wish.level, wish.lives);
    hm_entry entry = *drawn;
    /* Those who are sent the code must know the topic too. */
    if (wish.topic && !entry.clue[0])
        entry = (hm_entry){entry.word, entry.category, "", "", entry.spelling};
    challenge_add_drawn(step, &entry);
    step_say(step, "In a race the fewest misses win, and `results` shows who's ahead.");
    give_code(step);
    /* Played in a room, it would be spoilt for everyone there. */
    if (step->is_in_room)
        step_say(step, "Send it to me in a private chat, so that nobody sees your letters.");
    else if (!step->is_on)
        challenge_open(step);
}

void challenge_remove(step *step) {
    if (!step->command.code[0]) {
        step->reply->is_chatter = true;
        step_say(step, "Send `remove` and the code of one of your `challenges`.");
    } else if (!challenge_is_loaded(step)) {
        talk_unknown_code(step);
    } else if (!step->extras->challenge.is_own) {
        step_say(step, "Only whoever made a challenge can remove it.");
    } else {
        step->extras->removes_challenge = true;
        step_say(step, "Done. %s and its results are gone.", manage_title(step).text);
    }
}
