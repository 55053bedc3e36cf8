#include "server/content/evil_index.h"
#include "core/game/board.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

/* These are sorted by shape and then by hash, so that any stretch of a shape is a fair sample. */
typedef struct {
    const char *text, *spelling;
    uint32_t shape, hash; /* both are hashes: a swap checks that a secret fits the board */
} item;

struct evil_index {
    size_t count;
    hm_letters *letters; /* of each item. They follow `all`, so that a search reads little memory */
    item all[];
};

static item item_of(const char *text, const char *spelling) {
    return (item){text, spelling, (uint32_t)hm_hash(hm_board_showing(text, 0).cells),
                  (uint32_t)hm_hash(text)};
}

static int compare_items(const void *one, const void *other) {
    uint64_t first = (uint64_t)((const item *)one)->shape << 32 | ((const item *)one)->hash;
    uint64_t second = (uint64_t)((const item *)other)->shape << 32 | ((const item *)other)->hash;
    return (first > second) - (first < second);
}

evil_index *evil_index_new(const hm_entry *const *entries, size_t count, const char *const *others,
                           size_t other_count) {
    evil_index *index =
        malloc(sizeof *index + (count + other_count) * (sizeof(item) + sizeof(hm_letters)));
    if (!index)
        return NULL;
    for (size_t i = 0; i < count; i++)
        index->all[i] = item_of(entries[i]->word, entries[i]->spelling);
    for (size_t i = 0; i < other_count; i++)
        index->all[count++] = item_of(others[i], "");
    qsort(index->all, count, sizeof(item), compare_items);
    index->count = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(index->all[i].text, index->all[index->count - 1].text) != 0)
            index->all[index->count++] = index->all[i];
    index->letters = (hm_letters *)(index->all + count);
    for (size_t i = 0; i < index->count; i++)
        index->letters[i] = hm_letters_in(index->all[i].text);
    return index;
}

void evil_index_free(evil_index *index) {
    free(index);
}

/* A binary search for the first item whose shape is at least this. */
static size_t bound(const evil_index *index, uint64_t shape) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (index->all[middle].shape < shape)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct {
    size_t first;
    size_t end;
} bucket;

/* Halves the secrets of the key's shape until few enough are left, so that no bucket is tiny. */
static bucket find_bucket(const evil_index *index, const item *key) {
    bucket bucket = {bound(index, key->shape), bound(index, (uint64_t)key->shape + 1)};
    while (bucket.end - bucket.first > EVIL_INDEX_BUCKET_MAX) {
        size_t middle = bucket.first + (bucket.end - bucket.first) / 2;
        if (key->hash < index->all[middle].hash)
            bucket.end = middle;
        else
            bucket.first = middle;
    }
    return bucket;
}

const char *evil_index_spelling(const evil_index *index, const char *secret) {
    item key = item_of(secret, "");
    const item *found = bsearch(&key, index->all, index->count, sizeof key, compare_items);
    return found && strcmp(found->text, secret) == 0 ? found->spelling : "";
}

size_t evil_index_find(const evil_index *index, const char *secret, hm_letters guessed,
                       const char *found[EVIL_INDEX_FOUND_MAX]) {
    item key = item_of(secret, "");
    bucket bucket = find_bucket(index, &key);
    size_t count = 0;
    hm_letters held = hm_letters_in(secret) & guessed;
    for (size_t i = bucket.first; i < bucket.end && count < EVIL_INDEX_FOUND_MAX; i++)
        if ((index->letters[i] & guessed) == held)
            found[count++] = index->all[i].text;
    return count;
}
