#include "db/tables.h"
#include "db/moves.h"

#include <assert.h>
#include <string.h>

static void add_pattern(hm_buffer *sql, const char *pattern, const table_column *column,
                        size_t *number) {
    for (const char *at = pattern; *at != '}'; at++) {
        if (*at == '@')
            hm_buffer_add(sql, column->name);
        else if (*at == '%')
            hm_buffer_add(sql, column->type <= COLUMN_FLAG ? "bigint" : "text");
        else if (*at == '#')
            hm_buffer_printf(sql, "%zu", ++*number);
        else
            hm_buffer_add_char(sql, *at);
    }
}

/* Adds what the placeholder that starts at `name` stands for. */
static void add_placeholder(hm_buffer *sql, const char *name, const engine_table *table,
                            size_t *number) {
    const char *end = name + strcspn(name, " }");
    bool is_key = strncmp(name, "key", 3) == 0;
    size_t count = is_key ? table->key_count : table->column_count;
    for (size_t i = 0; i < count; i++) {
        table_column column =
            is_key ? (table_column){table->key[i], .type = COLUMN_TEXT} : table->columns[i];
        hm_buffer_add(sql, i > 0 ? ", " : "");
        add_pattern(sql, *end == ' ' ? end + 1 : "@}", &column, number);
    }
}

const char *table_expand(store *store, const engine_table *table, const char *template,
                         size_t given) {
    engine_kept_sql *kept = store->kept;
    for (; kept < store->kept + store->kept_count; kept++)
        if (kept->template == template && kept->table == table)
            return kept->sql;
    hm_buffer sql = HM_BUFFER(ENGINE_SQL_MAX);
    for (const char *at = template; *at; at = *at == '{' ? strchr(at, '}') + 1 : at + 1) {
        if (*at != '{')
            hm_buffer_add_char(&sql, *at);
        else if (strncmp(at, "{table}", 7) == 0)
            hm_buffer_add(&sql, table->name);
        else
            add_placeholder(&sql, at + 1, table, &given);
    }
    if (!store_keep_sql(store, &sql))
        return NULL;
    kept->template = template;
    kept->table = table;
    return kept->sql;
}

void table_query(store *store, const engine_table *table, const char *sql,
                 const engine_value *values, size_t count, engine_reader *reader, void *context) {
    store_query(store, table_expand(store, table, sql, 0), values, count, reader, context);
}

/* A statement's values, with room for the texts that had to be converted. */
typedef struct {
    engine_value values[ENGINE_COLUMNS_MAX];
    size_t count;
    char texts[MOVES_TEXT_SIZE + 16 * STORE_DENIED_SIZE];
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
        store_execute(store, table_expand(store, table, sql, count), all.values, all.count);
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
