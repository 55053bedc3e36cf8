/* Writes cells as UTF-8. */
#include "core/game/board.h"
#include "core/words/alphabets.h"
#include "core/words/fold.h"

#include <string.h>
#include <utf8proc.h>

/* A cell that is not in the alphabet is written as it is, if it can be. */
static int32_t character_of(const hm_alphabet *alphabet, char cell, bool is_capital) {
    const char *found = hm_alphabet_is_english(alphabet) ? NULL : strchr(alphabet->cells, cell);
    if (found)
        return (is_capital ? alphabet->capitals : alphabet->small)[found - alphabet->cells];
    if ((unsigned char)cell > '~')
        return '?';
    return is_capital && hm_is_letter(cell) ? cell - 'a' + 'A' : cell;
}

void hm_unfold(const hm_alphabet *alphabet, const char *cells, hm_buffer *text) {
    if (hm_alphabet_is_english(alphabet)) {
        hm_buffer_add(text, cells);
        return;
    }
    for (const char *cell = cells; *cell; cell++) {
        int32_t character = character_of(alphabet, *cell, false);
        bool ends_word = cell > cells && hm_is_place(cell[-1]) && !hm_is_place(cell[1]);
        hm_add_character(text, character == u'σ' && ends_word ? u'ς' : character);
    }
}

/* The next letter of a spelling, as it is written and as it is folded. */
typedef struct {
    int32_t character;
    char cells[8];
} spelt_letter;

static spelt_letter take_letter(const hm_alphabet *alphabet, const char **spelling) {
    spelt_letter letter = {0};
    const char *end = strchr(*spelling, '\0');
    while (*spelling < end && !hm_letters_in(letter.cells)) {
        hm_buffer cells = hm_buffer_over(letter.cells, sizeof letter.cells);
        letter.character = hm_fold_take(spelling, end);
        hm_fold_character(alphabet, letter.character, &cells);
    }
    return letter;
}

static int32_t capital_of(const hm_alphabet *alphabet, const spelt_letter *letter) {
    int32_t plain = character_of(alphabet, letter->cells[0], true);
    /* Unicode does not know that Turkish has two kinds of I, and Greek capitals have no accents. */
    bool is_plain = letter->character == character_of(alphabet, letter->cells[0], false) ||
                    (plain >= u'Α' && plain <= u'Ω');
    return is_plain ? plain : utf8proc_toupper(letter->character);
}

void hm_unfold_capitals(const hm_alphabet *alphabet, const char *cells, const char *spelling,
                        hm_ligatures ligatures, hm_buffer *text) {
    size_t owed = 0; /* places of a letter such as Œ that are still to come */
    for (; *cells; cells++) {
        int32_t character = character_of(alphabet, *cells, true);
        if (hm_is_place(*cells) && owed > 0) {
            owed--;
        } else if (hm_is_place(*cells) && *spelling) {
            spelt_letter letter = take_letter(alphabet, &spelling);
            size_t length = strlen(letter.cells);
            bool is_joined = ligatures == HM_JOINED && letter.character != u'ß';
            if ((length == 1 || (length > 1 && is_joined)) &&
                strncmp(cells, letter.cells, length) == 0) {
                character = capital_of(alphabet, &letter);
                cells += length - 1;
            } else if (length > 1) {
                owed = length - 1;
            }
        }
        hm_add_character(text, character);
    }
}
