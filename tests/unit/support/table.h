/* A conversation held in memory, to run the chat step with no store and no server. */
#ifndef TESTS_UNIT_SUPPORT_TABLE_H
#define TESTS_UNIT_SUPPORT_TABLE_H

#include "server/chat/chat.h"
#include "tests/unit/support/testing.h"

typedef struct table {
    chat_world world;
    hm_random random;
    chat_message message;
    store_rows rows;
    store_extras extras; /* whatever is asked for is missing */
    hm_game *game;
    reply parts;
    char reply[LIMIT_REPLY_BYTES];
} table;

void table_open(table *table, const hm_solver *solver, uint64_t seed);
void table_open_in(table *table, const language *language, const hm_solver *solver, uint64_t seed);
void table_close(table *table);
/* The bot draws its secrets from this list, which must outlive the table. */
void table_use_secrets(table *table, const hm_list *secrets);
/* Starts again with a new player: in a room with this key, or in private if it is empty. */
void table_restart(table *table, const char *room);
/* Sends a message, and returns the reply as plain text. */
const char *table_say(table *table, const char *format, ...) HM_PRINTF(2, 3);

#endif
