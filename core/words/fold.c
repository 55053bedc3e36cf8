#include "core/words/fold.h"
#include "core/array.h"
#include "core/words/alphabets.h"

#include <string.h>
#include <utf8proc.h>

/* The longest compatibility decomposition in Unicode has 18 characters. */
enum { DECOMPOSITION_MAX = 24, MARKS_MAX = 3 };

/* Characters that Unicode does not decompose into what a player means by them. */
static const struct {
    utf8proc_int32_t character;
    const char *folded;
} respellings[] = {
    {0x00e6, "ae"}, {0x0153, "oe"}, {0x00f8, "o"},  {0x0142, "l"},  {0x0111, "d"},  {0x00f0, "d"},
    {0x00fe, "th"}, {0x0131, "i"},  {'`', "'"},     {0x00b4, "'"},  {0x02bc, "'"},  {0x2018, "'"},
    {0x2019, "'"},  {0x2032, "'"},  {0x201c, "\""}, {0x201d, "\""}, {0x201e, "\""}, {0x00ab, "\""},
    {0x00bb, "\""}, {0x2010, "-"},  {0x2012, "-"},  {0x2013, "-"},  {0x2212, "-"},  {0x2014, "--"},
};

bool hm_is_utf8(const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t character = (unsigned char)bytes[at];
        utf8proc_ssize_t size = character < 0x80
                                    ? 1
                                    : utf8proc_iterate((const utf8proc_uint8_t *)bytes + at,
                                                       (utf8proc_ssize_t)(length - at), &character);
        if (size < 0 || character == 0)
            return false;
        at += (size_t)size;
    }
    return true;
}

void hm_add_character(hm_buffer *text, int32_t character) {
    utf8proc_uint8_t bytes[4];
    if (character < 0x80)
        hm_buffer_add_char(text, (char)character);
    else
        hm_buffer_add_bytes(text, (const char *)bytes,
                            (size_t)utf8proc_encode_char(character, bytes));
}

static bool add_own_letter(const hm_alphabet *alphabet, hm_buffer *folded, int32_t character) {
    for (size_t i = 0; alphabet && alphabet->cells[i]; i++) {
        if (alphabet->small[i] == character || alphabet->capitals[i] == character) {
            hm_buffer_add_char(folded, alphabet->cells[i]);
            return true;
        }
    }
    return false;
}

static void add_plain(const hm_alphabet *alphabet, hm_buffer *folded, int32_t character) {
    if (alphabet && character >= 'a' && character <= 'z' &&
        strchr(alphabet->foreign_letters, character))
        hm_add_character(folded, character - 'a' + 'A');
    else if (!add_own_letter(alphabet, folded, character))
        hm_add_character(folded, character);
}

static bool add_respelling(const hm_alphabet *alphabet, hm_buffer *folded, int32_t character) {
    for (size_t i = 0; i < COUNT_OF(respellings); i++) {
        if (respellings[i].character == character) {
            for (const char *at = respellings[i].folded; *at; at++)
                add_plain(alphabet, folded, *at);
            return true;
        }
    }
    return false;
}

static void add_decomposed(const hm_alphabet *alphabet, hm_buffer *folded, int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    bool is_space = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
                    category == UTF8PROC_CATEGORY_ZP || (character >= '\t' && character <= '\r') ||
                    character == 0x85;
    if (is_space)
        hm_buffer_add_char(folded, ' ');
    else if (category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
             !add_respelling(alphabet, folded, character))
        add_plain(alphabet, folded, character);
}

void hm_fold_character(const hm_alphabet *alphabet, int32_t character, hm_buffer *folded) {
    /* A board cannot show ¿ or ¡. They are dropped, since the ? or ! at the end says the same. */
    bool is_opening_mark = alphabet && (character == u'¿' || character == u'¡');
    if (character < 0 || is_opening_mark || add_own_letter(alphabet, folded, character) ||
        add_respelling(alphabet, folded, character))
        return;
    utf8proc_int32_t parts[DECOMPOSITION_MAX];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(character, parts, DECOMPOSITION_MAX,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                    UTF8PROC_STRIPMARK | UTF8PROC_IGNORE,
                                NULL);
    for (utf8proc_ssize_t i = 0; i < count && i < DECOMPOSITION_MAX; i++)
        add_decomposed(alphabet, folded, parts[i]);
}

int32_t hm_fold_take(const char **text, const char *end) {
    utf8proc_int32_t characters[1 + MARKS_MAX] = {-1};
    utf8proc_ssize_t count = 0;
    do {
        utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)*text, end - *text, &characters[count]);
        if (count > 0 && (size < 0 || utf8proc_category(characters[count]) != UTF8PROC_CATEGORY_MN))
            break;
        *text += size > 0 ? size : 1;
    } while (characters[count++] >= 0 && count <= MARKS_MAX && *text < end && (**text & 0x80));
    if (count > 1)
        utf8proc_normalize_utf32(characters, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    return characters[0];
}

static hm_status fold_english(const char *text, size_t length, hm_buffer *folded) {
    for (size_t at = 0; at < length;) {
        /* Nearly all text is plain ASCII, which is copied a run at a time and then lowered. */
        size_t run = 0;
        while (at + run < length && text[at + run] >= ' ' && text[at + run] <= '~' &&
               text[at + run] != '`')
            run++;
        size_t lowered = folded->length;
        hm_buffer_add_bytes(folded, text + at, run);
        for (char *added = folded->text + lowered; added < folded->text + folded->length; added++)
            *added = *added >= 'A' && *added <= 'Z' ? (char)(*added - 'A' + 'a') : *added;
        at += run;
        if (at == length)
            break;

        utf8proc_int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                 (utf8proc_ssize_t)(length - at), &character);
        if (size < 0)
            return HM_NOT_TEXT;
        /* A full buffer takes no more, but the rest must still be checked. */
        if (!folded->overflowed)
            hm_fold_character(NULL, character, folded);
        at += (size_t)size;
    }
    return HM_OK;
}

hm_status hm_fold_in(const hm_alphabet *alphabet, const char *text, size_t length,
                     hm_buffer *folded) {
    if (hm_alphabet_is_english(alphabet))
        return fold_english(text, length, folded);
    for (const char *end = text + length; text < end;) {
        /* Most of a dictionary needs no folding, unless a mark follows. */
        const char *start = text;
        while (!alphabet->foreign_letters[0] && text < end && *text >= 'a' && *text <= 'z')
            text++;
        text -= text > start && text < end && (*text & 0x80);
        hm_buffer_add_bytes(folded, start, (size_t)(text - start));
        if (text == end)
            break;
        int32_t character = hm_fold_take(&text, end);
        if (character < 0)
            return HM_NOT_TEXT;
        if (!folded->overflowed)
            hm_fold_character(alphabet, character, folded);
    }
    return HM_OK;
}
