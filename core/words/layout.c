#include "core/array.h"
#include "core/words/list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { GRID_CELLS_MIN = 4, CLUE_MARKS = 6 };

/*
 * What may part a word from the rest of its line. The first CLUE_MARKS also part a line that lacks
 * the list's own mark. A single space is a mark only before a count.
 */
static const char *const marks[] = {"\t", ": ", " - ", " -- ", " – ", "—", ":", ";",
                                    ",",  "|",  "=",   " (",   " [",  " ", "  "};

/* The line without its indent, numbering and comment, or any last cells that are counts. */
static hm_cell content_of(const hm_rows *rows, const char *start) {
    if (rows->is_hunspell) /* its notes are indented */
        return (hm_cell){start, start + strcspn(start, "/\t\n")};
    start += strspn(start, " \t,;");
    const char *end = start;
    while (*start != '#' && *end != '\n' && (*end != ' ' || strncmp(end, " # ", 3) != 0))
        end++;
    hm_cell line = hm_cell_unnumbered((hm_cell){start, end}, rows->is_numbered);
    for (const char *at = line.end; at > line.start && strchr(DIGITS ".,;\" ", at[-1]); at--)
        if (at[-1] == ',' || at[-1] == ';')
            line.end = at - 1;
    return hm_cell_trimmed(line);
}

/* Where the mark stands between a word and a remainder, or NULL. */
static const char *find_mark(const char *mark, hm_cell line) {
    const char *quote = hm_cells_closing_quote(line.start);
    hm_cell rest = {quote && quote < line.end ? quote : line.start, line.end};
    bool is_count = strcmp(mark, " ") == 0;
    const char *at = is_count ? memrchr(rest.start, ' ', (size_t)(rest.end - rest.start))
                              : hm_cell_find(rest, mark);
    if (!at || at == line.start || at + strlen(mark) >= line.end ||
        (*at == '=' && strchr("[{", at[1 + (at[1] == ' ')])))
        return NULL;
    bool is_number = isdigit((unsigned char)at[1]) && !hm_cell_is_text((hm_cell){at, line.end});
    return !is_count || is_number ? at : NULL;
}

/* As in "rock (and) roll", but not "otter (n.) swims". */
static bool has_mid_brackets(hm_cell line) {
    const char *close = hm_cell_find(line, ") ");
    close = close ? close : hm_cell_find(line, "] ");
    return close && close > line.start && close[-1] != '.';
}

static void split_line(const hm_rows *rows, const char *start, hm_row *row) {
    hm_cell line = content_of(rows, start);
    const char *mark = rows->mark;
    const char *at = mark ? find_mark(mark, line) : NULL;
    size_t others = rows->mark || rows->is_of_words ? CLUE_MARKS : 1;
    for (size_t i = 0; !at && i < others; i++)
        at = find_mark(mark = marks[i], line);
    hm_cell rest = {at ? at + strlen(mark) : line.end, line.end};
    if (at && (mark[1] == '(' || mark[1] == '[')) {
        bool is_enclosed = hm_cell_find(rest, mark[1] == '(' ? ")" : "]") == rest.end - 1;
        if (!is_enclosed && !rows->has_mid_brackets && has_mid_brackets(rest))
            at = NULL;
        rest = is_enclosed ? (hm_cell){rest.start, rest.end - 1}
                           : (hm_cell){at ? at : rest.end, rest.end};
    }
    row->cells[0] = (hm_cell){line.start, at ? at : line.end};
    row->cells[1] = rest;
    row->count = hm_cell_is_blank(rest) ? !hm_cell_is_blank(row->cells[0]) : 2;
}

/* A comment, an underline, or Markdown's rule or fence. A lone # may head a column of numbers. */
static bool is_ignored(const hm_rows *rows, const char *start) {
    size_t length = strspn(start, "-=|+*: ");
    return (length >= 3 && start[length] == '\n') || strncmp(start, "```", 3) == 0 ||
           (*start == '#' && start[1] != rows->separator);
}

/* The colon in "Week 1: cat", or NULL. */
static const char *section_colon(hm_cell text) {
    const char *colon = hm_cell_find(text, ":");
    return colon && hm_header_is_section((hm_cell){text.start, colon}) ? colon : NULL;
}

bool hm_rows_next(hm_rows *rows, hm_row *row) {
    for (rows->opens_block = rows->line == 0; *rows->next; rows->opens_block = true) {
        const char *start = rows->next;
        row->count = 0;
        const char *end = start; /* a dictionary's line is only letters, and needs no search */
        while (isalpha((unsigned char)*end) || (*end & 0x80 && (unsigned char)*end < 0xe0))
            end++;
        if (*end == '\n' && (unsigned char)*start != 0xc2) {
            row->cells[0] = (hm_cell){start, end};
            row->count = end > start;
            rows->next = end + 1;
        } else if (!rows->separator || is_ignored(rows, start)) {
            rows->next = strchr(start, '\n') + 1;
            if (!is_ignored(rows, start))
                split_line(rows, start, row);
        } else if (rows->is_grid) {
            row->cells[0] = (hm_cell){start, hm_cells_end(start, rows->separator)};
            hm_cell bare = hm_cell_unnumbered(row->cells[0], false);
            const char *colon = section_colon(bare);
            row->cells[0] = colon ? (hm_cell){bare.start, colon} : row->cells[0];
            row->count = !hm_cell_is_blank(row->cells[0]);
            rows->next = row->cells[0].end + 1;
        } else {
            rows->next = hm_cells_split(start, rows->separator, row);
        }
        size_t line = rows->lines_passed + 1;
        for (const char *at = start; at < rows->next; at++)
            rows->lines_passed += *at == '\n';
        if (row->count > 0) {
            rows->line = line;
            return true;
        }
    }
    return false;
}

/* "[Birds]", "Birds:" or "Week 1". */
static bool is_label(hm_cell text) {
    return text.start < text.end &&
           (text.end[-1] == ':' ||
            (*text.start == '[' && hm_cell_find(text, "]") == text.end - 1) ||
            (hm_cell_find(text, " ") && hm_header_is_section(text)));
}

bool hm_rows_is_heading(const hm_rows *rows, const hm_row *row) {
    hm_cell text = hm_cell_trimmed(row->cells[0]);
    if (row->count > 1 || rows->is_one_line)
        return row->count > 1 && !rows->separator && hm_header_is_section(text);
    if (is_label(text))
        return true;
    if (!rows->opens_block || islower((unsigned char)*text.start))
        return false;
    /* What opens a block is a heading if it is unlike the rows that follow. */
    hm_rows ahead = *rows;
    hm_row next;
    if (!hm_rows_next(&ahead, &next))
        return false;
    if (rows->is_grid)
        return *row->cells[0].end == '\n';
    bool is_phrase = hm_cell_find(text, " ");
    if (rows->mark || rows->separator)
        return next.count > 1 || (is_phrase && ahead.opens_block);
    bool stands_alone = ahead.opens_block && hm_rows_next(&ahead, &next) && !ahead.opens_block;
    return (is_phrase && rows->is_of_words && stands_alone) ||
           (rows->line == 1 && hm_header_is_title(text));
}

/* The first lines, less those that are plainly headings. */
typedef struct {
    hm_cell lines[HM_SAMPLE_ROWS];
    size_t count, labels, phrases, numbered, mid_brackets;
    size_t listing_sections; /* as in "Week 1: cat, dog" */
    size_t slashed, flagged; /* with a slash, and with one as in Hunspell's "otter/SM" */
    size_t subheadings;      /* Markdown's */
} sample;

static void take_sample(const hm_rows *rows, sample *sample) {
    memset(sample, 0, sizeof *sample);
    for (const char *at = rows->next; *at && sample->count < HM_SAMPLE_ROWS;
         at = strchr(at, '\n') + 1) {
        hm_cell line = content_of(rows, at);
        sample->subheadings += strncmp(at, "##", 2) == 0;
        if (hm_cell_is_blank(line) || is_ignored(rows, at))
            continue;
        if (is_label(line) && !hm_cell_find(line, ",") && !hm_cell_find(line, "\t")) {
            sample->labels++;
            continue;
        }
        const char *slash = hm_cell_find(line, "/");
        bool is_phrase = hm_cell_find(line, " ");
        sample->lines[sample->count++] = line;
        /* The spaces in a clue do not make its word a phrase. */
        const char *clue = find_mark(marks[0], line);
        clue = clue ? clue : find_mark(marks[1], line);
        sample->phrases += hm_cell_find((hm_cell){line.start, clue ? clue : line.end}, " ") != NULL;
        sample->numbered += hm_cell_unnumbered(line, true).start > line.start;
        sample->mid_brackets += has_mid_brackets(line);
        sample->listing_sections += hm_cell_find(line, ",") && section_colon(line);
        sample->slashed += slash != NULL;
        sample->flagged += slash && isupper((unsigned char)slash[1]) && !is_phrase;
    }
}

/* How well a mark suits the sample. */
typedef struct {
    const char *mark;
    size_t parted;       /* how many lines it parts, and of those: */
    size_t tight;        /* with no space after it, so not as in prose */
    size_t after_phrase; /* as in "easy come, easy go" */
    size_t listing;      /* lines of many short cells */
    size_t word_lengths; /* before it, in all */
} tally;

static bool is_listing(hm_cell line, char separator) {
    size_t cells = 1;
    size_t spaces = 0;
    for (const char *at = line.start; at < line.end; at++) {
        cells += *at == separator;
        spaces += *at == ' ';
    }
    return cells >= GRID_CELLS_MIN && spaces < 2 * cells;
}

static tally tally_of(const char *mark, const sample *sample) {
    tally tally = {.mark = mark};
    for (const hm_cell *line = sample->lines; line < sample->lines + sample->count; line++) {
        const char *at = find_mark(mark, *line);
        if (!at)
            continue;
        hm_cell word = hm_cell_trimmed((hm_cell){line->start, at});
        tally.parted++;
        tally.tight += strchr("\t|", *at) || (strchr(",;:", *at) && at[1] != ' ');
        tally.after_phrase += at[1] == ' ' && hm_cell_find(word, " ");
        tally.listing += strchr(",;", *at) && is_listing(*line, *at);
        tally.word_lengths += (size_t)(word.end - word.start);
    }
    return tally;
}

static bool is_better(const tally *one, const tally *other) {
    if (one->parted != other->parted)
        return one->parted > other->parted;
    return one->tight != other->tight ? one->tight > other->tight
                                      : one->word_lengths < other->word_lengths;
}

/* The mark that parts the most lines, if that is at least half of them. */
static tally commonest_mark(const sample *sample, bool has_columns) {
    tally best = {0};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        tally each = tally_of(marks[i], sample);
        bool is_count = strcmp(marks[i], " ") == 0;
        bool is_in_prose = strstr(",;  ", marks[i]) && (is_count || !has_columns);
        bool is_prose = each.parted < 2 || 2 * each.after_phrase > each.parted ||
                        (is_count && each.parted < sample->count);
        bool is_grid = 2 * each.listing > each.parted;
        bool is_cells = 2 * each.tight > each.parted && sample->count > 1;
        if (strcmp(marks[i], ": ") == 0 || 2 * each.parted < sample->count || each.parted == 0 ||
            (is_in_prose && is_prose && !is_grid && !is_cells))
            continue;
        if (*marks[i] == '\t')
            return each;
        if (is_better(&each, &best))
            best = each;
    }
    return best;
}

/* The separator that the file names, as Excel and Anki do, or that gives it a header; or 0. */
static char stated_separator(hm_rows *rows) {
    static const char *const names[] = {"\ttab", ",comma", ";semicolon", "|pipe", ":colon"};
    const char *text = rows->next;
    if (strncmp(text, "sep=", 4) == 0 && text[4] > '\0' && text[4] != '\n' && text[5] == '\n') {
        *rows = (hm_rows){.next = text + 6, .lines_passed = 1};
        return text[4];
    }
    for (size_t i = 0; i < COUNT_OF(names) && strncmp(text, "#separator:", 11) == 0; i++)
        if (text[11] == names[i][0] || strncasecmp(text + 11, names[i] + 1, 3) == 0)
            return names[i][0];
    for (const char *separator = "\t;,|"; *separator; separator++) {
        hm_rows table = {.next = text, .separator = *separator};
        hm_row row;
        for (size_t i = 0; i <= HM_TITLE_ROWS_MAX && hm_rows_next(&table, &row); i++)
            if (hm_header_of(&row, NULL).is_sure)
                return *separator;
    }
    return 0;
}

hm_rows hm_layout_rows(const char *text, const hm_list_options *options) {
    hm_rows rows = {.next = text};
    rows.separator = stated_separator(&rows);
    if (rows.separator)
        return rows;
    sample sample;
    take_sample(&rows, &sample);
    /* Hunspell's file starts with its size and has flags, or else has many flags in capitals. */
    size_t digits = strspn(text, DIGITS);
    bool has_size = digits > 0 && text[digits] == '\n';
    if ((has_size && sample.slashed) || (sample.flagged > 1 && 2 * sample.flagged >= sample.count))
        return (hm_rows){.next = text + (has_size ? digits + 1 : 0),
                         .lines_passed = has_size,
                         .is_hunspell = true};
    /* Two titles such as "12 angry men" and "101 dalmatians" are not a numbered list. */
    rows.is_numbered = sample.count > 1 && sample.numbered == sample.count &&
                       (sample.count > 2 || strtoul(sample.lines[0].start, NULL, 10) < 2);
    take_sample(&rows, &sample);
    if (2 * sample.listing_sections > sample.count)
        return (hm_rows){.next = text, .separator = ',', .is_grid = true};
    rows.has_mid_brackets = sample.mid_brackets > 1;
    rows.is_of_words = 2 * sample.phrases <= sample.count;
    rows.is_one_line = sample.count == 1 && !sample.labels;

    tally best = commonest_mark(&sample, options->column);
    bool is_tight = 2 * best.tight > best.parted;
    if (!best.mark) {
        rows.has_headed_terms =
            sample.subheadings > 1 && 2 * sample.subheadings >= sample.count && !rows.is_of_words;
        hm_buffer word = HM_BUFFER(HM_BOARD_MAX + 1);
        if (rows.is_one_line)
            hm_cell_fold(sample.lines[0], options->alphabet, &word);
        rows.is_grid = word.overflowed;
        rows.separator = rows.is_grid ? ' ' : 0;
        return rows;
    }
    rows.is_grid =
        !options->column && 2 * best.listing > best.parted && (sample.count == 1 || !is_tight);
    if (rows.is_grid || (strchr("\t|,;", *best.mark) && (is_tight || options->column)))
        rows.separator = *best.mark;
    else
        rows.mark = best.mark;
    return rows;
}
