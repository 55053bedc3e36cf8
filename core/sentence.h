#ifndef CORE_SENTENCE_H
#define CORE_SENTENCE_H

/* Marks English that is kept in a table, and translated when it is said. */
#define N_(sentence) sentence

#endif
