#include "db/cells.h"
#include "core/words/alphabets.h"

#include <string.h>

cells_text cells_write(const hm_alphabet *alphabet, const char *cells) {
    cells_text result;
    hm_buffer text = hm_buffer_over(result.text, sizeof result.text);
    hm_unfold(alphabet, cells, &text);
    return result;
}

bool cells_read(const hm_alphabet *alphabet, const char *text, size_t length, char *cells,
                size_t size) {
    hm_buffer read = hm_buffer_over(cells, size);
    if (hm_alphabet_is_english(alphabet)) {
        hm_buffer_add_bytes(&read, text, length);
        return !read.overflowed;
    }
    for (const char *line_end = NULL; (line_end = memchr(text, '\n', length));) {
        hm_fold_in(alphabet, text, (size_t)(line_end - text), &read);
        hm_buffer_add_char(&read, '\n');
        length -= (size_t)(line_end + 1 - text);
        text = line_end + 1;
    }
    return hm_fold_in(alphabet, text, length, &read) == HM_OK && !read.overflowed;
}
