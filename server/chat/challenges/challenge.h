/*
 * A challenge is a list of secrets under a code, with a result for each conversation and secret. A
 * player may set it; or the bot draws its secret, for a race or for the day.
 */
#ifndef SERVER_CHAT_CHALLENGES_CHALLENGE_H
#define SERVER_CHAT_CHALLENGES_CHALLENGE_H

#include "server/chat/step.h"

/* challenge.c plays one. */

/* Asks for its rows, and returns whether they are there. `first_rank` is as in store_wants. */
bool challenge_load(step *step, const char *code, int64_t first_rank);
/* `play CODE`, or the code alone. */
void challenge_play(step *step);
/* Starts or resumes the next secret of the one that is loaded. */
void challenge_open(step *step);
/* Does that for the last game's challenge. Returns false if it has no more. */
bool challenge_go_on(step *step);
/* Keeps the game's moves, to be resumed. */
void challenge_pause(step *step);
/* Whether the sender's part in the game may score. */
bool challenge_counts(step *step);
/* Marks the game that has just ended, and returns whether it counts. */
bool challenge_record(step *step);
/* Ends the reply to that game's last move. */
void challenge_say_next(step *step, bool counts);
void challenge_say_unknown(step *step);
/* When the loaded one should expire, since it has been used now. */
int64_t challenge_expiry(const step *step);
void challenge_put_off_expiry(step *step);

static inline char challenge_mark(bool is_solved, int misses) {
    return (char)((is_solved ? STORE_MARK_SOLVED : STORE_MARK_LOST) + misses);
}

static inline bool challenge_is_unfinished(char mark) {
    return mark == STORE_MARK_OPEN || mark == STORE_MARK_BEGUN;
}

static inline bool challenge_is_setters(const store_challenge *challenge) {
    return challenge->is_own && !challenge->is_drawn;
}

/* challenge_make.c has the commands that make and remove one. */

void challenge_set(step *step);
void challenge_race(step *step);
void challenge_remove(step *step);
bool challenge_remove_takes(const char *argument);
/* Adds the loaded challenge, whose secret is this entry. */
void challenge_add_drawn(step *step, const hm_entry *entry);

/* challenge_list.c */

/* Reads the secrets of a `challenge` message into the extras. If it cannot, it says why. */
bool challenge_read_secrets(step *step);
/* Makes each typed line that has a clue a row of a table, for the reader of word lists. */
void challenge_tabulate(const language *language, const char *lines, hm_buffer *table);

#endif
