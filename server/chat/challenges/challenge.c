/* Plays a challenge's secrets in order. Only a first try counts, and never the setter's. */
#include "server/chat/challenges/challenge.h"
#include "core/hash.h"
#include "db/check.h"
#include "server/chat/challenges/daily.h"
#include "server/chat/codes.h"
#include "server/chat/games/player_guesses.h"

#include <string.h>

static void pad_marks(store_result *result, size_t size) {
    for (size_t place = strlen(result->marks); place < size; place++)
        result->marks[place] = STORE_MARK_OPEN;
    result->marks[size] = '\0';
}

bool challenge_load(step *step, const char *code, int64_t first_rank) {
    store_wants wants = {.first_rank = first_rank};
    hm_copy(wants.challenge, sizeof wants.challenge, code);
    store_extras *extras = step->extras;
    if (!step_needs(step, wants) || !extras->challenge.code[0])
        return false;
    pad_marks(&extras->result, (size_t)extras->challenge.size);
    pad_marks(&extras->senders_result, (size_t)extras->challenge.size);
    return true;
}

void challenge_say_unknown(step *step) {
    step_say(step, "No challenge has that code. It may have expired, or been copied wrongly.");
}

int64_t challenge_expiry(const step *step) {
    int64_t days = step->extras->challenge.is_drawn ? LIMIT_DRAWN_DAYS : LIMIT_KEPT_DAYS;
    return step->rows->now + days * LIMIT_DAY_SECONDS;
}

/* Not at every use, since all its players share the row. */
void challenge_put_off_expiry(step *step) {
    enum { WORTH_A_WRITE_SECONDS = 60 };
    const store_challenge *challenge = &step->extras->challenge;
    int64_t expires = challenge_expiry(step);
    if (!code_is_daily(challenge->code) && expires > challenge->expires + WORTH_A_WRITE_SECONDS)
        step->extras->new_expiry = expires;
}

static void resume(step *step) {
    const store_attempt *attempt = &step->extras->attempt;
    if (attempt->place != step->conversation->match.challenge_place)
        return;
    hm_game resumed = *step->game;
    resumed.move_count = attempt->game.move_count;
    memcpy(resumed.moves, attempt->game.moves, resumed.move_count * sizeof *resumed.moves);
    if (!check_game(&resumed) && hm_game_is_on(&resumed))
        *step->game = resumed;
}

static void announce(step *step) {
    const store_conversation *conversation = step->conversation;
    size_t letters = letters_in_all(&step->game->start);
    shown lengths = step_lengths(step, &step->game->start);
    if (code_is_daily(conversation->match.challenge))
        step_say_count(step, letters, "Today's word has %s letter.", "Today's word has %s letters.",
                       lengths.text);
    else if (conversation->match.challenge_size == 1)
        step_say_count(step, letters, "A challenge! It has %s letter.",
                       "A challenge! It has %s letters.", lengths.text);
    else
        step_say_count(step, letters, "Word %d of %d has %s letter.",
                       "Word %d of %d has %s letters.", (int)conversation->match.challenge_place,
                       (int)conversation->match.challenge_size, lengths.text);
    player_guesses_invite(step);
}

static const char *name_for_results(const step *step) {
    const char *chosen =
        step_is_in_room(step) ? step->conversation->lasting.name : step->player->name;
    if (chosen[0])
        return chosen;
    if (step_is_in_room(step))
        return step_text(step, N_("A room"));
    return step->message->gives_own_name ? step->message->name : "";
}

static void suggest_name(step *step) {
    if (!name_for_results(step)[0])
        step_tip(step, "To be named in the results, send `name` and your name.");
}

static void begin(step *step, size_t place) {
    const store_challenge *challenge = &step->extras->challenge;
    const store_secret *secret = &step->extras->secrets[place];
    store_conversation *conversation = step->conversation;
    /* Anyone in a room may ask for the next word, but the list stays its starter's. */
    store_conversation before = *conversation;
    player_guesses_begin(
        step, challenge->level, challenge->lives,
        &(hm_entry){secret->secret.cells, secret->clue, secret->category, "", secret->spelling});
    if (place > 0 && strcmp(before.match.challenge, challenge->code) == 0) {
        memcpy(conversation->match.starter, before.match.starter, sizeof before.match.starter);
        memcpy(conversation->match.starter_name, before.match.starter_name,
               sizeof before.match.starter_name);
    }
    step->game->is_phrase = strchr(secret->secret.cells, ' ') != NULL;
    hm_copy(conversation->match.challenge, sizeof conversation->match.challenge, challenge->code);
    conversation->match.challenge_place = (int64_t)place + 1;
    conversation->match.challenge_size = challenge->size;
    resume(step);
    challenge_put_off_expiry(step);
    announce(step);
}

static void say_total(step *step) {
    store_total total = store_total_of(step->extras->result.marks);
    step_say_count(step, (size_t)total.misses, "You solved %d of %d, with %d miss.",
                   "You solved %d of %d, with %d misses.", (int)total.solved,
                   (int)step->extras->challenge.size, (int)total.misses);
}

static char *first_open(const step *step) {
    return strpbrk(step->extras->result.marks, (char[]){STORE_MARK_OPEN, STORE_MARK_BEGUN, '\0'});
}

void challenge_open(step *step) {
    const store_challenge *challenge = &step->extras->challenge;
    const store_conversation *conversation = step->conversation;
    const chat_world *world =
        world_of_stored(step->worlds, challenge->language, challenge->alphabet);
    if (!world) {
        step_say(step, "That challenge is in a language that is turned off here.");
        return;
    }
    step_enter(step, world);
    bool is_current = strcmp(conversation->match.challenge, challenge->code) == 0;
    bool is_setters = challenge_is_setters(challenge) && !step_is_in_room(step);
    if (is_current && hm_game_is_on(step->game)) {
        step_say(step, "You're in the middle of it.");
        announce(step);
    } else if (first_open(step) && !is_setters) {
        size_t place = (size_t)(first_open(step) - step->extras->result.marks);
        *first_open(step) = STORE_MARK_BEGUN;
        step->extras->result_changed = true;
        begin(step, place);
        if (place == 0 && challenge->size > 1)
            suggest_name(step);
    } else {
        size_t place =
            is_current ? (size_t)conversation->match.challenge_place % (size_t)challenge->size : 0;
        if (place == 0 && store_total_of(step->extras->result.marks).played > 0)
            say_total(step);
        step_recite(step, is_setters ? N_("It's your own, so this is only practice.")
                                     : N_("Only a first try counts, so this is practice."));
        begin(step, place);
    }
}

void challenge_play(step *step) {
    if (challenge_load(step, step->rows->code, 0))
        challenge_open(step);
    else
        challenge_say_unknown(step);
}

bool challenge_go_on(step *step) {
    const store_conversation *conversation = step->conversation;
    if (!conversation->match.challenge[0] ||
        conversation->match.challenge_place >= conversation->match.challenge_size)
        return false;
    if (challenge_load(step, conversation->match.challenge, 0))
        challenge_open(step);
    else
        step_say(step,
                 "That challenge has expired, or been removed. Send `play` for a word of mine.");
    return true;
}

void challenge_pause(step *step) {
    store_attempt *attempt = &step->extras->new_attempt;
    hm_copy(attempt->code, sizeof attempt->code, step->conversation->match.challenge);
    attempt->place = step->conversation->match.challenge_place;
    attempt->game = *step->game;
    step->extras->attempt_changed = true;
}

/* The game's place among the marks, or -1 if its challenge is gone. */
static long load_place(step *step) {
    const store_extras *extras = step->extras;
    long place = (long)step->conversation->match.challenge_place - 1;
    bool is_there = challenge_load(step, step->conversation->match.challenge, 0) && place >= 0 &&
                    place < extras->challenge.size &&
                    strcmp(extras->secrets[place].secret.cells, step->game->start.cells) == 0;
    return is_there ? place : -1;
}

/* A word that someone has met in one room is no first try for them anywhere else. */
static bool is_new_to_sender(const step *step, long place) {
    const store_result *result = &step->extras->senders_result;
    return result->marks[place] == STORE_MARK_OPEN ||
           (result->marks[place] == STORE_MARK_SHARED &&
            result->room == store_digest(step->message->room));
}

bool challenge_counts(step *step) {
    if (!step->conversation->match.challenge[0])
        return true;
    long place = load_place(step);
    return place >= 0 && !challenge_is_setters(&step->extras->challenge) &&
           (!step_is_in_room(step) || is_new_to_sender(step, place)) &&
           challenge_is_unfinished(step->extras->result.marks[place]);
}

bool challenge_record(step *step) {
    store_extras *extras = step->extras;
    bool counts = challenge_counts(step);
    long place = load_place(step);
    if (place < 0)
        return false;
    challenge_put_off_expiry(step);
    char *mark = &extras->result.marks[place];
    if (!challenge_is_unfinished(*mark) || (!counts && !step_is_in_room(step)))
        return false;
    /* Giving up costs every life, or it would rank above trying. */
    bool is_solved = hm_game_result(step->game) == HM_PLAYER_WON;
    int misses = step->game->lives - (is_solved ? hm_game_position(step->game).lives : 0);
    *mark = counts ? challenge_mark(is_solved, misses) : (char)STORE_MARK_SEEN;
    if (name_for_results(step)[0])
        hm_copy(extras->result.name, sizeof extras->result.name, name_for_results(step));
    extras->result_changed = true;
    challenge_pause(step);
    return counts;
}

void challenge_say_next(step *step, bool counts) {
    const store_conversation *conversation = step->conversation;
    if (code_is_daily(conversation->match.challenge)) {
        daily_finish(step);
        return;
    }
    if (!counts)
        step_say(step, "That one was only practice.");
    if (conversation->match.challenge_place < conversation->match.challenge_size) {
        step_say(step, "That was %d of %d. Send `next` to go on.",
                 (int)conversation->match.challenge_place, (int)conversation->match.challenge_size);
        step_offer_buttons(step, BUTTONS(N_("next")));
    } else if (counts) {
        if (conversation->match.challenge_size > 1)
            say_total(step);
        step_tip(step, "Send `results` to compare, or `again` for another.");
        step_offer_buttons(step, BUTTONS(N_("results")));
    }
}
