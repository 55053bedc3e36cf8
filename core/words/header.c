#include "core/array.h"
#include "core/embed.h"
#include "core/words/alphabets.h"
#include "core/words/list.h"

#include <ctype.h>
#include <string.h>

EMBED(english_headings, "data/en/headings.tsv");
EMBED(french_headings, "data/fr/headings.tsv");
EMBED(german_headings, "data/de/headings.tsv");
EMBED(spanish_headings, "data/es/headings.tsv");
EMBED(other_headings, "data/headings.tsv");

enum { HEADING_SIZE = 128, LANGUAGE_RANK = 1000 /* a language's name is the weakest heading */ };

static const char *const files[] = {english_headings, french_headings, german_headings,
                                    spanish_headings, other_headings};

/* The name's place among those for a key, singular or plural and counted from 1; or 0. */
static size_t rank_of(const char *key, const char *name, size_t length) {
    hm_buffer start = HM_BUFFER(HEADING_SIZE);
    hm_buffer_printf(&start, "\n%s\t", key);
    size_t rank = 1;
    for (size_t i = 0; length > 0 && i < COUNT_OF(files); i++) {
        const char *at = strstr(files[i], start.text);
        for (at = at ? at + start.length - 1 : ""; *at == '\t'; rank++) {
            size_t size = strcspn(++at, "\t\n");
            if ((size == length || (size + 1 == length && name[size] == 's')) &&
                memcmp(at, name, size) == 0)
                return rank;
            at += size;
        }
    }
    return 0;
}

typedef struct {
    char text[HEADING_SIZE];
} heading;

/* Folds a heading, less any remark: "Word (English):" is "word". */
static heading heading_of(hm_cell cell) {
    hm_buffer folded = HM_BUFFER(HEADING_SIZE);
    hm_cell_fold(cell, NULL, &folded);
    const char *start = folded.text + strspn(folded.text, "*");
    size_t length = strcspn(start, "(");
    while (length > 0 && strchr(" .:*?", start[length - 1]))
        length--;
    heading name;
    hm_copy(name.text, length + 1, start);
    return name;
}

const char *hm_header_level(hm_cell cell) {
    heading whole = heading_of(cell);
    const char *name = whole.text + (strncmp(whole.text, "level ", 6) == 0 ? 6 : 0);
    const char *noun = strstr(name, " word");
    for (hm_difficulty level = HM_EASY; level <= HM_HARD; level++)
        if (rank_of(hm_level_of(level)->name, name, noun ? (size_t)(noun - name) : strlen(name)))
            return hm_level_of(level)->name;
    return NULL;
}

bool hm_header_is_section(hm_cell cell) {
    heading name = heading_of(cell);
    size_t first = strcspn(name.text, " ");
    return name.text[first] && isdigit((unsigned char)name.text[first + 1]) &&
           rank_of("section", name.text, first);
}

bool hm_header_is_title(hm_cell cell) {
    heading name = heading_of(cell);
    const char *last = strrchr(name.text, ' ');
    return rank_of(last ? "title" : "word", name.text, strcspn(name.text, " ")) ||
           (last && rank_of("title", last + 1, strlen(last + 1)));
}

size_t hm_header_find(const hm_header *header, hm_role role) {
    const uint8_t *found = memchr(header->roles, (int)role, HM_CELLS_MAX);
    return found ? (size_t)(found - header->roles) : HM_NO_COLUMN;
}

/* The role that a heading names. A lower `rank` is a better claim to it. */
static hm_role role_named(const char *name, const hm_alphabet *own, size_t *rank) {
    static const char *const keys[] = {[HM_ROLE_WORD] = "word", "clue", "category", "level"};
    for (hm_role role = HM_ROLE_WORD; role < HM_ROLE_OTHER; role++)
        if ((*rank = rank_of(keys[role], name, strlen(name))))
            return role;
    *rank = LANGUAGE_RANK;
    for (size_t i = 0; hm_alphabet_at(i); i++)
        if (rank_of(hm_alphabet_at(i)->name, name, strlen(name)))
            return hm_alphabet_at(i) == own ? HM_ROLE_WORD : HM_ROLE_CLUE;
    return rank_of("other", name, strlen(name)) ? HM_ROLE_OTHER : HM_ROLE_UNKNOWN;
}

hm_header hm_header_of(const hm_row *row, const hm_alphabet *alphabet) {
    hm_header header = {0};
    size_t ranks[HM_ROLE_OTHER] = {0}; /* of the heading that has each role */
    size_t known = 0;
    size_t filled = 0;
    size_t levels = 0;
    bool has_prose = false; /* as in "question,you ask it" */
    for (size_t column = 0; column < row->count; column++) {
        hm_cell cell = row->cells[column];
        heading name = heading_of(cell);
        size_t rank = 0;
        hm_role role = role_named(name.text, alphabet ? alphabet : hm_alphabet_at(0), &rank);
        if (role == HM_ROLE_OTHER) {
            header.roles[column] = (uint8_t)role;
        } else if (role && (!ranks[role] || rank < ranks[role])) {
            if (ranks[role])
                header.roles[hm_header_find(&header, role)] = HM_ROLE_UNKNOWN;
            header.roles[column] = (uint8_t)role;
            ranks[role] = rank;
        }
        header.levels[column] = hm_cell_is_text(cell) ? hm_header_level(cell) : NULL;
        levels += header.levels[column] != NULL;
        known += role != HM_ROLE_UNKNOWN;
        filled += !hm_cell_is_blank(cell);
        has_prose |= !role && strchr(name.text, ' ') != strrchr(name.text, ' ');
    }
    header.is_by_level = !ranks[HM_ROLE_WORD] && levels >= 2;
    known += header.is_by_level ? levels : 0;
    header.is_sure =
        known >= 2 && 2 * known > filled &&
        (ranks[HM_ROLE_WORD] || header.is_by_level || ranks[HM_ROLE_CLUE] == LANGUAGE_RANK);
    bool names_others = filled > 1 && (ranks[HM_ROLE_CLUE] || ranks[HM_ROLE_CATEGORY]);
    header.is_likely =
        header.is_sure || ((ranks[HM_ROLE_WORD] || names_others) && (!has_prose || filled > 2));
    return header;
}

size_t hm_header_column(const hm_row *row, const char *text) {
    hm_buffer wanted = HM_BUFFER(HEADING_SIZE);
    hm_buffer name = HM_BUFFER(HEADING_SIZE);
    hm_fold_in(NULL, text, strlen(text), &wanted);
    for (size_t column = 0; column < row->count; column++) {
        hm_cell_fold(row->cells[column], NULL, &name);
        if (name.length > 0 && strcmp(name.text, wanted.text) == 0)
            return column;
    }
    return HM_NO_COLUMN;
}
