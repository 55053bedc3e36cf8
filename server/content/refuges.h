/*
 * An index of the secrets that evil mode can dodge to, which bounds the work of a dodge.
 *
 * The secrets of one shape are a den, and a shape with too many is dealt into several. A game
 * stays in the den of its first secret. The set of each secret's letters is kept beside it, so
 * most of a den is ruled out without reading any text.
 */
#ifndef SERVER_CONTENT_REFUGES_H
#define SERVER_CONTENT_REFUGES_H

#include "core/hangman.h"

/* The shipped list has fewer secrets of any one shape than either, so none of it is passed over. */
enum { REFUGES_DEN_MAX = 32 * 1024, REFUGES_FOUND_MAX = 2048 };

typedef struct refuges refuges;

/* The entries' words must outlive the result. Returns NULL if memory runs out. */
refuges *refuges_new(const hm_entry *const *entries, size_t count);
void refuges_free(refuges *refuges);

/* The secret's entry's `spelling`. */
const char *refuges_spelling(const refuges *refuges, const char *secret);

/*
 * Finds secrets in the den of `secret` that have the same of the `guessed` letters as it has,
 * though maybe in other places. Returns how many.
 */
size_t refuges_find(const refuges *refuges, const char *secret, hm_letters guessed,
                    const char *found[REFUGES_FOUND_MAX]);

#endif
