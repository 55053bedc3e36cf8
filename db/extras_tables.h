/* Each table's part of store_load_extras and store_save_extras. */
#ifndef DB_EXTRAS_TABLES_H
#define DB_EXTRAS_TABLES_H

#include "db/engine.h"
#include "db/extras.h"

void scores_load(store *store, const store_rows *rows);
void scores_save(store *store, const store_rows *rows);

/* The sender's own challenges, latest first, and how many results others have in them. */
void challenges_load_own(store *store, const store_rows *rows);
/* The one in `wants.challenge`, with its secrets. */
void challenges_load_one(store *store, const store_rows *rows);
void challenges_save(store *store, const store_rows *rows);

void results_load(store *store, const store_rows *rows);
void results_load_rival(store *store, const store_rows *rows);
/* Loads the result that is stored under exactly this key. Many such calls share a statement. */
void results_fetch(store *store, const char *code, const char *key, store_result *result);
void results_save(store *store, const store_rows *rows);

void standings_load(store *store, const store_rows *rows);
void standings_save(store *store, const store_rows *rows);

#endif
