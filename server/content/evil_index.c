#include "server/content/evil_index.h"
#include "core/game/board.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

/* By shape and then by hash, so that any stretch of a shape is a fair sample of it. */
typedef struct {
    const char *text, *spelling;
    uint32_t hash;
    hm_letters letters;
} refuge;

struct evil_index {
    size_t count;
    refuge all[];
};

static refuge refuge_of(const char *text, const char *spelling) {
    return (refuge){text, spelling, (uint32_t)hm_hash(text), hm_letters_in(text)};
}

static int compare_items(const void *one, const void *other) {
    uint32_t first = ((const refuge *)one)->hash;
    uint32_t second = ((const refuge *)other)->hash;
    int order = hm_compare_shapes(((const refuge *)one)->text, ((const refuge *)other)->text);
    return order != 0 ? order : (first > second) - (first < second);
}

evil_index *evil_index_new(const hm_entry *const *entries, size_t count) {
    evil_index *evil_index = malloc(sizeof *evil_index + count * sizeof(refuge));
    if (!evil_index)
        return NULL;
    evil_index->count = count;
    for (size_t i = 0; i < count; i++)
        evil_index->all[i] = refuge_of(entries[i]->word, entries[i]->spelling);
    qsort(evil_index->all, count, sizeof(refuge), compare_items);
    return evil_index;
}

void evil_index_free(evil_index *evil_index) {
    free(evil_index);
}

/* The first place whose shape compares to the text's as `order` or above. */
static size_t bound(const evil_index *evil_index, const char *text, int order) {
    size_t low = 0;
    for (size_t high = evil_index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (hm_compare_shapes(evil_index->all[middle].text, text) < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct {
    size_t first;
    size_t end;
} den;

/* The key's shape is halved until it is small enough, so that no den is a small remainder. */
static den find_den(const evil_index *evil_index, const refuge *key) {
    den den = {bound(evil_index, key->text, 0), bound(evil_index, key->text, 1)};
    while (den.end - den.first > EVIL_INDEX_BUCKET_MAX) {
        size_t middle = den.first + (den.end - den.first) / 2;
        if (key->hash < evil_index->all[middle].hash)
            den.end = middle;
        else
            den.first = middle;
    }
    return den;
}

const char *evil_index_spelling(const evil_index *evil_index, const char *secret) {
    refuge key = refuge_of(secret, "");
    const refuge *found =
        bsearch(&key, evil_index->all, evil_index->count, sizeof key, compare_items);
    return found && strcmp(found->text, secret) == 0 ? found->spelling : "";
}

size_t evil_index_find(const evil_index *evil_index, const char *secret, hm_letters guessed,
                       const char *found[EVIL_INDEX_FOUND_MAX]) {
    refuge key = refuge_of(secret, "");
    den den = find_den(evil_index, &key);
    size_t count = 0;
    for (size_t i = den.first; i < den.end && count < EVIL_INDEX_FOUND_MAX; i++) {
        found[count] = evil_index->all[i].text;
        count += ((evil_index->all[i].letters ^ key.letters) & guessed) == 0;
    }
    return count;
}
