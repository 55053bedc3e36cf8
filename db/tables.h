/*
 * Maps a struct to a row. Each stored member is one entry in a list of columns, and both the SQL
 * and the copying in each direction come from that list. To store a new member, add its entry and
 * its line of migration.
 */
#ifndef DB_TABLES_H
#define DB_TABLES_H

#include "db/columns.h"

/*
 * Fills a struct from the result of a `fetch`, or of "SELECT {columns}". Every member is read even
 * if one is damaged. Returns what is wrong with the first such member, or NULL.
 */
const char *table_read(const engine_table *table, void *row, const char *const *texts);

/* Writes the struct under the key, in place of any row that is there. */
void table_put(store *store, const engine_table *table, const engine_value *key, size_t key_count,
               const void *row);

/*
 * Fills in the placeholders of a static template, which is done only once for each store. Returns
 * SQL that lasts as long as the store, or NULL if the transaction has failed.
 *
 *     {table}                     results
 *     {key}                       code, player
 *     {columns}                   name, marks
 *     {columns @ = excluded.@}    name = excluded.name, marks = excluded.marks
 *     {columns $#::%}             $3::text, $4::text
 *
 * In a pattern, @ is a column's name and % its type. Each # is the next number after `given`.
 */
const char *table_expand(store *store, const engine_table *table, const char *template,
                         size_t given);

#define TABLE_UPDATES "{columns @ = excluded.@}"

/* These are store_query and store_execute for a template. `row` has the columns' values. */
void table_query(store *store, const engine_table *table, const char *sql,
                 const engine_value *values, size_t count, engine_reader *reader, void *context);
void table_execute(store *store, const engine_table *table, const char *sql,
                   const engine_value *values, size_t count, const void *row);

#endif
