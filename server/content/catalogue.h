/*
 * The bot's sentences in a language. Each is written in English where it is said, whole, and
 * marked for gettext's tools. Nothing uses the process's locale.
 */
#ifndef SERVER_CONTENT_CATALOGUE_H
#define SERVER_CONTENT_CATALOGUE_H

#include "core/sentence.h"
#include "server/content/languages.h"

/* Each gives the English if the language lacks the sentence. */
const char *catalogue_text(const language *language, const char *english)
    __attribute__((format_arg(2)));
const char *catalogue_plural(const language *language, size_t count, const char *singular,
                             const char *plural) __attribute__((format_arg(3), format_arg(4)));

/* The page's text is in a catalogue of its own. */
const char *catalogue_page_text(const language *language, const char *english);

typedef struct {
    const char *english;     /* the singular, if it has a plural */
    const char *forms, *end; /* the translation's, one after another */
} catalogue_entry;

/* Returns false after the last. */
bool catalogue_page_entry(const language *language, size_t index, catalogue_entry *entry);

#endif
