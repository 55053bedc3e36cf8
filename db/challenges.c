/* A challenge and its secrets. */
#include "db/cells.h"
#include "db/check.h"
#include "db/extras_tables.h"

#include <string.h>

#define CHALLENGE_COLUMNS "code, level, lives, is_drawn, size, expires, language, alphabet"
enum { CHALLENGE_COLUMN_COUNT = 8 };

static store_challenge challenge_of(const char *const *columns) {
    store_challenge challenge = {.level = hm_difficulty_named(columns[1]),
                                 .lives = (int)store_number(columns[2]),
                                 .is_drawn = store_number(columns[3]) != 0,
                                 .size = store_number(columns[4]),
                                 .expires = store_number(columns[5]),
                                 .alphabet = cells_alphabet_named(columns[7])};
    hm_copy(challenge.language, sizeof challenge.language, columns[6]);
    hm_copy(challenge.code, sizeof challenge.code, columns[0]);
    return challenge;
}

static void read_own(void *context, const char *const *columns) {
    store_extras *extras = context;
    extras->own[extras->own_count++] = challenge_of(columns);
}

/* Returns false if the secret cannot be played. */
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

/* One that is damaged is as good as gone. */
static void read_challenge(void *context, const char *const *columns) {
    store_extras *extras = context;
    store_challenge challenge = challenge_of(columns);
    columns += CHALLENGE_COLUMN_COUNT;
    challenge.is_own = store_number(columns[0]) != 0;
    const char *lines = columns[1][0] ? columns[1] : columns[2];
    bool is_whole = challenge.size >= 1 && challenge.size <= STORE_SECRETS_MAX &&
                    challenge.level < HM_EVIL && check_lives(challenge.lives) && challenge.alphabet;
    for (int64_t i = 0; is_whole && i < challenge.size; i++)
        is_whole = read_secret(challenge.alphabet, &extras->secrets[i], &lines);
    if (is_whole)
        extras->challenge = challenge;
}

void challenges_load_own(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    if (extras->wants.own_challenges)
        store_query(
            store,
            "SELECT " CHALLENGE_COLUMNS " FROM challenges WHERE owner = $1 AND expires > $2"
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
    store_extras *extras = rows->extras;
    store_query(store,
                "SELECT " CHALLENGE_COLUMNS ", CASE owner WHEN $3 THEN 1 ELSE 0 END, entries,"
                " secret FROM challenges WHERE code = $1 AND expires > $2",
                VALUES(TEXT(extras->wants.challenge), NUMBER(rows->now), TEXT(rows->player_key)),
                read_challenge, extras);
}

/* If two servers add the day's word at once, one meets a conflict, and then finds the other's. */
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
    store_execute(
        store,
        "INSERT INTO challenges (" CHALLENGE_COLUMNS ", owner, entries, secret)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        VALUES(TEXT(challenge->code), TEXT(hm_level_of(challenge->level)->name),
               NUMBER(challenge->lives), NUMBER(challenge->is_drawn), NUMBER(challenge->size),
               NUMBER(challenge->expires), TEXT(challenge->language),
               TEXT(cells_alphabet_name(challenge->alphabet)),
               TEXT(challenge->is_own ? rows->player_key : ""), TEXT(entries.text),
               TEXT(cells_write(challenge->alphabet, extras->secrets[0].secret.cells).text)));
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
