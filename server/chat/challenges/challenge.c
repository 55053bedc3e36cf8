/* Plays a challenge's secrets in order. Only a first try counts, and never the setter's. */
#include "server/chat/challenges/challenge.h"
#include "db/check.h"
#include "server/chat/challenges/daily.h"
#include "server/chat/challenges/manage.h"
#include "server/chat/challenges/results.h"
#include "server/chat/codes.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/games/talk.h"
#include "server/chat/people/names.h"
#include "server/chat/people/scores.h"

#include <string.h>

store_wants challenge_wants(const char *code) {
    store_wants wants = {0};
    hm_copy(wants.challenge, sizeof wants.challenge, code);
    return wants;
}

store_wants challenge_needs_named(const step *step) {
    return challenge_wants(step->command.code);
}

store_wants challenge_needs_for_end(const step *step) {
    return challenge_wants(step->is_on ? step->match->challenge : "");
}

store_wants challenge_needs_in_room(const step *step) {
    return step->is_in_room ? challenge_needs_for_end(step) : (store_wants){0};
}

/* Letters are so common that in private they load the challenge only if they may end the game. */
store_wants challenge_needs_for_letters(const step *step) {
    hm_letters guessed = hm_letters_in(step->command.letters);
    bool may_end = hm_letters_count(guessed) >= step->position.lives ||
                   !(hm_letters_in(step->game->start.cells) & ~step->position.guessed & ~guessed);
    return may_end ? challenge_needs_for_end(step) : challenge_needs_in_room(step);
}

store_wants challenge_needs_for_next(const step *step) {
    return challenge_wants(!step->is_on && match_has_next(step->match) ? step->match->challenge
                                                                       : "");
}

int64_t challenge_expiry(const step *step) {
    int64_t days = step->extras->challenge.is_drawn ? LIMIT_DRAWN_DAYS : LIMIT_KEPT_DAYS;
    return step->rows->now + days * LIMIT_DAY_SECONDS;
}

/* Writes at most once a minute, since all the challenge's players share its row. */
void challenge_put_off_expiry(step *step) {
    enum { WORTH_A_WRITE_SECONDS = 60 };
    const store_challenge *challenge = &step->extras->challenge;
    int64_t expires = challenge_expiry(step);
    if (!code_is_daily(challenge->code) && expires > challenge->expires + WORTH_A_WRITE_SECONDS)
        step->extras->new_expiry = expires;
}

/* Replays the moves of an attempt at this secret that was left unfinished, if there is one. */
static void resume(step *step) {
    const store_attempt *attempt = &step->extras->attempt;
    if (attempt->place != step->match->challenge_place)
        return;
    hm_game resumed = *step->game;
    resumed.move_count = attempt->game.move_count;
    memcpy(resumed.moves, attempt->game.moves, resumed.move_count * sizeof *resumed.moves);
    if (!check_game(&resumed) && hm_game_is_on(&resumed))
        *step->game = resumed;
    step_moved(step);
}

/* `own` is the conversation's mark, if it has just finished. A lower mark has fewer misses. */
static void say_who_is_ahead(step *step, char own) {
    const store_result *rival = &step->extras->rival;
    char best = rival->marks[0];
    int misses = best - STORE_MARK_SOLVED;
    if (own >= STORE_MARK_SOLVED && (misses < 0 || own < best))
        step_say(step, "You're ahead in the race.");
    else if (misses < 0)
        step_say(step, "Nobody has solved it yet.");
    else if (own == best)
        step_say(step, "You share the lead with %s.", step_others_name(step, rival->name).text);
    else
        step_say_count(step, (size_t)misses, "%s is ahead, with %d miss.",
                       "%s is ahead, with %d misses.", step_others_name(step, rival->name).text,
                       misses);
}

static void announce(step *step) {
    const store_match *match = step->match;
    size_t letters = letters_in_all(&step->game->start);
    shown lengths = step_lengths(step, &step->game->start);
    if (code_is_daily(match->challenge))
        step_say_count(step, letters, "Today's word has %s letter.", "Today's word has %s letters.",
                       lengths.text);
    else if (match->is_race)
        step_say_count(step, letters, "A race! It has %s letter.", "A race! It has %s letters.",
                       lengths.text);
    else if (match->challenge_size == 1)
        step_say_count(step, letters, "A challenge! It has %s letter.",
                       "A challenge! It has %s letters.", lengths.text);
    else
        step_say_count(step, letters, "Word %d of %d has %s letter.",
                       "Word %d of %d has %s letters.", (int)match->challenge_place,
                       (int)match->challenge_size, lengths.text);
    if (match->is_race && step->extras->rival.marks[0])
        say_who_is_ahead(step, STORE_MARK_OPEN);
    player_guesses_invite(step);
}

static void suggest_name(step *step) {
    if (!names_for_results(step)[0])
        step_tip(step, "To be named in the results, send `name` and your name.");
}

static void begin(step *step, size_t place) {
    const store_challenge *challenge = &step->extras->challenge;
    const store_secret *secret = &step->extras->secrets[place];
    store_match *match = step->match;
    /* Anyone in a room may ask for the next word, but the list stays its starter's. */
    store_match before = *match;
    player_guesses_begin(
        step, challenge->level, challenge->lives,
        &(hm_entry){secret->secret.cells, secret->clue, secret->category, "", secret->spelling});
    if (place > 0 && strcmp(before.challenge, challenge->code) == 0) {
        memcpy(match->starter, before.starter, sizeof before.starter);
        memcpy(match->starter_name, before.starter_name, sizeof before.starter_name);
    }
    step->game->is_phrase = strchr(secret->secret.cells, ' ') != NULL;
    hm_copy(match->challenge, sizeof match->challenge, challenge->code);
    match->challenge_place = (int64_t)place + 1;
    match->challenge_size = challenge->size;
    match->is_race = store_is_race(challenge);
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

/* The mark of the first secret that is not finished, or NULL. */
static char *first_open(const step *step) {
    return strpbrk(step->extras->result.marks, (char[]){STORE_MARK_OPEN, STORE_MARK_BEGUN, '\0'});
}

bool challenge_enter_language(step *step) {
    const store_challenge *challenge = &step->extras->challenge;
    const chat_world *world =
        world_of_stored(step->worlds, challenge->language, challenge->alphabet);
    if (world)
        step_enter(step, world);
    else
        step_say(step, "That challenge is in a language that is turned off here.");
    return world != NULL;
}

void challenge_open(step *step) {
    const store_challenge *challenge = &step->extras->challenge;
    const store_match *match = step->match;
    if (!challenge_enter_language(step))
        return;
    bool is_current = strcmp(match->challenge, challenge->code) == 0;
    bool is_setters = store_is_setters(challenge) && !step->is_in_room;
    if (is_current && step->is_on) {
        step_say(step, "You're in the middle of it.");
        announce(step);
    } else if (challenge->is_closed && !is_setters) {
        step_say(step, "%s is closed, so it takes no new tries.", manage_title(step).text);
    } else if (first_open(step) && !is_setters) {
        size_t place = (size_t)(first_open(step) - step->extras->result.marks);
        *first_open(step) = STORE_MARK_BEGUN;
        results_note_play(step);
        begin(step, place);
        if (place == 0 && challenge->size > 1)
            suggest_name(step);
    } else {
        size_t place = is_current ? (size_t)match->challenge_place % (size_t)challenge->size : 0;
        if (place == 0 && store_total_of(step->extras->result.marks).played > 0)
            say_total(step);
        step_recite(step, is_setters ? N_("It's your own, so this is only practice.")
                                     : N_("Only a first try counts, so this is practice."));
        begin(step, place);
    }
}

void challenge_play(step *step) {
    if (challenge_is_loaded(step)) {
        challenge_open(step);
        return;
    }
    step->reply->is_chatter = true;
    talk_unknown_code(step);
    talk_list_levels(step);
}

store_wants challenge_needs_newest(const step *step) {
    return (store_wants){.own_challenges = step->is_in_room, .newest_set = step->is_in_room};
}

void challenge_host(step *step) {
    if (!challenge_is_loaded(step))
        step_say(step,
                 "To host, send me `challenge` and a word in private, then `host` in a room.");
    else if (!first_open(step))
        step_say(step, "This room has played your newest challenge. Set another in private.");
    else
        challenge_open(step);
}

void challenge_again(step *step) {
    if (!match_has_next(step->match)) {
        modes_again(step);
    } else if (step->is_on) {
        step_say(step, "Do you want to give this word up, and so come to the next?");
        propose_command(step, &(command){.verb = VERB_GIVE_UP});
    } else if (challenge_is_loaded(step)) {
        challenge_open(step);
    } else {
        step_say(step,
                 "That challenge has expired, or been removed. Send `play` for a word of mine.");
    }
}

/* Keeps a game's moves, to be resumed or shared. */
static void keep_attempt(step *step, const store_match *match) {
    store_attempt *attempt = &step->extras->new_attempt;
    hm_copy(attempt->code, sizeof attempt->code, match->challenge);
    attempt->place = match->challenge_place;
    attempt->game = match->game;
    step->extras->attempt_changed = true;
}

/* The game's place among the marks, or -1 if its challenge is gone. */
static long find_place(const step *step) {
    const store_extras *extras = step->extras;
    long place = (long)step->match->challenge_place - 1;
    bool is_there = challenge_is_loaded(step) && place >= 0 && place < extras->challenge.size &&
                    strcmp(extras->secrets[place].secret.cells, step->game->start.cells) == 0;
    return is_there ? place : -1;
}

/* A word that someone has met in one room is no first try for them anywhere else. */
static bool is_new_to_sender(const step *step, long place) {
    const store_result *result = &step->extras->senders_result;
    return result->marks[place] == STORE_MARK_OPEN ||
           (result->marks[place] == STORE_MARK_SHARED &&
            result->room == store_digest(step->rows->conversation_key));
}

/* Whether the sender's part in the game may score. */
static bool is_first_try(const step *step) {
    long place = find_place(step);
    return place >= 0 && !store_is_setters(&step->extras->challenge) &&
           (!step->is_in_room || is_new_to_sender(step, place)) &&
           challenge_is_unfinished(step->extras->result.marks[place]);
}

/* Marks the game that has just ended. */
static void record(step *step, bool counts) {
    store_extras *extras = step->extras;
    long place = find_place(step);
    if (place < 0)
        return;
    challenge_put_off_expiry(step);
    char *mark = &extras->result.marks[place];
    if (!challenge_is_unfinished(*mark) || (!counts && !step->is_in_room))
        return;
    /* Giving up costs every life, or it would rank above trying. */
    bool is_solved = hm_game_result(step->game) == HM_PLAYER_WON;
    int misses = step->game->lives - (is_solved ? step->position.lives : 0);
    *mark = counts ? challenge_mark(is_solved, misses) : (char)STORE_MARK_SEEN;
    results_note_play(step);
    keep_attempt(step, step->match);
}

static void invite_host(step *step) {
    if (hm_game_result(step->game) == HM_PLAYER_WON && step->name[0])
        step_say(step, "%s, will you host the next?", step_own_name(step, step->name).text);
    else
        step_say(step, "Who will host the next?");
    step_tip(step, "Send me `challenge` and a word in private, then `host` here.");
}

static void say_next(step *step, bool counts) {
    const store_match *match = step->match;
    if (code_is_daily(match->challenge)) {
        daily_finish(step);
        return;
    }
    if (!counts)
        step_say(step, "That one was only practice.");
    else if (match->is_race)
        say_who_is_ahead(step, step->extras->result.marks[0]);
    if (match->challenge_place < match->challenge_size) {
        step_say(step, "That was %d of %d.", (int)match->challenge_place,
                 (int)match->challenge_size);
        step_tip(step, "Send `next` to go on.");
    } else if (counts) {
        if (match->challenge_size > 1)
            say_total(step);
        step_tip(step, "Send `results` to compare, or `again` for another.");
    }
    if (step->is_in_room && !match->is_race && !match_has_next(match))
        invite_host(step);
}

static void settle_move(step *step, const hm_game *before) {
    bool is_challenge = step->match->challenge[0];
    bool counts = !is_challenge || is_first_try(step);
    hm_move_kind kind = step->game->moves[step->game->move_count - 1].kind;
    if (counts && step->is_in_room && (kind == HM_LETTER || kind == HM_WORD)) {
        hm_position position = hm_game_position(before);
        scores_add_guess(step, &position);
    }
    if (step->is_on)
        return;
    player_guesses_finish(step, counts);
    if (is_challenge) {
        record(step, counts);
        say_next(step, counts);
    }
}

void challenge_settle(step *step, const store_match *before) {
    bool is_left = step->is_new_game || step->game->mode == HM_NO_GAME;
    /* A game that is left keeps its moves, or reopening it would give back its lives. */
    if (is_left && before->challenge[0] && hm_game_is_on(&before->game))
        keep_attempt(step, before);
    if (!is_left && step->game->mode == HM_PLAYER_GUESSES &&
        step->game->move_count > before->game.move_count)
        settle_move(step, &before->game);
    /* Whoever writes in a room has seen its secret, and so has no first try at it elsewhere. */
    step->extras->shares_secret = step->is_in_room && step->match->challenge[0];
}
