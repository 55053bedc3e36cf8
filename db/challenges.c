/* A challenge and its secrets. */
#include "db/check.h"
#include "db/extras_tables.h"
#include "db/tables.h"

#include <string.h>

typedef struct {
    store_challenge challenge;
    const char *owner;   /* a player's key; empty for a daily word */
    const char *entries; /* a line for each secret: see read_secret */
} challenge_row;

static const table_column columns[] = {
    COLUMN(challenge_row, "entries", entries),
    COLUMN(challenge_row, "owner", owner),
    COLUMN(challenge_row, "code", challenge.code),
    COLUMN(challenge_row, "is_drawn", challenge.is_drawn),
    COLUMN(challenge_row, "language", challenge.language),
    COLUMN(challenge_row, "alphabet", challenge.alphabet),
    COLUMN_AS(challenge_row, "level", challenge.level, COLUMN_LEVEL),
    COLUMN(challenge_row, "lives", challenge.lives),
    COLUMN(challenge_row, "size", challenge.size),
    COLUMN(challenge_row, "expires", challenge.expires),
    COLUMN(challenge_row, "ordinal", challenge.ordinal),
    COLUMN(challenge_row, "title", challenge.title),
    COLUMN(challenge_row, "is_closed", challenge.is_closed),
    COLUMN(challenge_row, "key_digest", challenge.key_digest),
};
static const engine_table challenges = {"challenges", TABLE_COLUMNS(columns)};
/* A list of challenges does without their entries, which are large. */
static const engine_table summaries = {"challenges", TABLE_COLUMNS_BUT_FIRST(columns)};

static void read_own(void *context, const char *const *texts) {
    store_extras *extras = context;
    challenge_row row = {0};
    table_read(&summaries, &row, texts);
    extras->own[extras->own_count++] = row.challenge;
}

/* Reads a line of fields parted by tabs. Returns false if the secret cannot be played. */
static bool read_secret(const hm_alphabet *alphabet, store_secret *secret, const char **line) {
    char mark[2];
    char word[STORE_SPELLING_SIZE];
    store_read_field(line, word, sizeof word);
    column_read_cells(alphabet, word, strlen(word), secret->secret.cells,
                      sizeof secret->secret.cells);
    store_read_field(line, secret->clue, sizeof secret->clue);
    store_read_field(line, secret->category, sizeof secret->category);
    store_read_field(line, mark, sizeof mark);
    store_read_field(line, secret->spelling, sizeof secret->spelling);
    secret->bot_mark = mark[0] ? mark[0] : (char)STORE_MARK_OPEN;
    return hm_is_playable(secret->secret.cells);
}

/* A damaged challenge is treated as missing. */
static void read_challenge(void *context, const char *const *texts) {
    const store_rows *rows = context;
    challenge_row row = {0};
    store_challenge *challenge = &row.challenge;
    bool is_whole = !table_read(&challenges, &row, texts) && challenge->size >= 1 &&
                    challenge->size <= STORE_SECRETS_MAX && challenge->level < HM_EVIL &&
                    check_lives(challenge->lives);
    for (int64_t i = 0; is_whole && i < challenge->size; i++)
        is_whole = read_secret(challenge->alphabet, &rows->extras->secrets[i], &row.entries);
    challenge->is_own =
        strcmp(row.owner, rows->player_key) == 0 || store_number(texts[COUNT_OF(columns)]) > 0;
    if (is_whole)
        rows->extras->challenge = *challenge;
}

void challenges_load_own(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    if (extras->wants.own_challenges)
        table_query(
            store, &summaries,
            "SELECT {columns} FROM challenges WHERE expires > $2 AND code IN (SELECT code FROM"
            " challenges WHERE owner = $1 UNION ALL SELECT code FROM managers WHERE player = $1)"
            " ORDER BY expires DESC, code LIMIT $3",
            VALUES(TEXT(rows->player_key), NUMBER(rows->now), NUMBER(STORE_OWN_CHALLENGES_MAX)),
            read_own, extras);
    if (extras->wants.others_results)
        store_query(store,
                    "SELECT count(*) FROM results WHERE (played > 0 OR marks LIKE '%?%') AND "
                    "player <> $1 AND code IN"
                    " (SELECT code FROM challenges WHERE owner = $1 AND expires > $2)",
                    VALUES(TEXT(rows->player_key), NUMBER(rows->now)), store_read_number,
                    &extras->others_results);
}

static void read_marks(void *context, const char *const *texts) {
    store_extras *extras = context;
    for (size_t i = 0; i < STORE_SECRETS_MAX && texts[0][i]; i++) {
        char *given = extras->marks_given[i];
        size_t count = strlen(given);
        if (texts[0][i] != STORE_MARK_OPEN && !strchr(given, texts[0][i]) &&
            count < STORE_MARK_KINDS)
            given[count] = texts[0][i];
    }
}

void challenges_load_one(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    const char *code = extras->wants.challenge;
    table_query(store, &challenges,
                "SELECT {columns}, (SELECT count(*) FROM managers WHERE code = $1 AND player = $3)"
                " FROM challenges WHERE code = $1 AND expires > $2",
                VALUES(TEXT(code), NUMBER(rows->now), TEXT(rows->player_key)), read_challenge,
                (void *)rows);
    if (extras->wants.marks_given) {
        memset(extras->marks_given, 0, sizeof extras->marks_given);
        store_query(store, "SELECT DISTINCT marks FROM results WHERE code = $1", VALUES(TEXT(code)),
                    read_marks, extras);
    }
}

static hm_buffer write_entries(store *store, const store_extras *extras) {
    const store_challenge *challenge = &extras->challenge;
    hm_buffer entries = hm_buffer_growing(2 * sizeof extras->secrets + STORE_SECRETS_MAX);
    for (const store_secret *each = extras->secrets; each < extras->secrets + challenge->size;
         each++) {
        hm_unfold(challenge->alphabet, each->secret.cells, &entries);
        hm_buffer_printf(&entries, "\t%s\t%s\t%c\t%s\n", each->clue, each->category, each->bot_mark,
                         each->spelling);
    }
    if (entries.overflowed)
        store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    return entries;
}

/* If two servers add the daily word at once, one insert fails, and its retry loads the other's. */
static void add(store *store, const store_rows *rows) {
    const store_challenge *challenge = &rows->extras->challenge;
    hm_buffer entries = write_entries(store, rows->extras);
    challenge_row row = {.challenge = *challenge,
                         .owner = challenge->is_own ? rows->player_key : "",
                         .entries = entries.text};
    table_execute(store, &challenges, "INSERT INTO challenges ({columns}) VALUES ({columns $#})",
                  NULL, 0, &row);
    hm_buffer_free(&entries);
}

/* Opens a secret again in every result, and takes its marks out of the totals. */
static void clear_marks(store *store, const char *code, int64_t place, const char *given) {
    for (; *given; given++) {
        const char mark[] = {*given, '\0'};
        store_total total = store_total_of(mark);
        store_execute(store,
                      "UPDATE results SET played = played - $4, solved = solved - $5,"
                      " misses = misses - $6, marks = substr(marks, 1, CAST($2 AS INTEGER) - 1)"
                      " || '.' || substr(marks, CAST($2 AS INTEGER) + 1)"
                      " WHERE code = $1 AND substr(marks, CAST($2 AS INTEGER), 1) = $3",
                      VALUES(TEXT(code), NUMBER(place), TEXT(mark), NUMBER(total.played),
                             NUMBER(total.solved), NUMBER(total.misses)));
    }
    store_execute(store, "UPDATE results SET place = 0, moves = '' WHERE code = $1 AND place = $2",
                  VALUES(TEXT(code), NUMBER(place)));
}

static void change_secrets(store *store, const store_extras *extras) {
    const store_challenge *challenge = &extras->challenge;
    hm_buffer entries = write_entries(store, extras);
    store_execute(store,
                  "UPDATE challenges SET entries = $2, size = $3, title = $4 WHERE code = $1",
                  VALUES(TEXT(challenge->code), TEXT(entries.text), NUMBER(challenge->size),
                         TEXT(challenge->title)));
    hm_buffer_free(&entries);
    for (int64_t i = 0; i < challenge->size; i++)
        if (extras->clears_marks[i])
            clear_marks(store, challenge->code, i + 1, extras->marks_given[i]);
}

/* Whoever came in by the old key goes out with it. */
static void change_key(store *store, const store_rows *rows) {
    const store_challenge *challenge = &rows->extras->challenge;
    store_execute(store, "UPDATE challenges SET key_digest = $2 WHERE code = $1",
                  VALUES(TEXT(challenge->code), TEXT(challenge->key_digest)));
    store_execute(store, "DELETE FROM managers WHERE code = $1 AND player <> $2",
                  VALUES(TEXT(challenge->code), TEXT(rows->player_key)));
}

void challenges_save(store *store, const store_rows *rows) {
    const store_extras *extras = rows->extras;
    const char *code = extras->challenge.code;
    if (extras->adds_challenge)
        add(store, rows);
    if (extras->changes_secrets)
        change_secrets(store, extras);
    if (extras->changes_closing)
        store_execute(store, "UPDATE challenges SET is_closed = $2 WHERE code = $1",
                      VALUES(TEXT(code), NUMBER(extras->challenge.is_closed)));
    if (extras->changes_key)
        change_key(store, rows);
    if (extras->adds_manager)
        store_execute(store,
                      "INSERT INTO managers (code, player) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                      VALUES(TEXT(code), TEXT(rows->player_key)));
    if (extras->new_expiry)
        store_execute(store, "UPDATE challenges SET expires = $2 WHERE code = $1",
                      VALUES(TEXT(code), NUMBER(extras->new_expiry)));
    /* Its results and managers are left to the sweep, which takes them in small steps. */
    if (extras->removes_challenge)
        store_execute(store, "DELETE FROM challenges WHERE code = $1", VALUES(TEXT(code)));
}
