#include "core/words/cells.h"

#include <string.h>
#include <utf8proc.h>

#define SEPARATORS "\t;,|"

hm_cell hm_cell_at(const hm_row *row, size_t column) {
    static const char nothing[] = "";
    return column < row->count ? row->cells[column] : (hm_cell){nothing, nothing};
}

hm_cell hm_cell_trimmed(hm_cell cell) {
    while (cell.start < cell.end && (unsigned char)*cell.start <= ' ')
        cell.start++;
    while (cell.start < cell.end && (unsigned char)cell.end[-1] <= ' ')
        cell.end--;
    return cell;
}

static bool is_made_of(hm_cell cell, const char *characters) {
    while (cell.start < cell.end && strchr(characters, *cell.start))
        cell.start++;
    return cell.start == cell.end;
}

bool hm_cell_is_blank(hm_cell cell) {
    return is_made_of(hm_cell_trimmed(cell), " \"");
}

/* Moves the cell's start past one character, and returns its category. */
static utf8proc_category_t take_character(hm_cell *cell) {
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)cell->start,
                                             cell->end - cell->start, &character);
    cell->start += size > 0 ? size : 1;
    return size > 0 ? utf8proc_category(character) : UTF8PROC_CATEGORY_CC;
}

bool hm_cell_is_text(hm_cell cell) {
    if (is_made_of(cell, "0123456789.,+-eE \"") && !is_made_of(cell, ".,+-eE \""))
        return false;
    while (cell.start < cell.end) {
        utf8proc_category_t category = take_character(&cell);
        if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
            return true;
    }
    return false;
}

/* The first quote after the opening one that is not doubled, or NULL. */
static const char *lone_quote(const char *opening) {
    const char *quote = *opening == '"' ? strchr(opening + 1, '"') : NULL;
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

/* Moves the cell's start past some text, or past one space or control, and says which. */
static bool take_text(hm_cell *cell) {
    const char *start = cell->start;
    while (cell->start<cell->end && * cell->start> '"' && *cell->start <= '~')
        cell->start++;
    if (cell->start > start)
        return true;
    utf8proc_category_t category = take_character(cell);
    return category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_CC;
}

void hm_cell_add(hm_cell cell, hm_buffer *text) {
    cell = hm_cell_trimmed(cell);
    bool is_quoted = cell.start < cell.end && lone_quote(cell.start) == cell.end - 1;
    if (is_quoted)
        cell = (hm_cell){cell.start + 1, cell.end - 1};
    size_t before = text->length;
    for (bool owes_space = false; cell.start < cell.end && !text->overflowed;) {
        const char *start = cell.start;
        bool is_text = take_text(&cell);
        if (is_text && owes_space)
            hm_buffer_add_char(text, ' ');
        if (is_text)
            hm_buffer_add_bytes(text, start, (size_t)(cell.start - start));
        owes_space = !is_text && text->length > before;
        cell.start += is_quoted && *start == '"';
    }
}

/* Leaves one space between words, and none around them. */
static void squeeze_spaces(hm_buffer *text) {
    size_t kept = 0;
    for (size_t at = 0; at < text->length; at++)
        if (text->text[at] != ' ' || (kept > 0 && text->text[kept - 1] != ' '))
            text->text[kept++] = text->text[at];
    text->length = kept > 0 && text->text[kept - 1] == ' ' ? kept - 1 : kept;
    text->text[text->length] = '\0';
}

/* Single quotes, or a word processor's curly ones, which folding has made straight. */
static void drop_quotes(hm_buffer *text) {
    char quote = text->text[0];
    if ((quote != '"' && quote != '\'') ||
        strchr(text->text + 1, quote) != text->text + text->length - 1)
        return;
    text->text[0] = text->text[text->length - 1] = ' ';
    squeeze_spaces(text);
}

void hm_cell_fold(hm_cell cell, const hm_alphabet *alphabet, hm_buffer *word) {
    char storage[HM_CELL_SIZE];
    hm_buffer written = hm_buffer_over(storage, sizeof storage);
    hm_cell_add(cell, &written);
    hm_buffer_clear(word);
    hm_fold_in(alphabet, written.text, written.length, word);
    squeeze_spaces(word);
    drop_quotes(word);
    word->overflowed |= written.overflowed;
}

const char *hm_cells_closing_quote(const char *start) {
    const char *quote = lone_quote(start);
    return quote && strchr(SEPARATORS "\n", quote[1 + strspn(quote + 1, " ")]) ? quote : NULL;
}

/* The first of `stops` that is outside the cell's quotes. They include the line's end. */
static const char *cell_end(const char *start, const char *stops) {
    const char *quote = hm_cells_closing_quote(start + strspn(start, " "));
    const char *from = quote ? quote : start;
    return from + strcspn(from, stops);
}

const char *hm_cells_split(const char *start, char separator, hm_row *row) {
    row->count = 0;
    for (size_t column = 0;; column++) {
        hm_cell cell = {start, cell_end(start, (char[]){separator, '\n', '\0'})};
        if (column < HM_CELLS_MAX) {
            row->cells[column] = cell;
            row->count = hm_cell_is_blank(cell) ? row->count : column + 1;
        }
        start = cell.end + 1;
        if (*cell.end == '\n')
            return start;
    }
}

/*
 * Scores how well a separator suits the text. A row scores 2 if it has the separator, but 1 if a
 * space always follows, as it does in prose.
 */
static size_t score(const char *text, char separator) {
    size_t total = 0;
    for (size_t rows = 0; *text && rows < HM_SAMPLE_ROWS; rows++) {
        bool is_comment = *text == '#';
        size_t best = 0;
        do {
            text = cell_end(text, SEPARATORS "\n") + 1;
            if (text[-1] == separator && best < 2)
                best = *text == ' ' && strchr(";,", separator) ? 1 : 2;
        } while (text[-1] != '\n');
        total += is_comment ? 0 : best;
    }
    return total;
}

char hm_cells_separator(const char *text) {
    char best = SEPARATORS[0];
    for (const char *other = &SEPARATORS[1]; *other; other++)
        if (score(text, *other) > score(text, best))
            best = *other;
    return best;
}
