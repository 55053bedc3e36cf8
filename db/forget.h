#ifndef DB_FORGET_H
#define DB_FORGET_H

#include "db/engine.h"

/*
 * A forgotten player's results stay, with no name, under a digest of their key. So a challenge's
 * table stays whole, and they cannot have a second first try.
 */
typedef struct {
    char text[sizeof "-0123456789abcdef"];
} forgotten_key;

forgotten_key forget_key_of(const char *key);
/* It is the same for a key and for its forgotten form. */
uint64_t forget_digest_of(const char *key);

/* Within a transaction, deletes a player's rows. store_forget_more finishes a large number. */
void forget_player(store *store, const char *player_key, int64_t now);

#endif
