/* The lines of a plain list: their numbering, and the mark that parts a word from its clue. */
#ifndef CORE_WORDS_LINES_H
#define CORE_WORDS_LINES_H

#include "core/words/cells.h"

typedef struct {
    const char *text;
    const char *name; /* for a report */
    char closing;     /* of a bracket */
    bool is_count;    /* only a number may follow it */
    bool is_in_prose; /* phrases have it too, so it must follow single words, in several lines */
} hm_mark;

typedef struct {
    const hm_mark *mark;     /* what every line has, or NULL */
    const hm_mark *doubtful; /* or else what at least half of them have, or NULL */
    bool repeats_mark;       /* every line has its mark again, as a table's rows would */
    bool heads_lists;        /* every line goes on as a list, as in "Pets: cat, dog, rat" */
    bool is_numbered;        /* every line starts with a number, even a bare one */
    bool is_hunspell;
} hm_lines;

/* Finds what the first lines of the text have in common. */
hm_lines hm_lines_survey(const char *text);
/* Reads the line at `start` as a word and perhaps a remainder, and returns the next line. */
const char *hm_lines_split(const hm_lines *lines, const char *start, hm_row *row);
/* The cell without a bullet, or numbering such as "1." or "(a)". */
hm_cell hm_lines_unnumbered(hm_cell cell);

#endif
