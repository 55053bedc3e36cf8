#include "core/words/header.h"
#include "core/array.h"
#include "core/embed.h"
#include "core/words/alphabets.h"

#include <ctype.h>
#include <string.h>

EMBED(english_headings, "data/en/headings.tsv");
EMBED(french_headings, "data/fr/headings.tsv");
EMBED(german_headings, "data/de/headings.tsv");
EMBED(spanish_headings, "data/es/headings.tsv");
EMBED(other_headings, "data/headings.tsv");

enum { HEADING_SIZE = 128 };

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

/* Folds a heading, less any remark: "Word (English):" is "word". */
static const char *heading_of(hm_cell cell, hm_buffer *name) {
    hm_cell_fold(cell, NULL, name);
    size_t length = strcspn(name->text, "(");
    while (length > 0 && strchr(" .:*?", name->text[length - 1]))
        length--;
    name->text[length] = '\0';
    return name->text + strspn(name->text, "*");
}

const char *hm_header_level(hm_cell cell) {
    static const char *const levels[] = {"easy", "moderate", "hard"};
    hm_buffer text = HM_BUFFER(HEADING_SIZE);
    const char *name = heading_of(cell, &text);
    name += strncmp(name, "level ", 6) == 0 ? 6 : 0;
    const char *noun = strstr(name, " word");
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (rank_of(levels[i], name, noun ? (size_t)(noun - name) : strlen(name)))
            return levels[i];
    return NULL;
}

bool hm_header_is_section(hm_cell cell) {
    hm_buffer text = HM_BUFFER(HEADING_SIZE);
    const char *name = heading_of(cell, &text);
    const char *space = strchr(name, ' ');
    return space && isdigit((unsigned char)space[1]) &&
           rank_of("section", name, (size_t)(space - name));
}

bool hm_header_is_title(hm_cell cell) {
    hm_buffer text = HM_BUFFER(HEADING_SIZE);
    const char *name = heading_of(cell, &text);
    const char *last = strrchr(name, ' ');
    return last ? rank_of("title", name, strcspn(name, " ")) ||
                      rank_of("title", last + 1, strlen(last + 1))
                : rank_of("word", name, strlen(name)) > 0;
}

/* Gives the column the role that its heading names, unless a better one has it. */
static bool take_role(hm_header *header, size_t *ranks, size_t column, const char *name,
                      const hm_alphabet *own) {
    static const char *const roles[HM_ROLES] = {"word", "clue", "category", "level"};
    size_t length = strlen(name);
    size_t role = 0;
    size_t rank = 0;
    while (role < HM_ROLES && !(rank = rank_of(roles[role], name, length)))
        role++;
    for (size_t i = 0; !rank && hm_alphabet_at(i); i++) {
        if (rank_of(hm_alphabet_at(i)->name, name, length)) {
            role = hm_alphabet_at(i) == own ? HM_ROLE_WORD : HM_ROLE_CLUE;
            rank = SIZE_MAX;
        }
    }
    if (rank && (header->columns[role] == HM_NO_COLUMN || rank < ranks[role])) {
        header->columns[role] = column;
        ranks[role] = rank;
    }
    header->is_unread[column] = rank_of("other", name, length);
    return rank || header->is_unread[column];
}

hm_header hm_header_of(const hm_row *row, const hm_alphabet *alphabet) {
    hm_header header = {.columns = {HM_NO_COLUMN, HM_NO_COLUMN, HM_NO_COLUMN, HM_NO_COLUMN}};
    size_t ranks[HM_ROLES] = {0};
    size_t known = 0;
    size_t filled = 0;
    bool has_prose = false; /* as in "question,you ask it" */
    for (size_t column = 0; column < row->count; column++) {
        hm_cell cell = row->cells[column];
        hm_buffer text = HM_BUFFER(HEADING_SIZE);
        const char *name = heading_of(cell, &text);
        header.levels[column] = hm_cell_is_text(cell) ? hm_header_level(cell) : NULL;
        header.level_count += header.levels[column] != NULL;
        bool is_known =
            take_role(&header, ranks, column, name, alphabet ? alphabet : hm_alphabet_at(0));
        known += is_known;
        filled += !hm_cell_is_blank(cell);
        has_prose |= !is_known && strchr(name, ' ') != strrchr(name, ' ');
    }
    bool names_words = header.columns[HM_ROLE_WORD] != HM_NO_COLUMN;
    if (names_words || header.level_count < 2)
        header.level_count = 0;
    known += header.level_count;
    header.is_sure = known >= 2 && 2 * known > filled &&
                     (names_words || header.level_count || ranks[HM_ROLE_CLUE] == SIZE_MAX);
    bool names_others = ranks[HM_ROLE_CLUE] || ranks[HM_ROLE_CATEGORY];
    header.is_likely = header.is_sure || ((names_words || (filled > 1 && names_others)) &&
                                          (!has_prose || filled > 2));
    return header;
}

size_t hm_header_column(const hm_row *row, const char *heading) {
    hm_buffer wanted = HM_BUFFER(HEADING_SIZE);
    hm_buffer name = HM_BUFFER(HEADING_SIZE);
    hm_fold_in(NULL, heading, strlen(heading), &wanted);
    for (size_t column = 0; column < row->count; column++) {
        hm_cell_fold(row->cells[column], NULL, &name);
        if (name.length > 0 && strcmp(name.text, wanted.text) == 0)
            return column;
    }
    return HM_NO_COLUMN;
}
