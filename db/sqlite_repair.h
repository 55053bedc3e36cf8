/* Repairs text that earlier releases cut inside a character. PostgreSQL never accepted any. */
#ifndef DB_SQLITE_REPAIR_H
#define DB_SQLITE_REPAIR_H

#include <sqlite3.h>

/* The migration that it is part of. */
enum { SQLITE_REPAIR_VERSION = 3 };

/*
 * Drops each byte that belongs to no UTF-8 character, from every text column of every table, in the
 * caller's transaction. Returns an SQLite result code.
 */
int sqlite_repair_text(sqlite3 *db);

#endif
