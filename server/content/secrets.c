#include "server/content/secrets.h"
#include "core/embed.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

EMBED(shipped_secrets, "data/secrets.tsv");

/* A player's recent secrets are kept as short hashes, the newest last. */
enum { MARK_LENGTH = 6, RECENT_MAX = (STORE_RECENT_SIZE - 1) / MARK_LENGTH };

struct secrets {
    char *storage;
    secrets_pool pools[HM_LEVELS][2]; /* by whether a phrase was asked for */
};

static bool allocate(secrets_pool *pool, size_t capacity) {
    pool->texts = malloc(capacity * sizeof *pool->texts);
    pool->categories = malloc(capacity * sizeof *pool->categories);
    return pool->texts && pool->categories;
}

static void add(secrets_pool *pool, const char *text, const char *category) {
    pool->texts[pool->count] = text;
    pool->categories[pool->count++] = category;
}

static void add_shipped(secrets *secrets) {
    for (char *rest = secrets->storage; *rest;) {
        const char *text = strsep(&rest, "\t");
        hm_difficulty difficulty = hm_difficulty_named(strsep(&rest, "\t"));
        const char *category = strsep(&rest, "\n");
        bool is_phrase = strchr(text, ' ') != NULL;
        add(&secrets->pools[difficulty][is_phrase], text, category);
        add(&secrets->pools[HM_EVIL][is_phrase], text, "");
    }
}

static void add_own(secrets *secrets, const hm_list *own) {
    for (hm_difficulty difficulty = 0; difficulty < HM_LEVELS; difficulty++) {
        for (size_t i = 0; i < own->count; i++) {
            add(&secrets->pools[difficulty][false], own->words[i], "");
            if (strchr(own->words[i], ' '))
                add(&secrets->pools[difficulty][true], own->words[i], "");
        }
    }
}

static bool index_for_evil(secrets_pool *pool) {
    pool->refuges = refuges_new(pool->texts, pool->count);
    return pool->refuges != NULL;
}

secrets *secrets_new(const hm_list *own) {
    secrets *secrets = calloc(1, sizeof *secrets);
    if (!secrets)
        return NULL;
    size_t capacity = own ? own->count : 1;
    for (const char *at = shipped_secrets; !own && *at; at++)
        capacity += *at == '\n';
    secrets->storage = own ? NULL : strndup(shipped_secrets, EMBEDDED_SIZE(shipped_secrets));
    bool has_memory = own || secrets->storage;
    for (hm_difficulty difficulty = 0; difficulty < HM_LEVELS; difficulty++)
        has_memory = has_memory && allocate(&secrets->pools[difficulty][false], capacity) &&
                     allocate(&secrets->pools[difficulty][true], capacity);
    if (!has_memory) {
        secrets_free(secrets);
        return NULL;
    }
    if (own)
        add_own(secrets, own);
    else
        add_shipped(secrets);
    if (!index_for_evil(&secrets->pools[HM_EVIL][false]) ||
        !index_for_evil(&secrets->pools[HM_EVIL][true])) {
        secrets_free(secrets);
        return NULL;
    }
    return secrets;
}

void secrets_free(secrets *secrets) {
    if (!secrets)
        return;
    for (hm_difficulty difficulty = 0; difficulty < HM_LEVELS; difficulty++) {
        for (int is_phrase = 0; is_phrase < 2; is_phrase++) {
            free(secrets->pools[difficulty][is_phrase].texts);
            free(secrets->pools[difficulty][is_phrase].categories);
            refuges_free(secrets->pools[difficulty][is_phrase].refuges);
        }
    }
    free(secrets->storage);
    free(secrets);
}

const secrets_pool *secrets_for(const secrets *secrets, hm_difficulty difficulty, bool is_phrase) {
    const secrets_pool *pools = secrets->pools[difficulty];
    return &pools[is_phrase && pools[true].count > 0];
}

static void add_mark(hm_buffer *marks, const char *text) {
    hm_buffer_printf(marks, "%0*x", MARK_LENGTH, (unsigned)(hm_hash(text) & 0xffffffU));
}

static bool is_among(const char *marks, const char *text) {
    hm_buffer mark = HM_BUFFER(MARK_LENGTH + 1);
    add_mark(&mark, text);
    for (const char *found = strstr(marks, mark.text); found; found = strstr(found + 1, mark.text))
        if ((found - marks) % MARK_LENGTH == 0)
            return true;
    return false;
}

static bool is_used_up(const secrets_pool *pool, const char *marks) {
    for (size_t i = 0; i < pool->count; i++)
        if (!is_among(marks, pool->texts[i]))
            return false;
    return true;
}

static const char *newest(const char *marks, size_t count) {
    size_t length = strlen(marks);
    return length > count * MARK_LENGTH ? marks + length - count * MARK_LENGTH : marks;
}

size_t secrets_draw(const secrets_pool *pool, char recent[STORE_RECENT_SIZE], hm_random *random) {
    const char *marks = recent;
    /* A list that is used up begins again, though not with the last secret if it has another. */
    if (is_used_up(pool, marks))
        marks = newest(marks, 1);
    if (is_used_up(pool, marks))
        marks = "";
    size_t drawn = 0;
    do
        drawn = hm_random_below(random, pool->count);
    while (is_among(marks, pool->texts[drawn]));

    hm_buffer kept = HM_BUFFER(STORE_RECENT_SIZE);
    hm_buffer_add(&kept, newest(marks, RECENT_MAX - 1));
    add_mark(&kept, pool->texts[drawn]);
    hm_copy(recent, STORE_RECENT_SIZE, kept.text);
    return drawn;
}
