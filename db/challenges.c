/* A challenge and its secrets. */
#include "db/cells.h"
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
    cells_read(alphabet, word, strlen(word), secret->secret.cells, sizeof secret->secret.cells);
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
    challenge->is_own = strcmp(row.owner, rows->player_key) == 0;
    if (is_whole)
        rows->extras->challenge = *challenge;
}

void challenges_load_own(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    if (extras->wants.own_challenges)
        table_query(
            store, &summaries,
            "SELECT {columns} FROM challenges WHERE owner = $1 AND expires > $2"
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

void challenges_load_one(store *store, const store_rows *rows) {
    table_query(store, &challenges,
                "SELECT {columns} FROM challenges WHERE code = $1 AND expires > $2",
                VALUES(TEXT(rows->extras->wants.challenge), NUMBER(rows->now)), read_challenge,
                (void *)rows);
}

/* If two servers add the daily word at once, one insert fails, and its retry loads the other's. */
static void add(store *store, const store_rows *rows) {
    const store_extras *extras = rows->extras;
    const store_challenge *challenge = &extras->challenge;
    hm_buffer entries = hm_buffer_growing(2 * sizeof extras->secrets + STORE_SECRETS_MAX);
    for (const store_secret *each = extras->secrets; each < extras->secrets + challenge->size;
         each++)
        hm_buffer_printf(&entries, "%s\t%s\t%s\t%c\t%s\n",
                         cells_write(challenge->alphabet, each->secret.cells).text, each->clue,
                         each->category, each->bot_mark, each->spelling);
    if (entries.overflowed)
        store_fail(store, STORE_FAILED, "%s", hm_status_text(HM_NO_MEMORY));
    challenge_row row = {.challenge = *challenge,
                         .owner = challenge->is_own ? rows->player_key : "",
                         .entries = entries.text};
    table_execute(store, &challenges, "INSERT INTO challenges ({columns}) VALUES ({values})", NULL,
                  0, &row);
    hm_buffer_free(&entries);
}

void challenges_save(store *store, const store_rows *rows) {
    const store_extras *extras = rows->extras;
    const char *code = extras->challenge.code;
    if (extras->adds_challenge)
        add(store, rows);
    if (extras->new_expiry)
        store_execute(store, "UPDATE challenges SET expires = $2 WHERE code = $1",
                      VALUES(TEXT(code), NUMBER(extras->new_expiry)));
    /* Its results are left to the sweep, which takes them in small steps. */
    if (extras->removes_challenge)
        store_execute(store, "DELETE FROM challenges WHERE code = $1", VALUES(TEXT(code)));
}
