/* The alphabets that games are played in. */
#ifndef CORE_WORDS_ALPHABETS_H
#define CORE_WORDS_ALPHABETS_H

#include "core/hangman.h"

struct hm_alphabet {
    const char *name;                       /* its language's code, such as "ru" */
    const uint_least16_t *small, *capitals; /* its letters in order, as Unicode */
    const char *cells;                      /* the byte that stands for each of those in a board */
    const char *foreign_letters; /* the Latin letters that it lacks, and has no look-alike for */
    const char *encoding; /* in which Windows saves it, unless that is WINDOWS-1252; or NULL */
};

/* Alphabet 0 is English. Returns NULL after the last. */
const hm_alphabet *hm_alphabet_at(size_t index);
/* Whether it is English, or NULL. */
bool hm_alphabet_is_english(const hm_alphabet *alphabet);
/* The encoding in which a Windows spreadsheet saves the alphabet, such as "WINDOWS-1252". */
const char *hm_alphabet_encoding(const hm_alphabet *alphabet);
/* The set of its letters. */
hm_letters hm_alphabet_letters(const hm_alphabet *alphabet);
/* Whether what hm_fold_in gave is playable, and holds none of the `foreign_letters`. */
bool hm_alphabet_can_play(const char *folded);

typedef enum { HM_CELL_BY_CELL, HM_JOINED /* OE may be Œ */ } hm_ligatures;

/* Adds cells to `text` as UTF-8 capitals, with the accents of `spelling`, which may be "". */
void hm_unfold_capitals(const hm_alphabet *alphabet, const char *cells, const char *spelling,
                        hm_ligatures ligatures, hm_buffer *text);

#endif
