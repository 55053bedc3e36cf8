/*
 * The alphabets. A letter that is Latin, or looks it, has that Latin letter as its cell. The others
 * take the six spare cells, and then the cells of Latin letters that the alphabet lacks. Rare
 * letters get those, so that few words have the same cells as an English one.
 */
#include "core/words/alphabets.h"
#include "core/array.h"
#include "core/game/board.h"

#include <string.h>

#define LATIN "abcdefghijklmnopqrstuvwxyz"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// clang-format off
static const hm_alphabet alphabets[] = {
    {"en", u"" LATIN, u"" CAPITALS, LATIN, "", NULL},
    {"fr", u"" LATIN, u"" CAPITALS, LATIN, "", NULL},
    {"de", u"" LATIN "äöüß", u"" CAPITALS "ÄÖÜẞ", LATIN "\370\371\372\373", "", NULL},
    {"es", u"abcdefghijklmnñopqrstuvwxyz",
           u"ABCDEFGHIJKLMNÑOPQRSTUVWXYZ",
            "abcdefghijklmn\370opqrstuvwxyz", "", NULL},
    {"sv", u"" LATIN "åäö", u"" CAPITALS "ÅÄÖ", LATIN "\370\371\372", "", NULL},
    {"pl", u"aąbcćdeęfghijklłmnńoóprsśtuwyzźż",
           u"AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ",
            "a\370bcvde\371fghijkl\372mnxo\373prs\374tuwyzq\375", "qvx", "WINDOWS-1250"},
    {"tr", u"abcçdefgğhıijklmnoöprsştuüvyz",
           u"ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ",
            "abc\370defg\371h\372ijklmno\373prs\374tu\375vyz", "qwx", "WINDOWS-1254"},
    {"ru", u"абвгдежзийклмнопрстуфхцчшщъыьэюя",
           u"АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",
            "avbw\370egz\371fk\372mho\373pctyixljurn\374qsd\375", "dfgijlnqrsuvwz",
           "WINDOWS-1251"},
    {"el", u"αβγδεζηθικλμνξοπρστυφχψω",
           u"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
            "ab\370\371ezhjik\372mnvo\373p\374tywxq\375", "cdfgjlqrsuvw", "WINDOWS-1253"},
};
// clang-format on

const hm_alphabet *hm_alphabet_at(size_t index) {
    return index < COUNT_OF(alphabets) ? &alphabets[index] : NULL;
}

const hm_alphabet *hm_alphabet_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(alphabets); i++)
        if (strcmp(alphabets[i].name, name) == 0)
            return &alphabets[i];
    return NULL;
}

bool hm_alphabet_is_english(const hm_alphabet *alphabet) {
    return !alphabet || alphabet == alphabets;
}

const char *hm_alphabet_cells(const hm_alphabet *alphabet) {
    return alphabet ? alphabet->cells : LATIN;
}

const char *hm_alphabet_encoding(const hm_alphabet *alphabet) {
    return alphabet && alphabet->encoding ? alphabet->encoding : "WINDOWS-1252";
}

hm_letters hm_alphabet_letters(const hm_alphabet *alphabet) {
    return hm_alphabet_is_english(alphabet) ? HM_ALL_LETTERS : hm_letters_in(alphabet->cells);
}

bool hm_alphabet_can_play(const char *folded) {
    return hm_is_playable(folded) && !strpbrk(folded, CAPITALS);
}
