#include "core/words/lines.h"
#include "core/array.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

/*
 * The marks that can separate a word from its clue. If every line has several, the first in the
 * line is used, and on a tie the first in this table.
 */
static const hm_mark marks[] = {
    {":", .name = "a colon"},
    {"|", .name = "a bar"},
    {" - ", .name = "a dash"},
    {" -- ", .name = "a dash"},
    {" – ", .name = "a dash"},
    {"—", .name = "a dash"},
    {"=", .name = "an equals sign"},
    {" (", .name = "a bracket", .closing = ')'},
    {" [", .name = "a bracket", .closing = ']'},
    {",", .name = "a comma", .is_in_prose = true},
    {";", .name = "a semicolon", .is_in_prose = true},
    {" ", .name = "a count", .is_count = true},
    {"  ", .name = "a wide space", .is_in_prose = true},
};

static const char *const bullets[] = {"- ", "-\t", "* ", "*\t", "+ ", "– ", "— ", "•",     "·",
                                      "◦",  "▪",   "‣",  "●",   "○",  "■",  "☐",  "\uf0b7"};

/* The length of "1.", "12)", "(3)" or "a)", or 0. */
static size_t numbering_length(const char *start) {
    const char *label = start + (*start == '(');
    size_t digits = strspn(label, DIGITS);
    const char *end = label + (digits ? digits : hm_is_letter(*label));
    bool is_closed = end > label && (*end == ')' || (digits && *end == '.'));
    if (!is_closed || isdigit((unsigned char)end[1]) || (!digits && end[1] != ' '))
        return 0;
    return (size_t)(end - start) + strspn(end, ".)");
}

hm_cell hm_lines_unnumbered(hm_cell cell) {
    const char *start = hm_cell_trimmed(cell).start;
    size_t length = numbering_length(start);
    for (size_t i = 0; !length && !isalpha((unsigned char)*start) && i < COUNT_OF(bullets); i++)
        if (strncmp(start, bullets[i], strlen(bullets[i])) == 0)
            length = strlen(bullets[i]);
    return hm_cell_trimmed((hm_cell){start + length < cell.end ? start + length : start, cell.end});
}

/* The length of "1 ", "2: ", "a. " or "-", which could be part of a phrase in one line, or 0. */
static size_t loose_numbering_length(hm_cell line) {
    bool is_lettered = isalpha((unsigned char)line.start[0]) && line.start[1] == '.';
    size_t label = is_lettered ? 1 : strspn(line.start, DIGITS);
    size_t length = label + strspn(line.start + label, " \t.:,;|*-");
    return length > label && line.start + length < line.end ? length : 0;
}

/* The line without its indent, numbering and comment. */
static hm_cell content_of(const hm_lines *lines, const char *start) {
    /* A Hunspell file's notes are indented. */
    if (lines->is_hunspell && *start == '\t')
        return (hm_cell){start, start};
    start += strspn(start, " \t,;");
    const char *end = start;
    while (*start != '#' && *end != '\n' && (*end != ' ' || strncmp(end, " # ", 3) != 0))
        end++;
    hm_cell line = hm_lines_unnumbered((hm_cell){start, end});
    line.start += lines->is_numbered ? loose_numbering_length(line) : 0;
    return line;
}

/* The content up to any tab, without cells at its end that are empty or counts. */
static hm_cell entry_of(hm_cell line) {
    const char *tab = memchr(line.start, '\t', (size_t)(line.end - line.start));
    line.end = tab ? tab : line.end;
    for (const char *at = line.end; at > line.start && strchr(DIGITS ".,;\" ", at[-1]); at--)
        if (at[-1] == ',' || at[-1] == ';')
            line.end = at - 1;
    return hm_cell_trimmed(line);
}

static const char *find(hm_cell cell, const char *text) {
    return memmem(cell.start, (size_t)(cell.end - cell.start), text, strlen(text));
}

static const char *find_count(hm_cell entry) {
    const char *space = memrchr(entry.start, ' ', (size_t)(entry.end - entry.start));
    bool is_count =
        space && isdigit((unsigned char)space[1]) && !hm_cell_is_text((hm_cell){space, entry.end});
    return is_count ? space : NULL;
}

/* Where the mark stands between a word and a remainder, or NULL. */
static const char *find_mark(const hm_mark *mark, hm_cell entry) {
    const char *quote = hm_cells_closing_quote(entry.start);
    hm_cell unquoted = {quote && quote < entry.end ? quote : entry.start, entry.end};
    const char *at = mark->is_count ? find_count(unquoted) : find(unquoted, mark->text);
    return at && at > entry.start && at + strlen(mark->text) < entry.end ? at : NULL;
}

static hm_cell remainder_of(const hm_mark *mark, const char *at, const char *end) {
    hm_cell rest = {at + strlen(mark->text), end};
    if (!mark->closing)
        return rest;
    bool is_enclosed = find(rest, (char[]){mark->closing, '\0'}) == end - 1;
    return is_enclosed ? (hm_cell){rest.start, end - 1} : (hm_cell){at, end};
}

const char *hm_lines_split(const hm_lines *lines, const char *start, hm_row *row) {
    hm_cell line = content_of(lines, start);
    hm_cell entry = entry_of(line);
    const char *at = lines->mark ? find_mark(lines->mark, entry) : NULL;
    const char *flags = lines->is_hunspell ? find(entry, "/") : NULL;
    const char *tab = lines->is_hunspell ? NULL : find(line, "\t");
    row->cells[0] = (hm_cell){entry.start, flags ? flags : at ? at : entry.end};
    row->cells[1] =
        at ? remainder_of(lines->mark, at, line.end) : (hm_cell){tab ? tab : line.end, line.end};
    row->count = hm_cell_is_blank(row->cells[1]) ? !hm_cell_is_blank(row->cells[0]) : 2;
    return strchr(start, '\n') + 1;
}

typedef struct {
    hm_cell entries[HM_SAMPLE_ROWS];
    size_t count;
} sample;

static void take_sample(const hm_lines *lines, const char *text, sample *sample) {
    for (sample->count = 0; *text && sample->count < HM_SAMPLE_ROWS;
         text = strchr(text, '\n') + 1) {
        hm_cell entry = entry_of(content_of(lines, text));
        if (!hm_cell_is_blank(entry))
            sample->entries[sample->count++] = entry;
    }
}

/* Two titles such as "12 angry men" and "101 dalmatians" are not a numbered list. */
static bool is_numbered(const sample *sample) {
    for (size_t i = 0; i < sample->count; i++)
        if (loose_numbering_length(sample->entries[i]) == 0)
            return false;
    const char *first = sample->count > 1 ? sample->entries[0].start : "";
    return sample->count > 2 ||
           (*first && strchr("1a*-", *first) && !isdigit((unsigned char)first[1]));
}

/* It starts with its size and has flags, or else most of its lines have flags in capitals. */
static bool is_hunspell(const sample *sample) {
    size_t slashes = 0;
    size_t capitals = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const char *slash = find(sample->entries[i], "/");
        slashes += slash != NULL;
        capitals += slash && isupper((unsigned char)slash[1]) && !find(sample->entries[i], " ");
    }
    return (slashes > 0 && isdigit((unsigned char)*sample->entries[0].start) &&
            !hm_cell_is_text(sample->entries[0])) ||
           (capitals > 1 && 2 * capitals >= sample->count);
}

typedef struct {
    size_t marked;
    size_t after_phrase; /* as in "easy come, easy go" */
    size_t repeated;
    size_t listing;
    const char *first_word_end;
} tally;

static tally tally_mark(const hm_mark *mark, const sample *sample) {
    tally tally = {0};
    for (size_t i = 0; i < sample->count; i++) {
        hm_cell entry = sample->entries[i];
        const char *at = find_mark(mark, entry);
        if (!at)
            continue;
        hm_cell word = hm_cell_trimmed((hm_cell){entry.start, at});
        tally.first_word_end = tally.marked++ ? tally.first_word_end : word.end;
        tally.after_phrase += at[1] == ' ' && find(word, " ");
        const char *comma = find((hm_cell){at + 1, entry.end}, ",");
        tally.listing += comma && find((hm_cell){comma + 1, entry.end}, ",");
        tally.repeated += strchr(",;|", *at) && find_mark(mark, (hm_cell){at + 1, entry.end});
    }
    return tally;
}

static void choose_mark(hm_lines *lines, const sample *sample) {
    const char *earliest = NULL;
    for (const hm_mark *mark = marks; mark < marks + COUNT_OF(marks); mark++) {
        if (sample->count < (mark->is_in_prose || mark->is_count ? 2 : 1))
            continue;
        tally tally = tally_mark(mark, sample);
        bool is_prose = mark->is_in_prose && 2 * tally.after_phrase > tally.marked;
        if (tally.marked < sample->count || is_prose) {
            if (!lines->doubtful && 2 * tally.marked >= sample->count)
                lines->doubtful = mark;
        } else if (!earliest || tally.first_word_end < earliest) {
            earliest = tally.first_word_end;
            lines->mark = mark;
            lines->repeats_mark = tally.repeated == sample->count;
            lines->heads_lists = tally.listing == sample->count;
        }
    }
    lines->doubtful = lines->mark ? NULL : lines->doubtful;
}

hm_lines hm_lines_survey(const char *text) {
    hm_lines lines = {0};
    sample sample;
    take_sample(&lines, text, &sample);
    if (is_hunspell(&sample))
        return (hm_lines){.is_hunspell = true};
    lines.is_numbered = is_numbered(&sample);
    take_sample(&lines, text, &sample);
    choose_mark(&lines, &sample);
    return lines;
}
