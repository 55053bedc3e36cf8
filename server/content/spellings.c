#include "server/content/spellings.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_MAX = 1 << 30, WORD_SIZE = 4 * sizeof(hm_board) };

/* Only words with accents are kept, and only as they are written: a search folds the few it meets.
 */
struct spellings {
    const hm_alphabet *alphabet;
    hm_buffer text;   /* each ends in a zero */
    uint32_t *starts; /* in the order of the folded words */
    size_t count;
};

static int compare_words(const void *word, const void *entry) {
    return strcmp(word, *(const char *const *)entry);
}

static const char *spelling_in(const hm_list *list, const char *word) {
    const char **found = bsearch(word, list->words, list->count, sizeof *found, compare_words);
    return found ? list->spellings[found - list->words] : NULL;
}

spellings *spellings_new(const hm_list *dictionary, const language *language) {
    spellings *made = calloc(1, sizeof *made);
    if (!made)
        return NULL;
    *made = (spellings){dictionary->alphabet, hm_buffer_growing(TEXT_MAX),
                        calloc(dictionary->count + 1, sizeof *made->starts), 0};
    hm_list secrets;
    hm_list_options options = {.column = "1", .alphabet = made->alphabet};
    bool has_secrets =
        hm_list_read(&secrets, language->secrets, strlen(language->secrets), &options) == HM_OK;
    for (size_t i = 0; made->starts && dictionary->spellings && i < dictionary->count; i++) {
        const char *spelling = dictionary->spellings[i];
        if (!spelling && has_secrets)
            spelling = spelling_in(&secrets, dictionary->words[i]);
        if (spelling && *spelling) {
            made->starts[made->count++] = (uint32_t)made->text.length;
            hm_buffer_add_bytes(&made->text, spelling, strlen(spelling) + 1);
        }
    }
    hm_list_free(&secrets);
    if (made->starts && !made->text.overflowed)
        return made;
    spellings_free(made);
    return NULL;
}

void spellings_free(spellings *spellings) {
    if (!spellings)
        return;
    hm_buffer_free(&spellings->text);
    free(spellings->starts);
    free(spellings);
}

static const char *find(const spellings *spellings, const char *word) {
    for (size_t low = 0, high = spellings->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const char *spelling = spellings->text.text + spellings->starts[middle];
        hm_buffer folded = HM_BUFFER(WORD_SIZE);
        hm_fold_in(spellings->alphabet, spelling, strlen(spelling), &folded);
        int order = strcmp(word, folded.text);
        if (order == 0)
            return spelling;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

void spellings_write(const spellings *spellings, const char *cells, hm_buffer *text) {
    while (spellings && *cells) {
        hm_buffer word = HM_BUFFER(WORD_SIZE);
        size_t length = strcspn(cells, " ");
        hm_buffer_add_bytes(&word, cells, length);
        const char *spelling = find(spellings, word.text);
        if (spelling)
            hm_buffer_add(text, spelling);
        else
            hm_unfold(spellings->alphabet, word.text, text);
        cells += length;
        if (*cells)
            hm_buffer_add_char(text, *cells++);
    }
}
