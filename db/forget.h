#ifndef DB_FORGET_H
#define DB_FORGET_H

#include "db/engine.h"

/* Within a transaction, deletes a player's rows. store_forget_more finishes a large number. */
void forget_player(store *store, const char *player_key, int64_t now);

#endif
