/* The pieces of SQL that the engines write from a table's columns. */
#include "db/engine.h"

size_t engine_column_count(const engine_table *table) {
    size_t count = 0;
    while (table->columns[count])
        count++;
    return count;
}

void engine_list_columns(hm_buffer *sql, const engine_table *table, size_t first, size_t end,
                         const char *pattern, const char *separator) {
    for (size_t column = first; column < end; column++) {
        hm_buffer_add(sql, column > first ? separator : "");
        for (const char *at = pattern; *at; at++) {
            if (*at == '@')
                hm_buffer_add(sql, table->columns[column]);
            else if (*at == '#')
                hm_buffer_printf(sql, "%zu", column + 1);
            else
                hm_buffer_add_char(sql, *at);
        }
    }
}

void engine_add_upsert(hm_buffer *sql, const engine_table *table) {
    hm_buffer_add(sql, " ON CONFLICT (");
    engine_list_columns(sql, table, 0, table->key_count, "@", ", ");
    hm_buffer_add(sql, ") DO UPDATE SET ");
    engine_list_columns(sql, table, table->key_count, engine_column_count(table), "@ = excluded.@",
                        ", ");
}
