#include "server/chat/read/words.h"
#include "server/chat/boards.h"
#include "server/chat/read/respell.h"
#include "server/chat/text.h"

#include <string.h>
#include <utf8proc.h>

/* Unicode's emoji alphabets: circled, squared, and the one that pairs up into flags. */
enum { CIRCLED_A = 0x1f150, SQUARED_A = 0x1f170, REGIONAL_A = 0x1f1e6 };

typedef struct {
    const vocabulary *vocabulary;
    words *words;
    bool is_full;
} splitter;

/* The entry that gives a word one of the meanings on its own, whatever the situation. Or NULL. */
static const lexicon_entry *find_as(const splitter *splitter, const char *text, meanings wanted) {
    lexicon_entries entries = lexicon_find(splitter->vocabulary->lexicon, text);
    for (const lexicon_entry *entry = entries.first; entry < entries.end; entry++)
        if (entry->phrase && entry->phrase->count == 1 &&
            meanings_hold(wanted, entry->phrase->section.meaning))
            return entry;
    return NULL;
}

static bool is_listed(const splitter *splitter, const char *text) {
    lexicon_entries entries = lexicon_find(splitter->vocabulary->lexicon, text);
    return entries.first < entries.end;
}

static word word_at(const char *start, const char *end, word_class class) {
    word made = {.start = start, .end = end, .class = class};
    hm_buffer text = hm_buffer_over(made.text, sizeof made.text);
    hm_buffer_add_bytes(&text, start, (size_t)(end - start));
    return made;
}

static void add(splitter *splitter, word word) {
    const lexicon_entry *entry =
        word.class == WORD_LISTED ? find_as(splitter, word.text, M(NUMBER) | M(ORDINAL) | M(BREAK))
                                  : NULL;
    if (entry) {
        meaning meaning = entry->phrase->section.meaning;
        word.class = meaning == MEANS_BREAK    ? WORD_EDGE
                     : meaning == MEANS_NUMBER ? WORD_NUMBER
                                               : WORD_ORDINAL;
        word.number = entry->rank;
    } else if (word.class == WORD_LISTED && hm_is_letter(word.text[0]) && !word.text[1]) {
        word.class = WORD_LETTER;
    }
    words *words = splitter->words;
    splitter->is_full |= words->count > WORDS_MAX;
    if (!splitter->is_full)
        words->all[words->count++] = word;
}

/*
 * Apostrophes are dropped, so that "it's" is "its". "e's" and "es" are the letter and "'s". But a
 * lexicon may list a word that ends with one, as French does "d'".
 */
static const char *add_letters(splitter *splitter, const char *start) {
    const char *end = start + strspn(start, TEXT_LETTERS);
    word elided = word_at(start, end + (*end == '\''), WORD_LISTED);
    if (elided.end > end && is_listed(splitter, elided.text)) {
        add(splitter, elided);
        return elided.end;
    }
    word word = {.start = start, .end = start};
    hm_buffer text = hm_buffer_over(word.text, sizeof word.text);
    for (; hm_is_letter(*word.end) || (*word.end == '\'' && hm_is_letter(word.end[1])); word.end++)
        if (*word.end != '\'')
            hm_buffer_add_char(&text, *word.end);
    if (text.length == 2 && word.text[1] == 's' &&
        (start[1] == '\'' || !is_listed(splitter, word.text))) {
        add(splitter, word_at(start, start + 1, WORD_LETTER));
        word.start++;
        hm_copy(word.text, sizeof word.text, "'s");
    } else {
        word.class = respell(splitter->vocabulary, word.text);
    }
    add(splitter, word);
    return word.end;
}

static const char *add_number(splitter *splitter, const char *start) {
    const char *end = start;
    long number = text_read_number(&end);
    word suffix = word_at(end, end + strspn(end, TEXT_LETTERS), WORD_OTHER);
    bool is_ordinal = find_as(splitter, suffix.text, M(SUFFIX)) != NULL;
    word made =
        word_at(start, is_ordinal ? suffix.end : end, is_ordinal ? WORD_ORDINAL : WORD_NUMBER);
    made.number = number;
    add(splitter, made);
    return made.end;
}

static bool is_in_alphabet(utf8proc_int32_t character, utf8proc_int32_t first) {
    return character >= first && character < first + HM_ALPHABET;
}

/* An emoji or a face ends a clause. Other punctuation is dropped, unless the lexicon has it. */
static void add_symbol(splitter *splitter, word symbol) {
    const word *previous = &splitter->words->all[splitter->words->count - 1];
    if (strcmp(previous->text, symbol.text) == 0)
        return;
    if (symbol.end - symbol.start > 1)
        symbol.class = WORD_EDGE;
    if (symbol.class == WORD_EDGE || is_listed(splitter, symbol.text))
        add(splitter, symbol);
}

static const char *add_character(splitter *splitter, const char *start) {
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)start, -1, &character);
    word made = word_at(start, start + (size > 0 ? size : 1), WORD_LISTED);
    utf8proc_category_t category = utf8proc_category(character);
    utf8proc_int32_t first = character >= REGIONAL_A  ? REGIONAL_A
                             : character >= SQUARED_A ? SQUARED_A
                                                      : CIRCLED_A;
    bool is_flag = first == REGIONAL_A &&
                   (strncmp(made.end, start, 3) == 0 ||
                    strncmp(splitter->words->all[splitter->words->count - 1].text, start, 3) == 0);
    if (is_in_alphabet(character, first) && !is_flag) {
        hm_copy(made.text, sizeof made.text, (char[]){(char)('a' + character - first), '\0'});
        add(splitter, made);
    } else if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) {
        made.class = WORD_ODD;
        if (splitter->words->all[splitter->words->count - 1].class != WORD_ODD)
            add(splitter, made);
    } else {
        add_symbol(splitter, made);
    }
    return made.end;
}

/* A face such as ":p" or "<3", or an emoji's name such as ":-1:", is one symbol. */
static const char *add_face(splitter *splitter, const char *start) {
    word face = word_at(start, start + strcspn(start, " "), WORD_LISTED);
    add_symbol(splitter, face);
    return face.end;
}

bool words_split(const vocabulary *vocabulary, const char *text, words *words) {
    splitter splitter = {vocabulary, words, false};
    words->all[0] = word_at(text, text, WORD_EDGE);
    words->count = 1;
    const char *board_end = NULL;
    const char *board = board_find(text, &board_end);
    const char *at = text;
    while (*at && !splitter.is_full) {
        if (at == board) {
            add(&splitter, word_at(board, board_end, WORD_BOARD));
            at = board_end;
        } else if (hm_is_letter(*at)) {
            at = add_letters(&splitter, at);
        } else if (text_is_digit(*at)) {
            at = add_number(&splitter, at);
        } else if (strchr(":;<", *at) && (at == text || at[-1] == ' ')) {
            at = add_face(&splitter, at);
        } else {
            at = *at == ' ' ? at + 1 : add_character(&splitter, at);
        }
    }
    words->all[words->count++] = word_at(at, at, WORD_EDGE);
    return !splitter.is_full;
}
