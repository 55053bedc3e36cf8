#include "server/content/refuges.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

/* By shape and then by hash, so that any stretch of a shape is a fair sample of it. */
typedef struct {
    const char *text, *spelling;
    uint32_t hash;
    hm_letters letters;
} refuge;

struct refuges {
    size_t count;
    refuge all[];
};

static refuge refuge_of(const char *text, const char *spelling) {
    return (refuge){text, spelling, (uint32_t)hm_hash(text), hm_letters_in(text)};
}

static int compare_refuges(const void *one, const void *other) {
    uint32_t first = ((const refuge *)one)->hash;
    uint32_t second = ((const refuge *)other)->hash;
    int order = hm_compare_shapes(((const refuge *)one)->text, ((const refuge *)other)->text);
    return order != 0 ? order : (first > second) - (first < second);
}

refuges *refuges_new(const hm_entry *const *entries, size_t count) {
    refuges *refuges = malloc(sizeof *refuges + count * sizeof(refuge));
    if (!refuges)
        return NULL;
    refuges->count = count;
    for (size_t i = 0; i < count; i++)
        refuges->all[i] = refuge_of(entries[i]->word, entries[i]->spelling);
    qsort(refuges->all, count, sizeof(refuge), compare_refuges);
    return refuges;
}

void refuges_free(refuges *refuges) {
    free(refuges);
}

/* The first place whose shape compares to the text's as `order` or above. */
static size_t bound(const refuges *refuges, const char *text, int order) {
    size_t low = 0;
    for (size_t high = refuges->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (hm_compare_shapes(refuges->all[middle].text, text) < order)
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
static den find_den(const refuges *refuges, const refuge *key) {
    den den = {bound(refuges, key->text, 0), bound(refuges, key->text, 1)};
    while (den.end - den.first > REFUGES_DEN_MAX) {
        size_t middle = den.first + (den.end - den.first) / 2;
        if (key->hash < refuges->all[middle].hash)
            den.end = middle;
        else
            den.first = middle;
    }
    return den;
}

const char *refuges_spelling(const refuges *refuges, const char *secret) {
    refuge key = refuge_of(secret, "");
    const refuge *found = bsearch(&key, refuges->all, refuges->count, sizeof key, compare_refuges);
    return found && strcmp(found->text, secret) == 0 ? found->spelling : "";
}

size_t refuges_find(const refuges *refuges, const char *secret, hm_letters guessed,
                    const char *found[REFUGES_FOUND_MAX]) {
    refuge key = refuge_of(secret, "");
    den den = find_den(refuges, &key);
    size_t count = 0;
    for (size_t i = den.first; i < den.end && count < REFUGES_FOUND_MAX; i++) {
        found[count] = refuges->all[i].text;
        count += ((refuges->all[i].letters ^ key.letters) & guessed) == 0;
    }
    return count;
}
