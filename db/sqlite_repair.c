#include "db/sqlite_repair.h"
#include "core/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* The SQL function repaired(text). */
static void repaired(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const unsigned char *text = sqlite3_value_text(values[0]);
    size_t length = (size_t)sqlite3_value_bytes(values[0]);
    if (!text || hm_is_utf8((const char *)text, length)) {
        sqlite3_result_value(context, values[0]);
        return;
    }
    char *kept = malloc(length);
    if (!kept) {
        sqlite3_result_error_nomem(context);
        return;
    }
    size_t kept_length = 0;
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate(text + at, (utf8proc_ssize_t)(length - at), &character);
        if (size > 0) {
            memcpy(kept + kept_length, text + at, (size_t)size);
            kept_length += (size_t)size;
        }
        at += size > 0 ? (size_t)size : 1;
    }
    sqlite3_result_text(context, kept, (int)kept_length, free);
}

/*
 * Writes a script with one statement for each table, so that each is scanned once:
 *
 *     UPDATE OR IGNORE t SET a = repaired(a), b = repaired(b)
 *     WHERE a <> repaired(a) OR b <> repaired(b)
 *
 * A row whose repaired key would be another row's is left alone, so that neither is lost.
 */
static const char write_script[] =
    "SELECT group_concat(statement, ';') FROM ("
    " SELECT printf('UPDATE OR IGNORE \"%w\" SET %s WHERE %s', t.name,"
    "  group_concat(printf('\"%w\" = repaired(\"%w\")', c.name, c.name), ', '),"
    "  group_concat(printf('\"%w\" <> repaired(\"%w\")', c.name, c.name), ' OR ')) AS statement"
    " FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
    " WHERE t.type = 'table' AND c.type = 'TEXT' GROUP BY t.name)";

int sqlite_repair_text(sqlite3 *db) {
    char **cells = NULL; /* the heading, and then the script */
    int result = sqlite3_create_function(db, "repaired", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                         NULL, repaired, NULL, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_get_table(db, write_script, &cells, NULL, NULL, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_exec(db, cells[1], NULL, NULL, NULL);
    sqlite3_free_table(cells);
    return result;
}
