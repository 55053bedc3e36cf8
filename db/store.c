/* Opens a store, and brings its schema up to date. */
#include "core/embed.h"
#include "db/engine.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

EMBED(migration_001, "db/migrations/001.sql");
EMBED(migration_002, "db/migrations/002.sql");
EMBED(migration_003, "db/migrations/003.sql");

/* A released migration never changes: add another. */
static const char *const migrations[] = {migration_001, migration_002, migration_003};

enum { CURRENT_VERSION = COUNT_OF(migrations), MIGRATION_ATTEMPTS = 60 };

void store_fail(store *store, store_status status, const char *format, ...) {
    if (store->status != STORE_OK)
        return;
    store->status = status;
    hm_buffer error = hm_buffer_over(store->error, sizeof store->error);
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(&error, format, arguments);
    va_end(arguments);
}

void store_check_version(store *store, int version) {
    if (version > CURRENT_VERSION)
        store_fail(store, STORE_FAILED,
                   "it was written by a newer Hangbot (schema %d; this one knows up to %d)",
                   version, CURRENT_VERSION);
}

const char *store_keep_sql(store *store, const hm_buffer *sql) {
    assert(!sql->overflowed && store->kept_count < COUNT_OF(store->kept));
    char *copy = strdup(sql->text);
    if (!copy) {
        store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
        return NULL;
    }
    return store->kept[store->kept_count++].sql = copy;
}

int64_t store_number(const char *column) {
    return strtoll(column, NULL, 10);
}

void store_read_field(const char **text, char *field, size_t size) {
    size_t length = strcspn(*text, "\t\n");
    hm_buffer copy = hm_buffer_over(field, size);
    hm_buffer_add_bytes(&copy, *text, length);
    *text += length + ((*text)[length] != '\0');
}

void store_read_number(void *context, const char *const *columns) {
    *(int64_t *)context = store_number(columns[0]);
}

void store_apply_migrations(store *store) {
    int version = store->engine->version(store);
    store_check_version(store, version);
    for (; version < CURRENT_VERSION && store->status == STORE_OK; version++)
        store->engine->migrate(store, migrations[version], version + 1);
}

/* All pending migrations share a transaction, so one that fails leaves the database as it was. */
static store_status try_to_migrate(store *store) {
    store->engine->begin(store, (const char *[]){"schema"}, 1);
    store_apply_migrations(store);
    if (store->engine->commit(store) == STORE_OK && store->engine->after_migration)
        store->engine->after_migration(store);
    return store->status;
}

/* Another server may be in the middle of the same work. */
static store_status migrate(store *store) {
    store_status status = STORE_CONFLICT;
    for (int attempt = 0;
         (status == STORE_CONFLICT || status == STORE_LOCKED) && attempt < MIGRATION_ATTEMPTS;
         attempt++)
        status = try_to_migrate(store);
    return status;
}

/* Any released schema will do, since only a writer plays games. */
static store_status require_schema(store *store) {
    store->engine->begin(store, NULL, 0);
    int version = store->engine->version(store);
    store_check_version(store, version);
    if (version == 0)
        store_fail(store, STORE_FAILED, "it is empty: `hangbot serve` sets up a new one");
    return store->engine->commit(store);
}

bool store_is_postgres(const char *location) {
    return strncmp(location, "postgresql://", 13) == 0 || strncmp(location, "postgres://", 11) == 0;
}

bool store_holds_password(const char *location) {
    /* A URL with a mistyped start still has its password in the usual place. */
    const char *scheme_end = strstr(location, "://");
    const char *name = strstr(location, "postg");
    const char *user = scheme_end ? scheme_end + 1
                       : name     ? name + strspn(name, "postgreql:")
                                  : NULL;
    const char *user_end = user ? strrchr(user, '@') : NULL;
    return strstr(location, "password=") ||
           (user_end && memchr(user, ':', (size_t)(user_end - user)));
}

/* Why this location cannot be opened by any engine in this build, or NULL. */
static const char *location_problem(const char *location) {
    if (!store_is_postgres(location))
        return strstr(location, "://") || store_holds_password(location)
                   ? "it must be a path, or a postgresql:// URL"
                   : NULL;
#ifdef HAVE_LIBPQ
    return NULL;
#else
    return "this build has no PostgreSQL support: install libpq-dev, and build again";
#endif
}

static store *open_engine(const char *location, store_access access) {
#ifdef HAVE_LIBPQ
    if (store_is_postgres(location))
        return postgres_open(location, access);
#endif
    return sqlite_open(location, access);
}

store *store_open(const char *location, store_access access, hm_buffer *error) {
    const char *problem = location_problem(location);
    store *store = problem ? NULL : open_engine(location, access);
    if (store && store->status == STORE_OK &&
        (access == STORE_WRITER ? migrate(store) : require_schema(store)) == STORE_OK)
        return store;
    /* Only a path is repeated, since a URL may hold a password. */
    bool is_path = !problem && !store_is_postgres(location);
    if (!problem)
        problem = store ? store->error : hm_status_text(HM_NO_MEMORY);
    hm_buffer_printf(error, "cannot use the database%s%s: %s", is_path ? " " : "",
                     is_path ? location : "", problem);
    store_close(store);
    return NULL;
}

void store_close(store *store) {
    if (!store)
        return;
    for (size_t i = 0; i < store->kept_count; i++)
        free(store->kept[i].sql);
    store->engine->close(store);
}

const char *store_error(const store *store) {
    return store->error;
}
