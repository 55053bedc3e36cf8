#include "core/words/header.h"
#include "core/array.h"

#include <string.h>

enum { NAMES_MAX = 16, HEADING_SIZE = 128 };

/* Where a table has several headings for one role, the first of these wins. */
static const char *const headings[HM_ROLES + 1][NAMES_MAX] = {
    [HM_ROLE_WORD] = {"word", "phrase", "answer", "term", "spelling", "puzzle", "spelling word",
                      "vocabulary word", "vocabulary", "front", "mot", "wort", "worter", "palabra",
                      "слово"},
    [HM_ROLE_CLUE] = {"clue", "hint", "definition", "meaning", "description", "question", "back",
                      "indice", "hinweis", "tipp", "bedeutung", "pista", "definicion", "подсказка"},
    [HM_ROLE_CATEGORY] = {"category", "categories", "topic", "theme", "categorie", "kategorie",
                          "thema", "categoria", "tema", "категория", "тема"},
    [HM_ROLE_LEVEL] = {"level", "difficulty", "difficulties", "niveau", "stufe", "nivel",
                       "уровень"},
    /* These are not read, but show that their row is a header. */
    [HM_ROLES] = {"#", "no", "number", "id", "rank", "count", "frequency", "note", "example"},
};

static const char *const levels[][NAMES_MAX] = {
    {"easy", "1", "simple", "beginner", "basic", "very easy", "facile", "leicht", "facil"},
    {"moderate", "2", "medium", "normal", "intermediate", "average", "moyen", "mittel", "medio"},
    {"hard", "3", "difficult", "advanced", "expert", "challenging", "very hard", "difficile",
     "schwer", "dificil"},
};

/* Folds a heading, less any remark: "Word (English):" is "word". */
static const char *heading_of(hm_cell cell, hm_buffer *name) {
    hm_cell_fold(cell, NULL, name);
    size_t length = strcspn(name->text, "(");
    while (length > 0 && strchr(" .:*?", name->text[length - 1]))
        length--;
    name->text[length] = '\0';
    return name->text + strspn(name->text, "*");
}

/* The name's place among `names`, in the singular or the plural, or NAMES_MAX. */
static size_t rank_among(const char *const *names, const char *name) {
    for (size_t i = 0; i < NAMES_MAX && names[i]; i++) {
        size_t length = strlen(names[i]);
        if (strncmp(name, names[i], length) == 0 &&
            (name[length] == '\0' || strcmp(name + length, "s") == 0))
            return i;
    }
    return NAMES_MAX;
}

const char *hm_header_level(hm_cell cell) {
    hm_buffer text = HM_BUFFER(HEADING_SIZE);
    const char *name = heading_of(cell, &text);
    char *noun = strstr(text.text, " word");
    if (noun)
        *noun = '\0';
    name += strncmp(name, "level ", 6) == 0 ? 6 : 0;
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        if (rank_among(levels[i], name) < NAMES_MAX)
            return levels[i][0];
    return NULL;
}

/* Gives the column the role that its heading names, unless a better one has it. */
static bool take_role(hm_header *header, size_t *ranks, size_t column, hm_cell cell) {
    hm_buffer text = HM_BUFFER(HEADING_SIZE);
    const char *name = heading_of(cell, &text);
    for (size_t role = 0; role <= HM_ROLES; role++) {
        size_t rank = rank_among(headings[role], name);
        if (rank == NAMES_MAX)
            continue;
        if (role < HM_ROLES && (header->columns[role] == HM_NO_COLUMN || rank < ranks[role])) {
            header->columns[role] = column;
            ranks[role] = rank;
        }
        return true;
    }
    return false;
}

hm_header hm_header_of(const hm_row *row) {
    hm_header header = {.columns = {HM_NO_COLUMN, HM_NO_COLUMN, HM_NO_COLUMN, HM_NO_COLUMN}};
    size_t ranks[HM_ROLES] = {0};
    size_t known = 0;
    size_t filled = 0;
    for (size_t column = 0; column < row->count; column++) {
        hm_cell cell = row->cells[column];
        header.levels[column] = hm_cell_is_text(cell) ? hm_header_level(cell) : NULL;
        header.level_count += header.levels[column] != NULL;
        known += take_role(&header, ranks, column, cell);
        filled += !hm_cell_is_blank(cell);
    }
    bool names_words = header.columns[HM_ROLE_WORD] != HM_NO_COLUMN;
    if (names_words || header.level_count < 2)
        header.level_count = 0;
    known += header.level_count;
    names_words |= header.level_count > 0;
    header.is_sure = names_words && known >= 2 && 2 * known > filled;
    header.is_likely =
        names_words || (filled > 1 && (header.columns[HM_ROLE_CLUE] != HM_NO_COLUMN ||
                                       header.columns[HM_ROLE_CATEGORY] != HM_NO_COLUMN));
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
