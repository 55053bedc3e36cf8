#include "server/chat/read/tokens.h"

#include <stdlib.h>
#include <string.h>

/* The slot that stands for each class of word in a phrase. */
static const char *const slots[] = {
    [WORD_LISTED] = "LISTED", [WORD_OTHER] = "OTHER", [WORD_ODD] = "ODD",  [WORD_EDGE] = "EDGE",
    [WORD_NUMBER] = "N",      [WORD_ORDINAL] = "NTH", [WORD_LETTER] = "L", [WORD_BOARD] = "BOARD",
};

typedef struct {
    const lexicon_phrase *phrase;
    size_t length; /* in words, without the context */
    size_t score;
} match;

static bool is_among(const char *text, const char *choices) {
    size_t length = strlen(text);
    for (const char *at = choices; length > 0 && (at = strstr(at, text)); at++)
        if ((at == choices || at[-1] == '/') && (at[length] == '/' || at[length] == '\0'))
            return true;
    return false;
}

static bool holds_in(const lexicon_section *section, const scene *scene) {
    return (section->situations & scene->situation) &&
           (scene->awaits_consent || !section->needs_offer) &&
           !(scene->is_overheard ? section->needs_privacy : section->needs_room);
}

/*
 * How well the phrase matches the words from `first` on. The longest wins, then the one with most
 * context, then the one that names most words outright, then the one for fewer situations,
 * then the later.
 */
static match try_phrase(const lexicon_phrase *phrase, const words *words, size_t first) {
    enum {
        PER_NAME = 2,
        PER_CONTEXT = PER_NAME * LEXICON_PHRASE_WORDS + 2,
        PER_WORD = PER_CONTEXT * (LEXICON_PHRASE_WORDS + 1)
    };
    if (first < phrase->before)
        return (match){0};
    match found = {phrase, 0, phrase->section.situations != WHEN_ALWAYS};
    size_t at = first - phrase->before;
    for (const lexicon_element *element = phrase->elements;
         element < phrase->elements + phrase->count; element++) {
        /* The edges of the message can be only context. */
        const word *word = at + !element->is_context < words->count ? &words->all[at] : NULL;
        bool is_named = word && is_among(word->text, element->choices);
        if (is_named || (word && is_among(slots[word->class], element->choices))) {
            at++;
            found.length += !element->is_context;
            found.score +=
                (is_named ? (size_t)PER_NAME : 0) + (element->is_context ? PER_CONTEXT : PER_WORD);
        } else if (!element->is_optional) {
            return (match){0};
        }
    }
    return found;
}

static match find_phrase(const lexicon *lexicon, const words *words, size_t first,
                         const scene *scene) {
    const word *word = &words->all[first];
    lexicon_entries lists[] = {lexicon_find(lexicon, word->text),
                               lexicon_find(lexicon, slots[word->class])};
    match best = {0};
    for (size_t list = 0; list < 2; list++) {
        for (const lexicon_entry *entry = lists[list].first; entry < lists[list].end; entry++) {
            /* A number's name has given the word its class, and has no more to say. */
            const lexicon_phrase *phrase = entry->phrase;
            if (!phrase || !holds_in(&phrase->section, scene) ||
                meanings_hold(M(NUMBER) | M(ORDINAL) | M(SUFFIX), phrase->section.meaning))
                continue;
            match found = try_phrase(phrase, words, first);
            if (found.phrase && found.score >= best.score)
                best = found;
        }
    }
    return best;
}

/* Reads one of an argument's numbers: "2", "-1", or N and M for the phrase's own first and last. */
static long evaluate(const char *term, long first, long last) {
    long sign = term[0] == '-' ? -1 : 1;
    term += sign < 0;
    return sign * (term[0] == 'N' ? first : term[0] == 'M' ? last : strtol(term, NULL, 10));
}

static token token_of(match found, const word *start) {
    const lexicon_section *section = &found.phrase->section;
    token made = {.meaning = section->meaning,
                  .name = section->argument,
                  .is_plain = section->is_plain,
                  .start = start->start,
                  .end = start[found.length - 1].end};
    long first = -1;
    long last = -1;
    for (const word *word = start; word < start + found.length; word++) {
        if (word->class == WORD_NUMBER || word->class == WORD_ORDINAL) {
            first = first < 0 ? word->number : first;
            last = word->number;
        } else if (word->class == WORD_LETTER && !made.letter) {
            made.letter = word->text[0];
        }
    }
    const char *second_term = strchr(made.name, ' ');
    made.from = evaluate(made.name, first, last);
    made.to = second_term ? evaluate(second_term + 1, first, last) : made.from;
    return made;
}

/* What a word means when no phrase says otherwise. */
static token token_by_class(const word *word) {
    static const meaning by_class[] = {
        [WORD_LISTED] = MEANS_UNKNOWN, [WORD_OTHER] = MEANS_UNKNOWN, [WORD_ODD] = MEANS_TALK,
        [WORD_EDGE] = MEANS_BREAK,     [WORD_NUMBER] = MEANS_NUMBER, [WORD_ORDINAL] = MEANS_GLUE,
        [WORD_LETTER] = MEANS_LETTER,  [WORD_BOARD] = MEANS_BOARD};
    return (token){.meaning = by_class[word->class],
                   .name = "",
                   .from = word->number,
                   .to = word->number,
                   .letter = word->class == WORD_LETTER ? word->text[0] : '\0',
                   .is_plain = word->class == WORD_BOARD,
                   .start = word->start,
                   .end = word->end};
}

void tokens_read(const vocabulary *vocabulary, const char *text, const scene *scene,
                 tokens *tokens) {
    words words;
    tokens->count = 0;
    if (!words_split(vocabulary, text, &words)) {
        tokens->all[tokens->count++] =
            token_by_class(&(word){.start = text, .end = text, .class = WORD_ODD});
        return;
    }
    for (size_t at = 1; at + 1 < words.count;) {
        match found = find_phrase(vocabulary->lexicon, &words, at, scene);
        tokens->all[tokens->count++] =
            found.phrase ? token_of(found, &words.all[at]) : token_by_class(&words.all[at]);
        at += found.phrase ? found.length : 1;
    }
}

bool tokens_hold(const tokens *tokens, meanings wanted) {
    for (const token *each = tokens->all; each < tokens->all + tokens->count; each++)
        if (meanings_hold(wanted, each->meaning))
            return true;
    return false;
}
