/* Scores sets of messages in memory. tests/e2e/messages/README.md gives their format. */
#ifndef TESTS_UNIT_SUPPORT_MESSAGES_H
#define TESTS_UNIT_SUPPORT_MESSAGES_H

#include <stdbool.h>
#include <stdio.h>

/* So many rows out of so many. */
typedef struct {
    size_t count, of;
} messages_share;

typedef struct {
    messages_share wrong;         /* of all: made a move, and not the labelled one */
    messages_share at_once;       /* of those labelled with a move: made it */
    messages_share short_at_once; /* the same, of those with four words or fewer */
    messages_share after_yes;     /* of those labelled with a move: made it, or proposed it */
    messages_share proposed;      /* of those labelled `same`: got a proposal */
} messages_score;

/*
 * Plays each row of a set in a new conversation, and adds it to `score`. A row that does not make
 * its move at once is written to `failures`, unless that is NULL. Returns false, with the cause on
 * stderr, if the file or one of its rows cannot be used.
 */
bool messages_score_file(const char *path, messages_score *score, FILE *failures);

/* Frees the languages that were loaded on the way, each of which is kept for the next file. */
void messages_unload(void);

#endif
