#include "server/chat/say/catalogue.h"

#include <stdlib.h>
#include <string.h>

const catalogue catalogue_english = {0};

static int compare_to_entry(const void *english, const void *entry) {
    return strcmp(english, ((const catalogue_entry *)entry)->english);
}

static const catalogue_entry *find(const catalogue *catalogue, const char *english) {
    return catalogue->count == 0 ? NULL
                                 : bsearch(english, catalogue->entries, catalogue->count,
                                           sizeof *catalogue->entries, compare_to_entry);
}

const char *catalogue_text(const catalogue *catalogue, const char *english) {
    const catalogue_entry *entry = find(catalogue, english);
    return entry ? entry->forms[0] : english;
}

const char *catalogue_plural(const catalogue *catalogue, size_t count, const char *singular,
                             const char *plural) {
    const catalogue_entry *entry = find(catalogue, singular);
    if (entry)
        return entry->forms[catalogue->form_for(count)];
    return count == 1 ? singular : plural;
}
