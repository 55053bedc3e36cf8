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

/* Adds the column that an INSERT fills from this value, which counts from 1. */
static void add_column(hm_buffer *out, const char *sql, long value) {
    const char *name = strchr(sql, '(') + 1;
    for (; value > 1; value--)
        name = strchr(name, ',') + 1;
    hm_buffer_add_bytes(out, name, strcspn(name, ",)"));
}

/*
 * INSERT INTO t (a, b) SELECT * FROM unnest($1::text[], $2::bigint[])
 *     ON CONFLICT (a) DO UPDATE SET b = excluded.b
 */
static void rewrite_insert(hm_buffer *out, const char *sql, const engine_value *values,
                           size_t count) {
    hm_buffer plain = HM_BUFFER(ENGINE_COLUMNS_MAX * sizeof ", $32");
    for (size_t i = 1; i <= count; i++)
        hm_buffer_printf(&plain, "%s$%zu%s", i > 1 ? ", " : "VALUES (", i, i < count ? "" : ")");
    const char *row = strstr(sql, plain.text);
    assert(row);
    hm_buffer_printf(out, "%.*sSELECT * FROM ", (int)(row - sql), sql);
    add_unnest(out, values, count);
    for (char *at = strchr(row, ')') + 1; *at;) {
        if (*at == '$') {
            hm_buffer_add(out, "excluded.");
            add_column(out, sql, strtol(at + 1, &at, 10));
        } else {
            hm_buffer_add_char(out, *at++);
        }
    }
}

/*
 * SELECT v2, found.* FROM unnest($1::text[], $2::bigint[]) AS given (v1, v2),
 *     LATERAL (SELECT a FROM t WHERE b = v1 OFFSET 0) AS found
 *
 * The offset keeps the planner from making a join of it, which could scan the whole table.
 */
static void rewrite_query(hm_buffer *out, const char *sql, const engine_value *values,
                          size_t count) {
    hm_buffer_printf(out, "SELECT v%zu, found.* FROM ", count);
    add_unnest(out, values, count);
    for (size_t i = 0; i < count; i++)
        hm_buffer_printf(out, "%sv%zu", i ? ", " : " AS given (", i + 1);
    hm_buffer_add(out, "), LATERAL (");
    for (; *sql; sql++)
        hm_buffer_add_bytes(out, *sql == '$' ? "v" : sql, 1);
    hm_buffer_add(out, " OFFSET 0) AS found");
}

static postgres_gathered *find_statement(postgres_gatherer *gatherer, const char *sql,
                                         const engine_value *values, size_t count, bool is_query) {
    for (size_t i = 0; i < gatherer->statement_count; i++)
        if (gatherer->statements[i].sql == sql)
            return &gatherer->statements[i];
    assert(gatherer->statement_count < POSTGRES_GATHERED_MAX);
    postgres_gathered *added = &gatherer->statements[gatherer->statement_count++];
    *added = (postgres_gathered){sql, hm_buffer_growing(TEXT_MAX), .array_count = count};
    (is_query ? rewrite_query : rewrite_insert)(&added->array_sql, sql, values, count);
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

void postgres_gather(postgres_gatherer *gatherer, const char *sql, const engine_value *values,
                     size_t count, postgres_errand errand) {
    assert(count < ENGINE_COLUMNS_MAX);
    engine_value row[ENGINE_COLUMNS_MAX];
    memcpy(row, values, count * sizeof *values);
    /* Only a query has a reader. Its rows come back with this number, to find that reader by. */
    if (errand.reader) {
        row[count++] = NUMBER(gatherer->errands.count);
        postgres_link_add_errand(gatherer->link, &gatherer->errands, errand);
    }
    postgres_gathered *statement = find_statement(gatherer, sql, row, count, errand.reader != NULL);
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
