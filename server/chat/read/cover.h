/* Joins matches, from left to right, into frames that account for the whole message. */
#ifndef SERVER_CHAT_READ_COVER_H
#define SERVER_CHAT_READ_COVER_H

#include "server/chat/read/matcher.h"

enum { COVERS_MAX = 40 };

typedef enum {
    COVER_WHOLE, /* it may pass over an aside: a clause with no hazard and no pattern of the game */
    COVER_PARTLY, /* it may use loose patterns, and skip any token */
} cover_rule;

typedef struct {
    frame frame;
    int cost; /* 0 if patterns have accounted for every token */
    enum { AFTER_MATCH, AFTER_SHY, AFTER_SKIP } last;
} cover;

typedef struct covers {
    size_t count;
    cover all[COVERS_MAX];
} covers;

/* Finds each distinct frame, at its lowest cost. It spends the matches' steps. */
void cover_find(covers *covers, matches *matches, cover_rule rule);

#endif
