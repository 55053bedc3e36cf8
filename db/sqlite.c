/*
 * The SQLite engine.
 *
 * One connection does all the writing, since SQLite 3.7.0 to 3.51.2 can lose commits when two
 * connections write and checkpoint at once. A writer holds flock on a file beside the database,
 * which a crash frees. In WAL mode, only synchronous=FULL makes a commit survive a power cut.
 */
#include "db/sqlite_repair.h"
#include "db/tables.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x48616e67 /* "Hang" */, BUSY_TIMEOUT_MS = 2000, NUMBER_SIZE = 24 };

/*
 * A long log lets a checkpoint write each busy player's page once for several of their moves. But
 * the checkpoint needs room of its own, so the log takes only a share of the disk that is free.
 */
enum { LOG_PAGES_MAX = 12000, LOG_PAGES_MIN = 64, LOG_SHARE_OF_DISK = 4, PAGE_BYTES = 4096 };

/* The cache holds a full batch's pages, which would otherwise be written twice. */
static const char writer_settings[] = "PRAGMA cache_size = -8192;"
                                      "PRAGMA synchronous = FULL;"
                                      "PRAGMA secure_delete = ON;"
                                      "PRAGMA journal_size_limit = 67108864;";

typedef struct {
    store base;
    sqlite3 *db;
    int lock;
    bool may_lack_space; /* the current transaction has failed in a write */
    int log_pages_max;   /* lowered after the log has filled the disk */
    size_t statement_count;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[ENGINE_STATEMENTS_MAX];
} sqlite_store;

static sqlite_store *sqlite_of(store *store) {
    return (sqlite_store *)store;
}

static store_status status_of(int result) {
    switch (result) {
    case SQLITE_BUSY:
        return STORE_BUSY;
    case SQLITE_CORRUPT:
        return STORE_DAMAGED;
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
    case SQLITE_TOOBIG:
        return STORE_REJECTED;
    default:
        return STORE_FAILED;
    }
}

static void check(store *store, int result) {
    if (result == SQLITE_OK || result == SQLITE_DONE || store->status != STORE_OK)
        return;
    sqlite_of(store)->may_lack_space = result == SQLITE_FULL || result == SQLITE_IOERR;
    store_fail(store, status_of(result), "%s", sqlite3_errmsg(sqlite_of(store)->db));
}

static void run_script(store *store, const char *script) {
    if (store->status == STORE_OK)
        check(store, sqlite3_exec(sqlite_of(store)->db, script, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(store *store, const char *sql) {
    sqlite_store *self = sqlite_of(store);
    for (size_t i = 0; i < self->statement_count; i++)
        if (self->statements[i].sql == sql)
            return self->statements[i].prepared;

    /* SQLite numbers $2 by where it first appears, but ?2 by its digit. */
    hm_buffer numbered = HM_BUFFER(ENGINE_SQL_MAX);
    for (const char *at = sql; *at; at++)
        hm_buffer_add_bytes(&numbered, *at == '$' ? "?" : at, 1);
    assert(!numbered.overflowed && self->statement_count < ENGINE_STATEMENTS_MAX);
    sqlite3_stmt *prepared = NULL;
    check(store, sqlite3_prepare_v3(self->db, numbered.text, -1, SQLITE_PREPARE_PERSISTENT,
                                    &prepared, NULL));
    if (prepared) {
        self->statements[self->statement_count].sql = sql;
        self->statements[self->statement_count++].prepared = prepared;
    }
    return prepared;
}

/* SQLite would allocate for each number that it made into text. */
static const char *write_number(sqlite3_int64 number, char storage[NUMBER_SIZE]) {
    char *start = storage + NUMBER_SIZE - 1;
    *start = '\0';
    for (sqlite3_int64 rest = number; rest != 0 || !*start; rest /= 10)
        *--start = (char)('0' + llabs(rest % 10));
    if (number < 0)
        *--start = '-';
    return start;
}

static void read_row(sqlite3_stmt *statement, engine_reader *reader, void *context) {
    const char *columns[ENGINE_COLUMNS_MAX + 1];
    char numbers[ENGINE_COLUMNS_MAX][NUMBER_SIZE];
    int count = sqlite3_column_count(statement);
    assert(count <= ENGINE_COLUMNS_MAX);
    for (int i = 0; i < count; i++) {
        sqlite3_value *value = sqlite3_column_value(statement, i);
        const char *text = sqlite3_value_type(value) == SQLITE_INTEGER
                               ? write_number(sqlite3_value_int64(value), numbers[i])
                               : (const char *)sqlite3_value_text(value);
        columns[i] = text ? text : "";
    }
    columns[count] = NULL;
    reader(context, columns);
}

static void run(store *store, const char *sql, const engine_value *values, size_t count,
                engine_reader *reader, void *context) {
    sqlite3_stmt *statement = store->status == STORE_OK ? prepare(store, sql) : NULL;
    if (!statement)
        return;
    for (int i = 0; i < (int)count; i++)
        check(store, values[i].text
                         ? sqlite3_bind_text(statement, i + 1, values[i].text, -1, SQLITE_STATIC)
                         : sqlite3_bind_int64(statement, i + 1, values[i].number));
    int result = sqlite3_step(statement);
    for (; result == SQLITE_ROW; result = sqlite3_step(statement))
        if (reader)
            read_row(statement, reader, context);
    check(store, result);
    /* A statement left open would stop checkpoints, and the log would grow without end. */
    sqlite3_reset(statement);
}

static void fetch(store *store, const engine_table *table, const engine_value *keys, size_t count,
                  engine_reader *reader, void *context) {
    table_query(store, table, "SELECT {columns} FROM {table} WHERE ({key}) = ({key $#})", keys,
                count, reader, context);
}

/* A table's columns are all listed, so REPLACE loses none. It costs a fifth less than an upsert. */
static void put(store *store, const engine_table *table, const engine_value *values, size_t count) {
    static const char template[] =
        "REPLACE INTO {table} ({key}, {columns}) VALUES ({key $#}, {columns $#})";
    store_execute(store, table_expand(store, table, template, 0), values, count);
}

/* There is only one writer, so the keys need no locks of their own. */
static void begin(store *store, const char *const *keys, size_t count) {
    (void)keys;
    (void)count;
    store->status = STORE_OK;
    store_execute(store, store->access == STORE_READER ? "BEGIN" : "BEGIN IMMEDIATE", NULL, 0);
}

/* Moves the log into the database, and cuts it to nothing. Returns the pages that it held. */
static int empty_log(sqlite_store *self) {
    int pages = 0;
    bool is_empty = sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_PASSIVE, &pages,
                                              NULL) == SQLITE_OK &&
                    sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                              NULL) == SQLITE_OK;
    self->base.may_hold_forgotten &= !is_empty;
    return is_empty ? pages : 0;
}

static void fit_log_to_disk(sqlite_store *self) {
    const char *path = sqlite3_db_filename(self->db, "main");
    struct statvfs disk;
    struct stat log = {0};
    uint64_t pages = (uint64_t)self->log_pages_max;
    if (path[0] && statvfs(path, &disk) == 0) {
        stat(sqlite3_filename_wal(path), &log);
        uint64_t share = (disk.f_bavail * disk.f_frsize + (uint64_t)log.st_size) /
                         LOG_SHARE_OF_DISK / PAGE_BYTES;
        pages = share < pages ? share : pages;
    }
    sqlite3_wal_autocheckpoint(self->db, pages > LOG_PAGES_MIN ? (int)pages : LOG_PAGES_MIN);
}

static void tidy(store *store) {
    if (store->may_hold_forgotten)
        empty_log(sqlite_of(store));
    fit_log_to_disk(sqlite_of(store));
}

/* It may be the log that has filled the disk, or reached a limit on the size of a file. */
static void make_space(sqlite_store *self) {
    self->may_lack_space = false;
    int pages = empty_log(self);
    if (pages <= 0)
        return;
    self->base.status = STORE_CONFLICT;
    if (pages > LOG_PAGES_MAX / 100)
        self->log_pages_max = pages / 2;
    fit_log_to_disk(self);
}

static void set_lock_timeout(store *store, int milliseconds) {
    sqlite3_busy_timeout(sqlite_of(store)->db, milliseconds);
}

static store_status wait_for_results(store *store) {
    /* Some failures, a full disk among them, have rolled the transaction back already. */
    if (store->status != STORE_OK && !sqlite3_get_autocommit(sqlite_of(store)->db))
        sqlite3_exec(sqlite_of(store)->db, "ROLLBACK", NULL, NULL, NULL);
    if (sqlite_of(store)->may_lack_space && store->access == STORE_WRITER)
        make_space(sqlite_of(store));
    return store->status;
}

static store_status commit(store *store) {
    store_execute(store, "COMMIT", NULL, 0);
    return wait_for_results(store);
}

static int64_t query_number(store *store, const char *sql) {
    int64_t number = 0;
    run(store, sql, NULL, 0, store_read_number, &number);
    return number;
}

static int version(store *store) {
    int64_t application = query_number(store, "PRAGMA application_id");
    int64_t migrations = query_number(store, "PRAGMA user_version");
    bool is_blank = application == 0 && migrations == 0 &&
                    query_number(store, "SELECT count(*) FROM sqlite_master") == 0;
    if (!is_blank && (application != APPLICATION_ID || migrations < 0))
        store_fail(store, STORE_FAILED, "it belongs to another program");
    return (int)migrations;
}

static void migrate(store *store, const char *script, int version) {
    hm_buffer stamp = HM_BUFFER(128);
    hm_buffer_printf(&stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d;",
                     APPLICATION_ID, version);
    run_script(store, script);
    if (version == SQLITE_REPAIR_VERSION && store->status == STORE_OK)
        check(store, sqlite_repair_text(sqlite_of(store)->db));
    run_script(store, stamp.text);
}

/* The change of mode rewrites the file's header, so it waits until the migrations have passed. */
static void enable_wal(store *store) {
    if (store->access == STORE_WRITER)
        run_script(store, "PRAGMA journal_mode = WAL");
}

static bool sync_path(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file >= 0 && (fsync(file) | close(file)) == 0;
}

/* Not the backup API, which never finishes while a server writes. */
static void backup(store *store, const char *path) {
    if (access(path, F_OK) == 0) {
        store_fail(store, STORE_FAILED, "it exists already");
        return;
    }
    hm_buffer partial = HM_BUFFER(PATH_MAX);
    hm_buffer_printf(&partial, "%s%s.XXXXXX", path[0] == '/' ? "" : "./", path);
    int file = mkstemp(partial.text);
    if (file < 0) {
        store_fail(store, STORE_FAILED, "%s", strerror(errno));
        return;
    }
    close(file);
    store_execute(store, "VACUUM INTO $1", VALUES(TEXT(partial.text)));
    if (store->status == STORE_OK && (!sync_path(partial.text) || rename(partial.text, path) != 0))
        store_fail(store, STORE_FAILED, "%s", strerror(errno));
    if (store->status != STORE_OK)
        unlink(partial.text);
    else if (!sync_path(dirname(partial.text)))
        store_fail(store, STORE_FAILED, "its folder could not be synced: %s", strerror(errno));
}

static void close_store(store *store) {
    sqlite_store *self = sqlite_of(store);
    for (size_t i = 0; i < self->statement_count; i++)
        sqlite3_finalize(self->statements[i].prepared);
    sqlite3_close(self->db);
    if (self->lock >= 0)
        close(self->lock);
    free(self);
}

static const engine sqlite_engine = {.begin = begin,
                                     .run = run,
                                     .fetch = fetch,
                                     .put = put,
                                     .set_lock_timeout = set_lock_timeout,
                                     .tidy = tidy,
                                     .wait = wait_for_results,
                                     .commit = commit,
                                     .version = version,
                                     .migrate = migrate,
                                     .after_migration = enable_wal,
                                     .backup = backup,
                                     .close = close_store};

/* Makes the file private to its owner, and fails with the system's reason, which SQLite hides. */
static bool find_file(store *store, const char *path, char resolved[PATH_MAX]) {
    static const int flags[] = {
        [STORE_WRITER] = O_RDWR | O_CREAT, [STORE_EDITOR] = O_RDWR, [STORE_READER] = O_RDONLY};
    int file = open(path, O_CLOEXEC | flags[store->access], S_IRUSR | S_IWUSR);
    if (file < 0 || close(file) != 0 || !realpath(path, resolved))
        store_fail(store, STORE_FAILED, "%s", strerror(errno));
    return store->status == STORE_OK;
}

static void take_lock(store *store, const char *path) {
    hm_buffer name = HM_BUFFER(PATH_MAX);
    hm_buffer_printf(&name, "%s.lock", path);
    sqlite_of(store)->lock =
        open(name.text, O_RDONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IRGRP | S_IROTH);
    if (sqlite_of(store)->lock < 0)
        store_fail(store, STORE_FAILED, "cannot create %s: %s", name.text, strerror(errno));
    else if (flock(sqlite_of(store)->lock, LOCK_EX | LOCK_NB) != 0)
        store_fail(store, STORE_FAILED, "another hangbot is writing to it; stop that one first");
}

static bool has_log(const char *path) {
    hm_buffer name = HM_BUFFER(PATH_MAX);
    hm_buffer_printf(&name, "%s-wal", path);
    return access(name.text, F_OK) == 0;
}

static void open_file(store *store, const char *path) {
    sqlite_store *self = sqlite_of(store);
    bool had_log = has_log(path);
    int flags = store->access == STORE_READER ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    check(store, sqlite3_open_v2(path, &self->db, flags | SQLITE_OPEN_NOMUTEX, NULL));
    if (store->status != STORE_OK)
        return;
    sqlite3_busy_timeout(self->db, BUSY_TIMEOUT_MS);

    /* A database that we refuse is left untouched: not even its log is merged into it. */
    int found = version(store);
    store_check_version(store, found);
    if (store->status != STORE_OK) {
        sqlite3_db_config(self->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log, NULL);
    } else if (store->access == STORE_WRITER || (store->access == STORE_EDITOR && found > 0)) {
        take_lock(store, path);
        run_script(store, writer_settings);
    }
}

store *sqlite_open(const char *path, store_access access) {
    sqlite_store *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->base = (store){.engine = &sqlite_engine, .access = access};
    /* Memory statistics take a lock for each allocation. Only the first call has an effect. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    self->lock = -1;
    self->log_pages_max = LOG_PAGES_MAX;
    /* The last server may have stopped before it cleared its log. */
    self->base.may_hold_forgotten = true;
    char resolved[PATH_MAX];
    if (strcmp(path, STORE_IN_MEMORY) == 0)
        check(&self->base, sqlite3_open(path, &self->db));
    else if (find_file(&self->base, path, resolved))
        open_file(&self->base, resolved);
    return &self->base;
}
