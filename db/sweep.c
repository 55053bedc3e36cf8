/*
 * Expiry. An index on time would cost every move a second write. So each step instead walks on
 * through a few keys of each table, from where the last one stopped, and deletes the old rows.
 *
 * A damaged page fails whatever step reaches it. The step is then halved until it is one row,
 * and if that fails too, the walk jumps to the first key beyond the damage.
 */
#include "db/tables.h"

#include <string.h>

/* Its values are the cutoff, the key after which the step starts, and the key at which it ends. */
#define DELETE_IF(is_old)                                                                          \
    "DELETE FROM {table} WHERE ({key}) > ({key $#}) AND ({key}) <= ({key $#}) AND " is_old
#define HAS_NO_CHALLENGE                                                                           \
    "NOT EXISTS (SELECT 1 FROM challenges WHERE code = {table}.code AND expires > $1)"

static const struct {
    engine_table table;
    const char *delete_old;
} sweeps[ENGINE_SWEPT_TABLES] = {
    {{"conversations", TABLE_KEY("key")}, DELETE_IF("updated <= $1")},
    {{"deliveries", TABLE_KEY("player", "id")}, DELETE_IF("received <= $1")},
    {{"challenges", TABLE_KEY("code")}, DELETE_IF("expires <= $1")},
    {{"results", TABLE_KEY("code", "player")}, DELETE_IF(HAS_NO_CHALLENGE)},
    {{"rankings", TABLE_KEY("conversation")}, DELETE_IF("updated <= $1")},
    {{"managers", TABLE_KEY("code", "player")}, DELETE_IF(HAS_NO_CHALLENGE)},
};

static void read_end(void *context, const char *const *columns) {
    engine_cursor *end = context;
    hm_copy(end->keys[0], STORE_KEY_SIZE, columns[0]);
    hm_copy(end->keys[1], STORE_KEY_SIZE, columns[1]);
}

/* The key that is so many rows on, or else the last. */
static void find_end(store *store, size_t table, const engine_cursor *from, int rows,
                     engine_cursor *end) {
#define KEYS_AFTER "SELECT *, '' FROM (SELECT {key} FROM {table} WHERE ({key}) > ({key $#})"
    static const char template[] =
        KEYS_AFTER " ORDER BY {key} LIMIT 1 OFFSET $1) AS step UNION ALL " KEYS_AFTER
                   " ORDER BY {key @ DESC} LIMIT 1) AS last LIMIT 1";
    size_t keys = sweeps[table].table.key_count;
    engine_value values[5] = {NUMBER(rows - 1)};
    for (size_t i = 0; i < 2 * keys; i++)
        values[1 + i] = TEXT(from->keys[i % keys]);
    store_query(store, table_expand(store, &sweeps[table].table, template, 1), values, 1 + 2 * keys,
                read_end, end);
}

static bool can_read_after(store *store, size_t table, const engine_cursor *from,
                           engine_cursor *next) {
    store->engine->begin(store, NULL, 0);
    find_end(store, table, from, 1, next);
    return store->engine->commit(store) != STORE_DAMAGED;
}

/* Whether the table can be read beyond every key that starts as `key` does, up to `character`. */
static bool can_read_after_prefix(store *store, size_t table, const char *key, size_t length,
                                  int character, engine_cursor *found) {
    engine_cursor trial = {0};
    hm_buffer text = hm_buffer_over(trial.keys[0], STORE_KEY_SIZE);
    hm_buffer_printf(&text, "%.*s%c\x7f", (int)length, key, character);
    bool is_clear = can_read_after(store, table, &trial, &(engine_cursor){0});
    if (is_clear)
        *found = trial;
    return is_clear;
}

/*
 * The damaged page's keys cannot be read, so its last is found a character at a time, by bisection.
 * If nothing beyond it can be read, the walk starts again.
 */
static engine_cursor skip_damaged_page(store *store, size_t table, const engine_cursor *from) {
    enum { LAST_CHARACTER = 0x7f, DEPTH_MAX = 80 };
    char key[DEPTH_MAX + 1];
    hm_copy(key, sizeof key, from->keys[0]);
    engine_cursor found = {0};
    size_t length = 0;
    while (key[length] > 0 && key[length] < LAST_CHARACTER)
        length++;
    size_t known = length;
    while (length > 0 && !can_read_after_prefix(store, table, key, length, LAST_CHARACTER, &found))
        length--;
    for (; length < DEPTH_MAX; length++) {
        int low = length < known ? key[length] : ' ';
        int start = low;
        for (int high = LAST_CHARACTER; low < high;) {
            int middle = (low + high) / 2;
            if (can_read_after_prefix(store, table, key, length, middle, &found))
                high = middle;
            else
                low = middle + 1;
        }
        known = low == start ? known : 0;
        key[length] = (char)low;
    }
    return strcmp(found.keys[0], from->keys[0]) > 0 ? found : (engine_cursor){0};
}

/* Takes one step through each table from `first` to before `end`. */
static store_status step(store *store, size_t first, size_t end, const int64_t *times) {
    /* Past the last key the end is empty, which deletes nothing and starts the walk again. */
    engine_cursor ends[ENGINE_SWEPT_TABLES] = {0};
    engine_cursor *cursors = store->cursors;
    store->engine->begin(store, NULL, 0);
    for (size_t i = first; i < end; i++)
        find_end(store, i, &cursors[i], STORE_STEP_ROWS >> cursors[i].halvings, &ends[i]);
    if (store->engine->wait(store) != STORE_OK)
        return store->status;
    for (size_t i = first; i < end; i++) {
        size_t keys = sweeps[i].table.key_count;
        engine_value values[5] = {NUMBER(times[i])};
        for (size_t key = 0; key < keys; key++) {
            values[1 + key] = TEXT(cursors[i].keys[key]);
            values[1 + keys + key] = TEXT(ends[i].keys[key]);
        }
        store_execute(store, table_expand(store, &sweeps[i].table, sweeps[i].delete_old, 1), values,
                      1 + 2 * keys);
    }
    /* A row that is locked waits for the next time round. */
    store_status status = store->engine->commit(store);
    for (size_t i = first; (status == STORE_OK || status == STORE_LOCKED) && i < end; i++) {
        ends[i].halvings =
            ends[i].keys[0][0] && cursors[i].halvings > 0 ? cursors[i].halvings - 1 : 0;
        cursors[i] = ends[i];
    }
    return status;
}

static void step_around_damage(store *store, size_t table) {
    engine_cursor *cursor = &store->cursors[table];
    if (STORE_STEP_ROWS >> cursor->halvings > 1) {
        cursor->halvings++;
        return;
    }
    /* A row that can be read may still have its entry in a damaged index. */
    engine_cursor next = {.halvings = cursor->halvings};
    *cursor = can_read_after(store, table, cursor, &next) ? next
                                                          : skip_damaged_page(store, table, cursor);
}

store_status store_sweep(store *store, store_cutoffs cutoffs, bool *is_next_due_now) {
    const int64_t times[ENGINE_SWEPT_TABLES] = {cutoffs.conversations, cutoffs.deliveries,
                                                cutoffs.challenges,    cutoffs.challenges,
                                                cutoffs.deliveries,    cutoffs.challenges};
    store_status status = step(store, 0, ENGINE_SWEPT_TABLES, times);
    char error[STORE_ERROR_SIZE];
    hm_copy(error, sizeof error, store->error);
    *is_next_due_now = false;
    for (size_t table = 0; table < ENGINE_SWEPT_TABLES; table++) {
        if (status == STORE_DAMAGED && step(store, table, table + 1, times) == STORE_DAMAGED)
            step_around_damage(store, table);
        *is_next_due_now |= store->cursors[table].halvings > 0;
    }
    hm_copy(store->error, sizeof store->error, error);
    return status;
}
