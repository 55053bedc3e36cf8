/*
 * A page of a challenge's results, best first. In one that a player set, those who have only
 * begun come last.
 *
 * Players change places while someone reads from page to page, which would show one twice and
 * another not at all. So the first page fixes the order, as a list of the players' digests, and
 * the reader's later pages keep to it. Whoever has joined since comes last.
 */
#include "db/extras_tables.h"
#include "db/forget.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DIGEST_DIGITS = 16, RANKING_SECONDS = 60 * 60 };

typedef struct {
    store_extras *extras;
    uint64_t own;                                   /* the conversation's digest */
    size_t fixed;                                   /* how many places an earlier page has fixed */
    char keys[STORE_STANDINGS_MAX][STORE_KEY_SIZE]; /* of this page's players */
    struct {
        int64_t name, id;    /* the name is a digest */
    } rows[STORE_RANKS_MAX]; /* by place */
} page;

static void read_ranking(void *context, const char *const *columns) {
    page *page = context;
    char *end = (char *)columns[0];
    while (*end == ' ' && page->fixed < STORE_RANKS_MAX)
        page->extras->ranking[page->fixed++] = strtoull(end, &end, 16);
    page->extras->player_count = (int64_t)page->fixed;
}

/* A player's place from 0, which is STORE_RANKS_MAX if the ranking is full without them. */
static size_t place_of(page *page, uint64_t digest) {
    store_extras *extras = page->extras;
    for (size_t place = 0; place < page->fixed; place++)
        if (extras->ranking[place] == digest)
            return place;
    if (extras->player_count == STORE_RANKS_MAX)
        return STORE_RANKS_MAX;
    extras->ranking[extras->player_count] = digest;
    return (size_t)extras->player_count++;
}

static void read_player(void *context, const char *const *columns) {
    page *page = context;
    store_extras *extras = page->extras;
    store_total total = {.solved = store_number(columns[1]), .misses = store_number(columns[2])};
    uint64_t digest = forget_digest_of(columns[0]);
    size_t place = place_of(page, digest);
    if (place == STORE_RANKS_MAX)
        return;
    extras->totals[place] = total;
    page->rows[place].name = store_digest(columns[3]);
    page->rows[place].id = store_number(columns[4]);
    size_t on_page = place - (size_t)(extras->wants.first_rank - 1);
    if (on_page < STORE_STANDINGS_MAX) {
        hm_copy(page->keys[on_page], STORE_KEY_SIZE, columns[0]);
        extras->standings[on_page].is_own = digest == page->own;
    }
    if (digest == page->own)
        extras->own_rank = (int64_t)place + 1;
}

static int count_namesakes(const page *page, size_t place) {
    int count = 0;
    for (int64_t other = 0; other < page->extras->player_count; other++)
        count += page->rows[other].name == page->rows[place].name &&
                 page->rows[other].id < page->rows[place].id;
    return count;
}

void standings_load(store *store, const store_rows *rows) {
    store_extras *extras = rows->extras;
    engine_value code = TEXT(extras->wants.challenge);
    page page = {extras, .own = forget_digest_of(rows->conversation_key)};
    memset(extras->standings, 0, sizeof extras->standings);
    if (extras->wants.first_rank > 1)
        store_query(
            store,
            "SELECT players FROM rankings WHERE conversation = $1 AND code = $2 AND updated > $3",
            VALUES(TEXT(rows->conversation_key), code, NUMBER(rows->now - RANKING_SECONDS)),
            read_ranking, &page);
    /* One statement, so that it cannot miss a player who finishes a first word meanwhile. */
    store_query(
        store,
        "SELECT * FROM (SELECT player, solved, misses, name, id, 0 AS is_last FROM results"
        " WHERE code = $1 AND played > 0 ORDER BY solved DESC, misses, player LIMIT $2) AS ranked"
        " UNION ALL SELECT * FROM (SELECT player, solved, misses, name, id, 1 FROM results"
        " WHERE code = (SELECT code FROM challenges WHERE code = $1 AND is_drawn = 0)"
        " AND played = 0 AND marks LIKE '%?%' ORDER BY id LIMIT $2) AS begun"
        " ORDER BY is_last, solved DESC, misses, player",
        VALUES(code, NUMBER(STORE_RANKS_MAX)), read_player, &page);
    store->engine->wait(store);
    for (size_t i = 0; i < STORE_STANDINGS_MAX; i++) {
        if (!page.keys[i][0])
            continue;
        extras->standing_count = i + 1;
        extras->standings[i].namesakes =
            count_namesakes(&page, (size_t)extras->wants.first_rank - 1 + i);
        results_fetch(store, code.text, page.keys[i], &extras->standings[i]);
    }
}

void standings_save(store *store, const store_rows *rows) {
    const store_extras *extras = rows->extras;
    hm_buffer players = HM_BUFFER(STORE_RANKS_MAX * (1 + DIGEST_DIGITS) + 1);
    for (int64_t i = 0; i < extras->player_count; i++)
        hm_buffer_printf(&players, " %" PRIx64, extras->ranking[i]);
    store_execute(
        store,
        "INSERT INTO rankings (conversation, code, updated, players) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (conversation) DO UPDATE SET code = $2, updated = $3, players = $4",
        VALUES(TEXT(rows->conversation_key), TEXT(extras->challenge.code), NUMBER(rows->now),
               TEXT(players.text)));
}
