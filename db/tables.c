#include "db/tables.h"
#include "db/cells.h"
#include "db/moves.h"

#include <assert.h>
#include <string.h>

size_t engine_column_count(const engine_table *table) {
    return table->key_count + table->column_count;
}

static void add_pattern(hm_buffer *sql, const char *pattern, const char *name, size_t number) {
    for (const char *at = pattern; *at; at++) {
        if (*at == '@')
            hm_buffer_add(sql, name);
        else if (*at == '#')
            hm_buffer_printf(sql, "%zu", number);
        else
            hm_buffer_add_char(sql, *at);
    }
}

void engine_list_columns(hm_buffer *sql, const engine_table *table, size_t first, size_t end,
                         const char *pattern, const char *separator) {
    for (size_t i = first; i < end; i++) {
        const char *name =
            i < table->key_count ? table->key[i] : table->columns[i - table->key_count].name;
        hm_buffer_add(sql, i > first ? separator : "");
        add_pattern(sql, pattern, name, i + 1);
    }
}

void engine_add_upsert(hm_buffer *sql, const engine_table *table) {
    hm_buffer_add(sql, " ON CONFLICT (");
    engine_list_columns(sql, table, 0, table->key_count, "@", ", ");
    hm_buffer_add(sql, ") DO UPDATE SET ");
    engine_list_columns(sql, table, table->key_count, engine_column_count(table), "@ = excluded.@",
                        ", ");
}

/* If the text starts with a placeholder, adds what it stands for. Returns its length, or 0. */
static size_t expand_placeholder(hm_buffer *sql, const char *text, const engine_table *table,
                                 size_t values_given) {
    static const struct {
        const char *name, *pattern;
    } placeholders[] = {{"{columns}", "@"}, {"{values}", "$#"}, {"{updates}", "@ = excluded.@"}};
    for (size_t kind = 0; kind < COUNT_OF(placeholders); kind++) {
        size_t length = strlen(placeholders[kind].name);
        if (strncmp(text, placeholders[kind].name, length) != 0)
            continue;
        for (size_t i = 0; i < table->column_count; i++) {
            hm_buffer_add(sql, i > 0 ? ", " : "");
            add_pattern(sql, placeholders[kind].pattern, table->columns[i].name,
                        values_given + i + 1);
        }
        return length;
    }
    return 0;
}

/* The statement with its placeholders filled in, which is done once for each store. */
static const char *expand(store *store, const engine_table *table, const char *source,
                          size_t values_given) {
    for (size_t i = 0; i < store->kept_count; i++)
        if (store->kept_source[i].sql == source && store->kept_source[i].table == table)
            return store->kept_sql[i];
    hm_buffer sql = HM_BUFFER(ENGINE_SQL_MAX);
    for (const char *at = source; *at;) {
        size_t length = expand_placeholder(&sql, at, table, values_given);
        if (length == 0)
            hm_buffer_add_char(&sql, *at++);
        at += length;
    }
    const char *kept = store_keep_sql(store, &sql);
    if (kept) {
        store->kept_source[store->kept_count - 1].sql = source;
        store->kept_source[store->kept_count - 1].table = table;
    }
    return kept;
}

void table_query(store *store, const engine_table *table, const char *sql,
                 const engine_value *values, size_t count, engine_reader *reader, void *context) {
    store_query(store, expand(store, table, sql, count), values, count, reader, context);
}

/* A statement's values, with room for the texts that had to be converted. */
typedef struct {
    engine_value values[ENGINE_COLUMNS_MAX];
    size_t count;
    char texts[MOVES_TEXT_SIZE + 8 * sizeof(cells_text)];
} row_values;

/* Lists the given values and then the row's. If they do not fit, it fails the transaction. */
static bool write_row(store *store, const engine_table *table, const engine_value *given,
                      size_t given_count, const void *row, row_values *all) {
    all->count = given_count + table->column_count;
    assert(all->count <= ENGINE_COLUMNS_MAX);
    for (size_t i = 0; i < given_count; i++)
        all->values[i] = given[i];
    const hm_alphabet *alphabet = NULL;
    size_t used = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        hm_buffer scratch = hm_buffer_over(all->texts + used, sizeof all->texts - used);
        all->values[given_count + i] = column_write(&table->columns[i], row, &scratch, &alphabet);
        used += scratch.length + 1;
        if (scratch.overflowed || used == sizeof all->texts) {
            store_fail(store, STORE_REJECTED, "a row of %s is too large", table->name);
            return false;
        }
    }
    return true;
}

void table_execute(store *store, const engine_table *table, const char *sql,
                   const engine_value *values, size_t count, const void *row) {
    row_values all;
    if (write_row(store, table, values, count, row, &all))
        store_execute(store, expand(store, table, sql, count), all.values, all.count);
}

void table_put(store *store, const engine_table *table, const engine_value *key, size_t key_count,
               const void *row) {
    row_values all;
    if (write_row(store, table, key, key_count, row, &all))
        store->engine->put(store, table, all.values, all.count);
}

const char *table_read(const engine_table *table, void *row, const char *const *texts) {
    const hm_alphabet *alphabet = NULL;
    const char *first_problem = NULL;
    for (size_t i = 0; i < table->column_count; i++) {
        const char *problem = column_read(&table->columns[i], row, texts[i], &alphabet);
        first_problem = first_problem ? first_problem : problem;
    }
    return first_problem;
}
