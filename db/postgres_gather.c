#include "db/postgres_gather.h"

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
 * SELECT errand, found.* FROM unnest($1::text[], $2::bigint[]) AS given (v1, errand),
 *     LATERAL (SELECT b FROM t WHERE a = v1 OFFSET 0) AS found
 *
 * The offset keeps the planner from making a join of it, which could scan the whole table.
 */
static void write_fetch(hm_buffer *sql, const engine_table *table, const engine_value *values,
                        size_t count) {
    hm_buffer_add(sql, "SELECT errand, found.* FROM ");
    add_unnest(sql, values, count);
    hm_buffer_add(sql, " AS given (");
    engine_list_columns(sql, table, 0, table->key_count, "v#", ", ");
    hm_buffer_add(sql, ", errand), LATERAL (SELECT ");
    engine_list_columns(sql, table, table->key_count, engine_column_count(table), "@", ", ");
    hm_buffer_printf(sql, " FROM %s WHERE ", table->name);
    engine_list_columns(sql, table, 0, table->key_count, "@ = v#", " AND ");
    hm_buffer_printf(sql, " OFFSET 0%s) AS found", table->is_locked_by_fetch ? " FOR UPDATE" : "");
}

static postgres_gathered *find_statement(postgres_gatherer *gatherer, const engine_table *table,
                                         const engine_value *values, size_t count, bool is_fetch) {
    for (size_t i = 0; i < gatherer->statement_count; i++)
        if (gatherer->statements[i].table == table && gatherer->statements[i].is_fetch == is_fetch)
            return &gatherer->statements[i];
    assert(gatherer->statement_count < POSTGRES_GATHERED_MAX);
    postgres_gathered *added = &gatherer->statements[gatherer->statement_count++];
    *added =
        (postgres_gathered){table, is_fetch, hm_buffer_growing(TEXT_MAX), .array_count = count};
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

void postgres_gather(postgres_gatherer *gatherer, const engine_table *table,
                     const engine_value *values, size_t count, postgres_errand errand) {
    assert(count < ENGINE_COLUMNS_MAX);
    engine_value row[ENGINE_COLUMNS_MAX];
    memcpy(row, values, count * sizeof *values);
    /* Only a fetch has a reader. Its rows come back with this number, to find that reader by. */
    if (errand.reader) {
        row[count++] = NUMBER(gatherer->errands.count);
        postgres_link_add_errand(gatherer->link, &gatherer->errands, errand);
    }
    postgres_gathered *statement =
        find_statement(gatherer, table, row, count, errand.reader != NULL);
    for (size_t i = 0; i < count; i++)
        add_element(&statement->arrays[i], row[i]);
}

static void deliver(void *context, const char *const *columns) {
    const postgres_errands *errands = context;
    size_t index = (size_t)store_number(columns[0]);
    if (index < errands->count)
        errands->all[index].reader(errands->all[index].context, columns + 1);
}

static void flush_statement(postgres_gatherer *gatherer, postgres_gathered *statement) {
    store *store = gatherer->link->store;
    engine_value arrays[ENGINE_COLUMNS_MAX];
    for (size_t i = 0; i < statement->array_count; i++) {
        hm_buffer_add_char(&statement->arrays[i], '}');
        arrays[i] = TEXT(statement->arrays[i].text);
        if (statement->arrays[i].overflowed || statement->array_sql.overflowed)
            store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    }
    if (store->status == STORE_OK)
        postgres_link_queue(gatherer->link, statement->array_sql.text, arrays,
                            statement->array_count, deliver, &gatherer->errands);
    for (size_t i = 0; i < statement->array_count; i++)
        hm_buffer_clear(&statement->arrays[i]);
}

void postgres_gather_flush(postgres_gatherer *gatherer) {
    for (size_t i = 0; i < gatherer->statement_count; i++) {
        const hm_buffer *first = gatherer->statements[i].arrays;
        if (first->length > 0 || first->overflowed)
            flush_statement(gatherer, &gatherer->statements[i]);
    }
}

void postgres_gather_begin(postgres_gatherer *gatherer) {
    gatherer->errands.count = 0;
}

void postgres_gather_free(postgres_gatherer *gatherer) {
    for (size_t i = 0; i < gatherer->statement_count; i++) {
        hm_buffer_free(&gatherer->statements[i].array_sql);
        for (size_t array = 0; array < gatherer->statements[i].array_count; array++)
            hm_buffer_free(&gatherer->statements[i].arrays[array]);
    }
    free(gatherer->errands.all);
}
