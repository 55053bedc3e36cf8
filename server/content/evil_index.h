/*
 * An index of the secrets that evil mode can swap to, which bounds the work of each swap.
 *
 * The secrets of one shape form a bucket, and a shape with too many is split into several by hash.
 * A game stays in the bucket of its first secret. The set of each secret's letters is kept beside
 * it, so most of a bucket is ruled out without reading any text.
 */
#ifndef SERVER_CONTENT_EVIL_INDEX_H
#define SERVER_CONTENT_EVIL_INDEX_H

#include "core/hangman.h"

/* The most secrets that one swap reads, and the most that it weighs. */
enum { EVIL_INDEX_BUCKET_MAX = 32 * 1024, EVIL_INDEX_FOUND_MAX = 512 };

typedef struct evil_index evil_index;

/*
 * Indexes the entries and any `others`, each once. Their text must outlive the result. Returns NULL
 * if memory runs out.
 */
evil_index *evil_index_new(const hm_entry *const *entries, size_t count, const char *const *others,
                           size_t other_count);
void evil_index_free(evil_index *index);

/* The secret as it was written, with its accents; or "" if that is plain ASCII or is not known. */
const char *evil_index_spelling(const evil_index *index, const char *secret);

/*
 * Finds the secrets in the bucket of `secret` that agree with it on which `guessed` letters they
 * hold, though perhaps in other places. Returns how many.
 */
size_t evil_index_find(const evil_index *index, const char *secret, hm_letters guessed,
                       const char *found[EVIL_INDEX_FOUND_MAX]);

#endif
