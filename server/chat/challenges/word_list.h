/* Reads a setter's word list, whether pasted or uploaded, and says what is wrong with it. */
#ifndef SERVER_CHAT_CHALLENGES_WORD_LIST_H
#define SERVER_CHAT_CHALLENGES_WORD_LIST_H

#include "db/extras.h"
#include "server/chat/world.h"

/* A line that gave no secret. Its text is safe to quote. */
typedef struct {
    size_t line; /* from 1, or 0 if that is not known */
    char text[HM_BOARD_MAX + 1];
    const char *cause; /* a sentence in the world's language */
    bool is_fault;     /* and not a mere heading or repeat */
} word_list_aside;

typedef struct {
    size_t count; /* 0 if it is refused, unless that is for having too many */
    word_list_aside set_aside[2 * HM_LIST_ASIDE_MAX]; /* in the list's order */
    size_t set_aside_count;
    size_t set_aside_total; /* with those for which there was no room */
    hm_refusal_cause refused;
    char problem[HM_LIST_NOTE_SIZE]; /* why it cannot be set, and what to do; or empty */
    const char *doubt; /* a sentence, if it can be set but may not be what was meant; or NULL */
} word_list;

typedef struct {
    const char *text; /* terminated, though it may hold zeros too */
    size_t length;
    const char *column, *encoding; /* or NULL */
} word_list_source;

/* Fills in `list` and the first of its secrets. Returns false if it has a `problem`. */
bool word_list_read(word_list *list, store_secret secrets[STORE_SECRETS_MAX],
                    const chat_world *world, const word_list_source *source);

/* Returns false if the clue had to be cut. */
bool word_list_copy(store_secret *secret, const hm_entry *entry);
/* Copies the entry, and returns why it cannot be a secret, as a sentence marked N_; or NULL. */
const char *word_list_take(store_secret *secret, const chat_world *world, const hm_entry *entry);

/* What follows "clue:" or "hint:" at the start of the text, in English or the language; or NULL. */
const char *word_list_after_label(const language *language, const char *text);
/* Where such a label starts later in the line, with any mark before it; or NULL. */
const char *word_list_find_clue(const language *language, const char *line, const char **clue);

#endif
