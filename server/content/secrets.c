#include "server/content/secrets.h"
#include "core/embed.h"
#include "core/game/board.h"
#include "core/hash.h"
#include "server/content/blocklist.h"

#include <stdlib.h>
#include <string.h>

EMBED(everyday, "data/solver/everyday.txt");

/* A player's recent secrets are kept as short hashes, the newest last. */
enum { HASH_LENGTH = 6, RECENT_MAX = (STORE_RECENT_SIZE - 1) / HASH_LENGTH };
/* A topic with fewer secrets than this at a level draws from all its levels. */
enum { TOPIC_LEVEL_LEAST = 10 };

struct secrets {
    const hm_alphabet *alphabet;
    char *storage, *folded; /* the text that `shipped` points into */
    hm_entry *shipped;      /* the language's entries; NULL for an operator's list */
    hm_entry *clued;        /* those, sorted, with the clues that `shipped` would show unasked */
    size_t shipped_count;
    char *everyday; /* the text of the words that evil may dodge to */
    bool lacks_memory;
    secrets_pool pools[2][HM_LEVELS]; /* by whether a phrase was asked for; evil's holds them all */
    size_t topic_count;
    secrets_topic topics[SECRETS_TOPICS_MAX];
};

/* A pool's capacity doubles each time that its count reaches a power of two. */
static void add(secrets *secrets, secrets_pool *pool, const hm_entry *entry) {
    if ((pool->count & (pool->count - 1)) == 0) {
        const hm_entry **grown = reallocarray(pool->entries, 2 * pool->count + 1, sizeof(void *));
        secrets->lacks_memory |= !grown;
        if (!grown)
            return;
        pool->entries = grown;
    }
    pool->entries[pool->count++] = entry;
}

/* Adds the entry to evil's pool and its level's, or to every level's if it has none. */
static void add_to_pools(secrets *secrets, secrets_pool *pools, const hm_entry *entry,
                         bool has_levels) {
    add(secrets, &pools[HM_EVIL], entry);
    for (hm_difficulty level = 0; has_levels && level < HM_EVIL; level++)
        if (!entry->level[0] || hm_difficulty_named(entry->level) == level)
            add(secrets, &pools[level], entry);
}

static secrets_topic *topic_of(secrets *secrets, const char *category) {
    for (secrets_topic *topic = secrets->topics; topic < secrets->topics + secrets->topic_count;
         topic++)
        if (strcasecmp(topic->category, category) == 0)
            return topic;
    return NULL;
}

static secrets_topic *add_topic(secrets *secrets, const char *category, const char *name) {
    hm_buffer folded = HM_BUFFER(HM_CATEGORY_MAX + 1);
    language_fold(secrets->alphabet, name, strlen(name), &folded);
    if (secrets->topic_count == SECRETS_TOPICS_MAX || strlen(category) > HM_CATEGORY_MAX ||
        !hm_is_playable(folded.text) || strpbrk(folded.text, "|\\!?") || strchr(name, '`'))
        return NULL;
    secrets_topic *topic = &secrets->topics[secrets->topic_count++];
    hm_copy(topic->category, sizeof topic->category, category);
    hm_copy(topic->name, sizeof topic->name,
            hm_alphabet_is_english(secrets->alphabet) ? folded.text : name);
    hm_buffer names = hm_buffer_over(topic->names, sizeof topic->names);
    bool is_plural = folded.length > 3 && folded.text[folded.length - 1] == 's';
    hm_buffer_printf(&names, "%s|%.*s%s", folded.text, (int)folded.length - is_plural, folded.text,
                     is_plural ? "" : "s");
    return topic;
}

/* A line has the category, the topic's name, and its other names. */
static void add_shipped_topics(secrets *secrets, const language *language) {
    char *storage = strdup(language->topics);
    secrets->lacks_memory |= !storage;
    for (char *rest = storage; rest && *rest;) {
        char *line = strsep(&rest, "\n");
        const char *category = strsep(&line, "\t");
        secrets_topic *topic = line ? add_topic(secrets, category, strsep(&line, "\t")) : NULL;
        while (topic && line && *line) {
            size_t length = strlen(topic->names);
            hm_buffer names = hm_buffer_over(topic->names + length, sizeof topic->names - length);
            const char *name = strsep(&line, " ");
            hm_buffer_add_char(&names, '|');
            language_fold(secrets->alphabet, name, strlen(name), &names);
        }
    }
    free(storage);
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static int compare_entries(const void *one, const void *other) {
    const hm_entry *first = one;
    const hm_entry *second = other;
    int order = strcmp(first->word, second->word);
    return order != 0 ? order : strcmp(first->category, second->category);
}

/* A line has the secret, its level, its category and its clue. */
static size_t read_shipped(secrets *secrets, const language *language) {
    size_t count = count_lines(language->secrets);
    char *rest = secrets->storage = strdup(language->secrets);
    char *folded = secrets->folded = language_fold_file(secrets->alphabet, language->secrets);
    secrets->shipped = calloc(count + 1, sizeof *secrets->shipped);
    secrets->clued = calloc(count + 1, sizeof *secrets->clued);
    secrets->lacks_memory |= !rest || !folded || !secrets->shipped || !secrets->clued;
    if (secrets->lacks_memory)
        return 0;
    for (size_t i = 0; i < count; i++) {
        hm_entry *entry = &secrets->shipped[i];
        entry->word = strsep(&folded, "\t");
        strsep(&folded, "\n");
        char *line = strsep(&rest, "\n");
        const char *spelling = strsep(&line, "\t");
        entry->spelling = strcmp(spelling, entry->word) == 0 ? "" : spelling;
        entry->level = strsep(&line, "\t");
        entry->category = strsep(&line, "\t");
        entry->clue = "";
        secrets->clued[i] = *entry;
        secrets->clued[i].clue = line ? line : "";
    }
    qsort(secrets->clued, count, sizeof *secrets->clued, compare_entries);
    return secrets->shipped_count = count;
}

/* The secrets are too few to dodge among, so English's everyday words are indexed with them. */
static evil_index *index_with_everyday(secrets *secrets, const secrets_pool *pool) {
    char *rest = secrets->everyday = strdup(everyday);
    const char **words = calloc(count_lines(everyday) + 1, sizeof *words);
    blocklist blocked = blocklist_of(language_english, secrets->alphabet);
    evil_index *index = NULL;
    if (rest && words && blocked.words) {
        size_t count = 0;
        while (rest && *rest) {
            words[count] = strsep(&rest, "\n");
            count += !blocklist_catches(&blocked, words[count]);
        }
        index = evil_index_new(pool->entries, pool->count, words, count);
    }
    free(blocked.words);
    free(words);
    return index;
}

/* An operator's phrases come up among their words too, and each of their categories is a topic. */
static void add_all(secrets *secrets, const hm_entry *entries, size_t count, bool is_own) {
    bool has_levels = false;
    for (size_t i = 0; i < count; i++)
        has_levels |= entries[i].level[0] != '\0';
    for (const hm_entry *entry = entries; entry < entries + count; entry++) {
        bool is_phrase = strchr(entry->word, ' ') != NULL;
        add_to_pools(secrets, secrets->pools[is_phrase], entry, has_levels);
        if (is_phrase && is_own)
            add_to_pools(secrets, secrets->pools[false], entry, has_levels);
        secrets_topic *topic = topic_of(secrets, entry->category);
        if (!topic && is_own && entry->category[0])
            topic = add_topic(secrets, entry->category, entry->category);
        if (topic)
            add_to_pools(secrets, topic->pools, entry, has_levels);
    }
}

secrets *secrets_new(const language *language, const hm_list *own) {
    secrets *secrets = calloc(1, sizeof *secrets);
    if (!secrets)
        return NULL;
    secrets->alphabet = own ? own->alphabet : hm_alphabet_named(language->code);
    if (!own)
        add_shipped_topics(secrets, language);
    size_t count = own ? own->count : read_shipped(secrets, language);
    add_all(secrets, own ? own->entries : secrets->shipped, count, own != NULL);
    for (int is_phrase = 0; is_phrase < 2; is_phrase++) {
        secrets_pool *all = &secrets->pools[is_phrase][HM_EVIL];
        all->evil_index = !own && !is_phrase && language == language_english
                              ? index_with_everyday(secrets, all)
                              : evil_index_new(all->entries, all->count, NULL, 0);
        secrets->lacks_memory |= !all->evil_index;
    }
    if (!secrets->lacks_memory)
        return secrets;
    secrets_free(secrets);
    return NULL;
}

static void free_pools(secrets_pool *pools) {
    for (hm_difficulty level = 0; level < HM_LEVELS; level++) {
        free(pools[level].entries);
        evil_index_free(pools[level].evil_index);
    }
}

void secrets_free(secrets *secrets) {
    if (!secrets)
        return;
    free_pools(secrets->pools[false]);
    free_pools(secrets->pools[true]);
    for (size_t i = 0; i < secrets->topic_count; i++)
        free_pools(secrets->topics[i].pools);
    free(secrets->everyday);
    free(secrets->clued);
    free(secrets->shipped);
    free(secrets->folded);
    free(secrets->storage);
    free(secrets);
}

const secrets_pool *secrets_for(const secrets *secrets, hm_difficulty difficulty, bool is_phrase) {
    const secrets_pool *pools = secrets->pools[is_phrase];
    return &pools[pools[difficulty].count > 0 ? difficulty : HM_EVIL];
}

const char *secrets_clue(const secrets *secrets, const hm_entry *entry) {
    const hm_entry *found = secrets->clued ? bsearch(entry, secrets->clued, secrets->shipped_count,
                                                     sizeof *found, compare_entries)
                                           : NULL;
    return found ? found->clue : "";
}

const secrets_topic *secrets_topic_at(const secrets *secrets, size_t index) {
    return index < secrets->topic_count ? &secrets->topics[index] : NULL;
}

const secrets_topic *secrets_topic_named(const secrets *secrets, const char *name) {
    const secrets_topic *topic = NULL;
    for (size_t i = 0; (topic = secrets_topic_at(secrets, i)) && strcmp(topic->name, name) != 0;)
        i++;
    return topic;
}

const secrets_pool *secrets_on(const secrets_topic *topic, hm_difficulty difficulty) {
    return &topic
                ->pools[topic->pools[difficulty].count >= TOPIC_LEVEL_LEAST ? difficulty : HM_EVIL];
}

static void add_hash(hm_buffer *hashes, const char *text) {
    hm_buffer_printf(hashes, "%0*x", HASH_LENGTH, (unsigned)(hm_hash(text) & 0xffffffU));
}

static bool is_among(const char *hashes, const char *text) {
    hm_buffer hash = HM_BUFFER(HASH_LENGTH + 1);
    add_hash(&hash, text);
    for (const char *found = strstr(hashes, hash.text); found; found = strstr(found + 1, hash.text))
        if ((found - hashes) % HASH_LENGTH == 0)
            return true;
    return false;
}

static bool may_draw(const hm_entry *entry, size_t length, const char *hashes) {
    return (length == 0 || hm_count_places(entry->word, strlen(entry->word)) == length) &&
           !is_among(hashes, entry->word);
}

static bool is_used_up(const secrets_pool *pool, size_t length, const char *hashes) {
    for (size_t i = 0; i < pool->count; i++)
        if (may_draw(pool->entries[i], length, hashes))
            return false;
    return true;
}

static const char *newest(const char *hashes, size_t count) {
    size_t length = strlen(hashes);
    return length > count * HASH_LENGTH ? hashes + length - count * HASH_LENGTH : hashes;
}

const hm_entry *secrets_draw(const secrets_pool *pool, size_t length,
                             char recent[STORE_RECENT_SIZE], hm_random *random) {
    const char *hashes = recent;
    /* A list that is used up begins again, though not with the last secret if it has another. */
    if (is_used_up(pool, length, hashes))
        hashes = newest(hashes, 1);
    if (is_used_up(pool, length, hashes))
        hashes = "";
    if (is_used_up(pool, length, hashes))
        return NULL;
    const hm_entry *drawn = NULL;
    do
        drawn = pool->entries[hm_random_below(random, pool->count)];
    while (!may_draw(drawn, length, hashes));

    hm_buffer kept = HM_BUFFER(STORE_RECENT_SIZE);
    hm_buffer_add(&kept, newest(hashes, RECENT_MAX - 1));
    add_hash(&kept, drawn->word);
    hm_copy(recent, STORE_RECENT_SIZE, kept.text);
    return drawn;
}
