#include "server/content/evil_index.h"
#include "core/game/board.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

/* These are sorted by shape and then by hash, so that any stretch of a shape is a fair sample. */
typedef struct {
    const char *text, *spelling;
    uint32_t hash;
    hm_letters letters;
} item;

struct evil_index {
    size_t count;
    item all[];
};

static item item_of(const char *text, const char *spelling) {
    return (item){text, spelling, (uint32_t)hm_hash(text), hm_letters_in(text)};
}

static int compare_items(const void *one, const void *other) {
    uint32_t first = ((const item *)one)->hash;
    uint32_t second = ((const item *)other)->hash;
    int order = hm_compare_shapes(((const item *)one)->text, ((const item *)other)->text);
    return order != 0 ? order : (first > second) - (first < second);
}

evil_index *evil_index_new(const hm_entry *const *entries, size_t count, const char *const *others,
                           size_t other_count) {
    evil_index *index = malloc(sizeof *index + (count + other_count) * sizeof(item));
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
    return index;
}

void evil_index_free(evil_index *index) {
    free(index);
}

/* A binary search for where the text's shape starts, if `order` is 0, or ends, if it is 1. */
static size_t bound(const evil_index *index, const char *text, int order) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (hm_compare_shapes(index->all[middle].text, text) < order)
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
    bucket bucket = {bound(index, key->text, 0), bound(index, key->text, 1)};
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
    for (size_t i = bucket.first; i < bucket.end && count < EVIL_INDEX_FOUND_MAX; i++) {
        found[count] = index->all[i].text;
        count += ((index->all[i].letters ^ key.letters) & guessed) == 0;
    }
    return count;
}
