/* The languages that are compiled in. Each is a folder of data/: docs/languages.md. */
#ifndef SERVER_CONTENT_LANGUAGES_H
#define SERVER_CONTENT_LANGUAGES_H

#include "core/buffer.h"
#include "core/words/alphabets.h"

enum { LANGUAGES_MAX = 16 };

typedef struct {
    const char *code;        /* which is its alphabet's name too */
    const char *name;        /* in itself */
    const char *other_names; /* parted by "|" */
    const char *word_list;   /* its file in /usr/share/dict, and... */
    const char *package;     /* ...Debian's package of that */
    const char *thousands, *decimal_mark;
    size_t (*plural_form)(size_t count);

    const char *sentences, *page; /* its catalogues; NULL for English, which they translate */
    const char *grammar, *remarks, *blocklist, *secrets, *topics;
} language;

extern const language *const language_english;

/* English comes first. Returns NULL after the last. */
const language *language_at(size_t index);
/* Returns NULL for an unknown code. */
const language *language_named(const char *code);

/*
 * Folds text that may hold English commands, so letters that the alphabet lacks are kept. Returns
 * the letters that were truly the alphabet's own.
 */
hm_letters language_fold(const hm_alphabet *alphabet, const char *text, size_t length,
                         hm_buffer *folded);
/* A copy of one of the files, with all but its ASCII folded. The caller frees it. May be NULL. */
char *language_fold_file(const hm_alphabet *alphabet, const char *file);

#endif
