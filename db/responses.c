#include "db/engine.h"

static void begin(store *store) {
    store->engine->begin(store, (const char *[]){"responses"}, 1);
}

#define INSERT_RESPONSE                                                                            \
    "INSERT INTO responses (id, kind, text)"                                                       \
    " SELECT (SELECT coalesce(max(id), 0) + 1 FROM responses), $1, $2"

store_status store_seed_responses(store *store, const store_response *shipped, size_t count) {
    begin(store);
    for (const store_response *response = shipped; response < shipped + count; response++) {
        store_execute(store,
                      INSERT_RESPONSE " WHERE NOT EXISTS (SELECT 1 FROM seeded_responses"
                                      " WHERE kind = $1 AND text = $2) ON CONFLICT DO NOTHING",
                      VALUES(TEXT(response->kind), TEXT(response->text)));
        store_execute(
            store,
            "INSERT INTO seeded_responses (kind, text) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            VALUES(TEXT(response->kind), TEXT(response->text)));
    }
    return store->engine->commit(store);
}

typedef struct {
    void (*visit)(void *context, const store_response *response);
    void *context;
} visitor;

static void read_response(void *context, const char *const *columns) {
    const visitor *visitor = context;
    visitor->visit(visitor->context,
                   &(store_response){store_number(columns[0]), columns[1], columns[2]});
}

store_status store_list_responses(store *store,
                                  void (*visit)(void *context, const store_response *response),
                                  void *context) {
    visitor visitor = {visit, context};
    begin(store);
    store_query(store, "SELECT id, kind, text FROM responses ORDER BY kind, id", NULL, 0,
                read_response, &visitor);
    return store->engine->commit(store);
}

store_status store_add_response(store *store, store_response *response) {
    response->id = 0;
    begin(store);
    store_query(store, INSERT_RESPONSE " WHERE true ON CONFLICT DO NOTHING RETURNING id",
                VALUES(TEXT(response->kind), TEXT(response->text)), store_read_number,
                &response->id);
    return store->engine->commit(store);
}

store_status store_remove_response(store *store, int64_t id, bool *was_there) {
    int64_t removed = 0;
    begin(store);
    store_query(store, "DELETE FROM responses WHERE id = $1 RETURNING 1", VALUES(NUMBER(id)),
                store_read_number, &removed);
    store_status status = store->engine->commit(store);
    *was_there = removed != 0;
    return status;
}
