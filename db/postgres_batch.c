#include "db/postgres_batch.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_MAX = 1 << 28 };

static void add_unnest(hm_buffer *out, const engine_value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        hm_buffer_printf(out, "%s$%zu::%s[]", i ? ", " : "unnest(", i + 1,
                         values[i].text ? "text" : "bigint");
    hm_buffer_add_char(out, ')');
}

/* INSERT INTO t (a, b) SELECT * FROM unnest($1::text[], $2::bigint[]) ON CONFLICT ... */
static void write_put(hm_buffer *sql, const engine_table *table, const engine_value *values,
                      size_t count) {
    assert(count == engine_column_count(table));
    hm_buffer_printf(sql, "INSERT INTO %s (", table->name);
    engine_list_columns(sql, table, 0, count, "@", ", ");
    hm_buffer_add(sql, ") SELECT * FROM ");
    add_unnest(sql, values, count);
    engine_add_upsert(sql, table);
}

/*
 * SELECT callback, found.* FROM unnest($1::text[], $2::bigint[]) AS given (v1, callback),
 *     LATERAL (SELECT b FROM t WHERE a = v1 OFFSET 0) AS found
 *
 * The offset keeps the planner from making a join of it, which could scan the whole table.
 */
static void write_fetch(hm_buffer *sql, const engine_table *table, const engine_value *values,
                        size_t count) {
    hm_buffer_add(sql, "SELECT callback, found.* FROM ");
    add_unnest(sql, values, count);
    hm_buffer_add(sql, " AS given (");
    engine_list_columns(sql, table, 0, table->key_count, "v#", ", ");
    hm_buffer_add(sql, ", callback), LATERAL (SELECT ");
    engine_list_columns(sql, table, table->key_count, engine_column_count(table), "@", ", ");
    hm_buffer_printf(sql, " FROM %s WHERE ", table->name);
    engine_list_columns(sql, table, 0, table->key_count, "@ = v#", " AND ");
    hm_buffer_printf(sql, " OFFSET 0%s) AS found", table->is_locked_by_fetch ? " FOR UPDATE" : "");
}

static postgres_batch_statement *find_statement(postgres_batch *batch, const engine_table *table,
                                                const engine_value *values, size_t count,
                                                bool is_fetch) {
    for (size_t i = 0; i < batch->statement_count; i++)
        if (batch->statements[i].table == table && batch->statements[i].is_fetch == is_fetch)
            return &batch->statements[i];
    assert(batch->statement_count < POSTGRES_BATCH_STATEMENTS_MAX);
    postgres_batch_statement *added = &batch->statements[batch->statement_count++];
    *added = (postgres_batch_statement){table, is_fetch, hm_buffer_growing(TEXT_MAX),
                                        .array_count = count};
    (is_fetch ? write_fetch : write_put)(&added->array_sql, table, values, count);
    for (size_t i = 0; i < count; i++)
        added->arrays[i] = hm_buffer_growing(TEXT_MAX);
    return added;
}

/* Text is always quoted, so that NULL, commas and braces in it stay text. */
static void add_element(hm_buffer *array, engine_value value) {
    hm_buffer_add_char(array, array->length ? ',' : '{');
    if (!value.text) {
        hm_buffer_printf(array, "%" PRId64, value.number);
        return;
    }
    hm_buffer_add_char(array, '"');
    for (const char *at = value.text; *at;) {
        size_t plain = strcspn(at, "\"\\");
        hm_buffer_add_bytes(array, at, plain);
        at += plain;
        if (*at)
            hm_buffer_add_bytes(array, (char[]){'\\', *at++}, 2);
    }
    hm_buffer_add_char(array, '"');
}

void postgres_batch_add(postgres_batch *batch, const engine_table *table,
                        const engine_value *values, size_t count, postgres_callback callback) {
    assert(count < ENGINE_COLUMNS_MAX);
    engine_value row[ENGINE_COLUMNS_MAX];
    memcpy(row, values, count * sizeof *values);
    /* Only a fetch has a reader. Its rows come back with this number, to find that reader by. */
    if (callback.reader) {
        row[count++] = NUMBER(batch->callbacks.count);
        postgres_connection_add_callback(batch->connection, &batch->callbacks, callback);
    }
    postgres_batch_statement *statement =
        find_statement(batch, table, row, count, callback.reader != NULL);
    for (size_t i = 0; i < count; i++)
        add_element(&statement->arrays[i], row[i]);
}

static void deliver(void *context, const char *const *columns) {
    const postgres_callbacks *callbacks = context;
    size_t index = (size_t)store_number(columns[0]);
    if (index < callbacks->count)
        callbacks->all[index].reader(callbacks->all[index].context, columns + 1);
}

static void flush_statement(postgres_batch *batch, postgres_batch_statement *statement) {
    store *store = batch->connection->store;
    engine_value arrays[ENGINE_COLUMNS_MAX];
    for (size_t i = 0; i < statement->array_count; i++) {
        hm_buffer_add_char(&statement->arrays[i], '}');
        arrays[i] = TEXT(statement->arrays[i].text);
        if (statement->arrays[i].overflowed || statement->array_sql.overflowed)
            store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    }
    if (store->status == STORE_OK)
        postgres_connection_queue(batch->connection, statement->array_sql.text, arrays,
                                  statement->array_count, deliver, &batch->callbacks);
    for (size_t i = 0; i < statement->array_count; i++)
        hm_buffer_clear(&statement->arrays[i]);
}

void postgres_batch_flush(postgres_batch *batch) {
    for (size_t i = 0; i < batch->statement_count; i++) {
        const hm_buffer *first = batch->statements[i].arrays;
        if (first->length > 0 || first->overflowed)
            flush_statement(batch, &batch->statements[i]);
    }
}

void postgres_batch_begin(postgres_batch *batch) {
    batch->callbacks.count = 0;
}

void postgres_batch_free(postgres_batch *batch) {
    for (size_t i = 0; i < batch->statement_count; i++) {
        hm_buffer_free(&batch->statements[i].array_sql);
        for (size_t array = 0; array < batch->statements[i].array_count; array++)
            hm_buffer_free(&batch->statements[i].arrays[array]);
    }
    free(batch->callbacks.all);
}
