/* The words and phrases that the bot can hold as its secret. */
#ifndef SERVER_CONTENT_SECRETS_H
#define SERVER_CONTENT_SECRETS_H

#include "db/store.h"
#include "server/content/refuges.h"

typedef struct {
    const char **texts;
    const char **categories; /* "" for none */
    size_t count;
    refuges *refuges; /* the texts, indexed; NULL but for evil mode */
} secrets_pool;

typedef struct secrets secrets;

/*
 * The shipped secrets or, if `own` is not NULL, an operator's list for every level. That list must
 * outlive the result. Returns NULL if memory runs out.
 */
secrets *secrets_new(const hm_list *own);
void secrets_free(secrets *secrets);

/* Never empty: an operator's list with no phrase gives its words instead. */
const secrets_pool *secrets_for(const secrets *secrets, hm_difficulty difficulty, bool is_phrase);

/* Draws evenly among the secrets that are not `recent`, and adds the one drawn to those. */
size_t secrets_draw(const secrets_pool *pool, char recent[STORE_RECENT_SIZE], hm_random *random);

#endif
