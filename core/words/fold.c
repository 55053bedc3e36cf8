#include "core/array.h"
#include "core/hangman.h"

#include <utf8proc.h>

/* The longest compatibility decomposition in Unicode has 18 characters. */
enum { DECOMPOSITION_MAX = 24 };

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

static bool add_respelling(hm_buffer *folded, utf8proc_int32_t character) {
    for (size_t i = 0; i < COUNT_OF(respellings); i++) {
        if (respellings[i].character == character) {
            hm_buffer_add(folded, respellings[i].folded);
            return true;
        }
    }
    return false;
}

static void add_decomposed(hm_buffer *folded, utf8proc_int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    bool is_space = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
                    category == UTF8PROC_CATEGORY_ZP || (character >= '\t' && character <= '\r') ||
                    character == 0x85;
    if (is_space) {
        hm_buffer_add_char(folded, ' ');
    } else if (category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
               !add_respelling(folded, character)) {
        utf8proc_uint8_t bytes[4];
        utf8proc_ssize_t size = utf8proc_encode_char(character, bytes);
        hm_buffer_add_bytes(folded, (const char *)bytes, (size_t)size);
    }
}

static void add_folded(hm_buffer *folded, utf8proc_int32_t character) {
    if (add_respelling(folded, character))
        return;
    utf8proc_int32_t parts[DECOMPOSITION_MAX];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(character, parts, DECOMPOSITION_MAX,
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                    UTF8PROC_STRIPMARK | UTF8PROC_IGNORE,
                                NULL);
    for (utf8proc_ssize_t i = 0; i < count && i < DECOMPOSITION_MAX; i++)
        add_decomposed(folded, parts[i]);
}

hm_status hm_fold(const char *text, size_t length, hm_buffer *folded) {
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
            add_folded(folded, character);
        at += (size_t)size;
    }
    return HM_OK;
}
