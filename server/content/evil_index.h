/*
 * An index of the secrets that evil mode can dodge to, which bounds the work of a dodge.
 *
 * The secrets of one shape are a den, and a shape with too many is dealt into several. A game
 * stays in the den of its first secret. The set of each secret's letters is kept beside it, so
 * most of a den is ruled out without reading any text.
 */
#ifndef SERVER_CONTENT_EVIL_INDEX_H
#define SERVER_CONTENT_EVIL_INDEX_H

#include "core/hangman.h"

/* The shipped list has fewer secrets of any one shape than either, so none of it is passed over. */
enum { EVIL_INDEX_BUCKET_MAX = 32 * 1024, EVIL_INDEX_FOUND_MAX = 2048 };

typedef struct evil_index evil_index;

/* The entries' words must outlive the result. Returns NULL if memory runs out. */
evil_index *evil_index_new(const hm_entry *const *entries, size_t count);
void evil_index_free(evil_index *evil_index);

/* The secret's entry's `spelling`. */
const char *evil_index_spelling(const evil_index *evil_index, const char *secret);

/*
 * Finds secrets in the den of `secret` that have the same of the `guessed` letters as it has,
 * though maybe in other places. Returns how many.
 */
size_t evil_index_find(const evil_index *evil_index, const char *secret, hm_letters guessed,
                       const char *found[EVIL_INDEX_FOUND_MAX]);

#endif
