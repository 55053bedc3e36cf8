/*
 * The bot's sentences in one language. Each is written in English where it is said, whole, and
 * marked for gettext's tools: scripts/sentences lists them. Nothing uses the process's locale.
 */
#ifndef SERVER_CHAT_SAY_CATALOGUE_H
#define SERVER_CHAT_SAY_CATALOGUE_H

#include <stddef.h>

/* Marks a sentence that is kept in a table, and looked up when it is said. */
#define N_(sentence) sentence

enum { CATALOGUE_FORMS = 3 };

typedef struct {
    const char *english; /* the singular, if it has a plural */
    const char *forms[CATALOGUE_FORMS];
} catalogue_entry;

typedef struct {
    const catalogue_entry *entries; /* in strcmp's order */
    size_t count;
    size_t (*form_for)(size_t count);
} catalogue;

extern const catalogue catalogue_english;

/* Each gives the English if the catalogue lacks the sentence. */
const char *catalogue_text(const catalogue *catalogue, const char *english)
    __attribute__((format_arg(2)));
const char *catalogue_plural(const catalogue *catalogue, size_t count, const char *singular,
                             const char *plural) __attribute__((format_arg(3), format_arg(4)));

#endif
