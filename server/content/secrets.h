/* The words and phrases that the bot can hold as its secret. */
#ifndef SERVER_CONTENT_SECRETS_H
#define SERVER_CONTENT_SECRETS_H

#include "db/store.h"
#include "server/content/evil_index.h"
#include "server/content/languages.h"

typedef struct {
    const hm_entry **entries;
    size_t count;
    evil_index *evil_index; /* what evil may dodge among; NULL at other levels */
} secrets_pool;

enum { SECRETS_TOPICS_MAX = 100, SECRETS_NAMES_SIZE = 160 };

typedef struct {
    char category[HM_CATEGORY_MAX + 1];
    char name[HM_CATEGORY_MAX + 1]; /* as it is shown */
    char names[SECRETS_NAMES_SIZE]; /* every name for it, folded and separated by "|" */
    secrets_pool pools[HM_LEVELS];  /* evil's holds them all */
} secrets_topic;

typedef struct secrets secrets;

/*
 * The language's secrets or, if `own` is not NULL, an operator's list. That list must outlive the
 * result. Returns NULL if memory runs out.
 */
secrets *secrets_new(const language *language, const hm_list *own);
void secrets_free(secrets *secrets);

/* Empty only if a phrase is asked for, and an operator's list has none. */
const secrets_pool *secrets_for(const secrets *secrets, hm_difficulty difficulty, bool is_phrase);

/* The clue of the language's secret that has this word and this category, or "". */
const char *secrets_clue(const secrets *secrets, const hm_entry *entry);

/* NULL after the last. */
const secrets_topic *secrets_topic_at(const secrets *secrets, size_t index);
/* NULL if no topic has this `name`. */
const secrets_topic *secrets_topic_named(const secrets *secrets, const char *name);
const secrets_pool *secrets_on(const secrets_topic *topic, hm_difficulty difficulty);

/*
 * Draws evenly among the secrets that are not `recent`, and adds the one drawn to those. Unless
 * `length` is 0 it has that many letters, and is NULL if none has.
 */
const hm_entry *secrets_draw(const secrets_pool *pool, size_t length,
                             char recent[STORE_RECENT_SIZE], hm_random *random);

#endif
