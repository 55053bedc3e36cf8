#include "db/postgres_batch.h"
#include "db/tables.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_MAX = 1 << 28 };

static const char put_template[] = "INSERT INTO {table} ({key}, {columns})"
                                   " SELECT * FROM unnest({key $#::%[]}, {columns $#::%[]})"
                                   " ON CONFLICT ({key}) DO UPDATE SET " TABLE_UPDATES;

/* The offset keeps the planner from making a join of it, which could scan the whole table. */
#define FETCH(locking)                                                                             \
    "SELECT callback, found.* FROM unnest($1::bigint[], {key $#::%[]})"                            \
    " AS given (callback, {key given_@}), LATERAL (SELECT {columns} FROM {table}"                  \
    " WHERE ({key}) = ({key given_@}) OFFSET 0" locking ") AS found"
static const char fetch_template[] = FETCH("");
static const char locking_template[] = FETCH(" FOR UPDATE");

static postgres_batch_statement *find_statement(postgres_batch *batch, const char *sql,
                                                size_t count) {
    for (size_t i = 0; i < batch->statement_count; i++)
        if (batch->statements[i].sql == sql)
            return &batch->statements[i];
    assert(batch->statement_count < POSTGRES_BATCH_STATEMENTS_MAX);
    postgres_batch_statement *added = &batch->statements[batch->statement_count++];
    *added = (postgres_batch_statement){sql, .array_count = count};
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
    bool is_fetch = callback.reader != NULL;
    const char *template = !is_fetch                   ? put_template
                           : table->is_locked_by_fetch ? locking_template
                                                       : fetch_template;
    const char *sql = table_expand(batch->connection->store, table, template, is_fetch);
    if (!sql)
        return;
    hm_buffer *arrays = find_statement(batch, sql, is_fetch + count)->arrays;
    /* A fetch's rows come back with this number, to find its reader by. */
    if (is_fetch) {
        add_element(arrays++, NUMBER(batch->callbacks.count));
        postgres_connection_add_callback(batch->connection, &batch->callbacks, callback);
    }
    for (size_t i = 0; i < count; i++)
        add_element(&arrays[i], values[i]);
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
        if (statement->arrays[i].overflowed)
            store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    }
    if (store->status == STORE_OK)
        postgres_connection_queue(batch->connection, statement->sql, arrays, statement->array_count,
                                  deliver, &batch->callbacks);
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
    for (size_t i = 0; i < batch->statement_count; i++)
        for (size_t array = 0; array < batch->statements[i].array_count; array++)
            hm_buffer_free(&batch->statements[i].arrays[array]);
    free(batch->callbacks.all);
}
