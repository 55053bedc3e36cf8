/* A conversation's row, as part of store_load and store_save. */
#ifndef DB_CONVERSATIONS_H
#define DB_CONVERSATIONS_H

#include "db/engine.h"

#include <string.h>

static inline bool is_in_room(const store_rows *rows) {
    return strcmp(rows->conversation_key, rows->player_key) != 0;
}

void conversations_load(store *store, store_rows *rows);
void conversations_save(store *store, store_rows *rows);
/* Puts off the expiry of a conversation that a message has left unchanged. */
void conversations_note_use(store *store, const store_rows *rows);
void conversations_move(store *store, const char *key, const char *new_key);

#endif
