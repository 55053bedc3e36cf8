#include "server/content/meanings.h"
#include "core/embed.h"

#include <string.h>

/*
 * Sorted lines of a word, its base form and its meaning. An empty base form is the word itself, and
 * an empty meaning is on the base form's line.
 */
EMBED(meanings, "data/meanings.tsv");

typedef struct {
    const char *start;
    size_t length;
} span;

static span field_at(const char *start) {
    return (span){start, strcspn(start, "\t\n")};
}

static span field_after(span field) {
    return field_at(field.start + field.length + 1);
}

static int compare(span a, span b) {
    int order = memcmp(a.start, b.start, a.length < b.length ? a.length : b.length);
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

/* Moves `word` to its copy at the head of a line, if there is one. */
static bool locate(span *word) {
    const char *low = meanings;
    const char *high = meanings_end;
    while (low < high) {
        const char *line = low + (high - low) / 2;
        while (line > low && line[-1] != '\n')
            line--;
        int order = compare(*word, field_at(line));
        if (order == 0) {
            word->start = line;
            return true;
        }
        if (order < 0)
            high = line;
        else
            low = line + strcspn(line, "\n") + 1;
    }
    return false;
}

bool meanings_find(const char *folded_word, hm_buffer *base, hm_buffer *meaning) {
    span word = {folded_word, strlen(folded_word)};
    if (word.length > 2 && strcmp(folded_word + word.length - 2, "'s") == 0)
        word.length -= 2;
    if (!locate(&word))
        return false;
    span form = field_after(word);
    span text = field_after(form);
    if (form.length == 0)
        form = word;
    else if (text.length == 0 && locate(&form))
        text = field_after(field_after(form));
    hm_buffer_add_bytes(base, form.start, form.length);
    hm_buffer_add_bytes(meaning, text.start, text.length);
    return true;
}
