/* Looks sentences up in a .mo file, which the build has made and checked. */
#include "server/content/catalogue.h"

#include <string.h>

/* Where the file's head keeps these. Each table has a length and a place for every sentence. */
enum { COUNT = 8, ORIGINALS = 12, TRANSLATIONS = 16 };

static uint32_t number_at(const char *file, size_t place) {
    uint32_t number = 0;
    memcpy(&number, file + place, sizeof number);
    return number;
}

static const char *sentence_in(const char *file, size_t table, size_t index) {
    return file + number_at(file, number_at(file, table) + (2 * index + 1) * sizeof(uint32_t));
}

/* The translation's forms, one after another; or NULL. */
static const char *find(const char *file, const char *english) {
    size_t low = 0;
    for (size_t high = file && english[0] ? number_at(file, COUNT) : 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = strcmp(english, sentence_in(file, ORIGINALS, middle));
        if (order == 0)
            return sentence_in(file, TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

const char *catalogue_text(const language *language, const char *english) {
    const char *found = find(language->sentences, english);
    return found ? found : english;
}

const char *catalogue_page_text(const language *language, const char *english) {
    const char *found = find(language->page, english);
    return found ? found : english;
}

bool catalogue_page_entry(const language *language, size_t index, catalogue_entry *entry) {
    const char *file = language->page;
    index++; /* past the header */
    if (!file || index >= number_at(file, COUNT))
        return false;
    const char *forms = sentence_in(file, TRANSLATIONS, index);
    size_t length = number_at(file, number_at(file, TRANSLATIONS) + 2 * index * sizeof(uint32_t));
    *entry = (catalogue_entry){sentence_in(file, ORIGINALS, index), forms, forms + length};
    return true;
}

const char *catalogue_plural(const language *language, size_t count, const char *singular,
                             const char *plural) {
    const char *found = find(language->sentences, singular);
    if (!found)
        return count == 1 ? singular : plural;
    for (size_t form = language->plural_form(count); form > 0; form--)
        found += strlen(found) + 1;
    return found;
}
