/*
 * A challenge is a list of secrets under a code, with a result for each conversation and secret. A
 * player may set it; or the bot draws its secret, for a race or for the day.
 */
#ifndef SERVER_CHAT_CHALLENGES_CHALLENGE_H
#define SERVER_CHAT_CHALLENGES_CHALLENGE_H

#include "server/chat/view/say.h"

/* challenge.c plays one. */

/* Asks for the challenge with this code to be loaded, or for none if the code is empty. */
store_wants challenge_wants(const char *code);
/* For `needs` in verbs.def: the challenge that the command names, or that the game is part of. */
store_wants challenge_needs_named(const step *step);
store_wants challenge_needs_for_end(const step *step);
store_wants challenge_needs_in_room(const step *step);
store_wants challenge_needs_for_letters(const step *step);
store_wants challenge_needs_for_next(const step *step);

/* `play CODE`, or the code alone. */
void challenge_play(step *step);
/* `host` starts in a room the newest that its sender has set. */
store_wants challenge_needs_newest(const step *step);
void challenge_host(step *step);
/* `again`, which in a challenge is its next secret. */
void challenge_again(step *step);
/* Goes on in the loaded one's language, or says that it is turned off. */
bool challenge_enter_language(step *step);
/* Starts or resumes the next secret of the one that is loaded. */
void challenge_open(step *step);
/*
 * Follows every handler, given the game as it was before. It scores the player's guesses and
 * ends their game, since whether those count depends on any challenge that it is part of.
 */
void challenge_settle(step *step, const store_match *before);

/* When the loaded one should expire, since it has been used now. */
int64_t challenge_expiry(const step *step);
void challenge_put_off_expiry(step *step);

static inline bool challenge_is_loaded(const step *step) {
    return step->extras->challenge.code[0];
}

/* A result has a character for each secret, called its mark: see STORE_MARK_OPEN and the rest. */
static inline char challenge_mark(bool is_solved, int misses) {
    return (char)((is_solved ? STORE_MARK_SOLVED : STORE_MARK_LOST) + misses);
}

static inline bool challenge_is_unfinished(char mark) {
    return mark == STORE_MARK_OPEN || mark == STORE_MARK_BEGUN;
}

/* challenge_make.c has the commands that make and remove one. */

store_wants challenge_needs_own(const step *step);
void challenge_set(step *step);
void challenge_race(step *step);
store_wants challenge_needs_to_copy(const step *step);
void challenge_copy(step *step);
void challenge_remove(step *step);
/* The bot plays each secret now, for the results, but skips those that exceed its budget. */
void challenge_let_bot_play(step *step);
/* Adds the loaded challenge, whose secret is this entry. */
void challenge_add_drawn(step *step, const hm_entry *entry);

/* challenge_list.c */

/* Reads the secrets of the command's text into the extras, and says what it read or why not. */
bool challenge_read_secrets(step *step);
/* Gives the loaded challenge `length` bytes of typed text as its title, or says why not. */
bool challenge_take_title(step *step, const char *text, size_t length);

#endif
