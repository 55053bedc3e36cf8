/* Words that are not typed as they are spelt. */
#ifndef SERVER_CHAT_READ_SPELLING_H
#define SERVER_CHAT_READ_SPELLING_H

#include "server/chat/read/grammar.h"

/* As grammar_find. In Turkish the capital I folds to another letter, but not in a word of the
 * grammar. */
word_id spelling_find(const chat_world *world, const char *typed);

/*
 * The one word of the grammar that this is a stretched form of, or one slip away from; or 0. A word
 * of the dictionary is never taken for a slip.
 */
word_id spelling_mend(const chat_world *world, const char *typed);

/* Reads text as a whole word of the shape. Where it is too long, a digraph may stand for its
 * letter. */
bool spelling_fit(const grammar *grammar, const char *text, const hm_board *shape, hm_board *word);

#endif
