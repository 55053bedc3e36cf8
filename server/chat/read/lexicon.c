#include "server/chat/read/lexicon.h"
#include "core/array.h"
#include "core/embed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

EMBED(english_commands, "data/english-commands.txt");

struct lexicon {
    char *storage; /* the source, cut up in place */
    lexicon_phrase *phrases;
    size_t phrase_count;
    lexicon_entry *entries; /* by word */
    size_t entry_count;
};

#define MEANING_NAME(name) #name,
static const char *const meaning_names[] = {MEANINGS(MEANING_NAME)};

static const struct {
    const char *name;
    lexicon_section adds;
} conditions[] = {
    {"idle", {.situations = WHEN_IDLE}},
    {"bot_guesses", {.situations = WHEN_BOT_GUESSES}},
    {"player_guesses", {.situations = WHEN_PLAYER_GUESSES}},
    {"over", {.situations = WHEN_OVER | WHEN_LOST}},
    {"lost", {.situations = WHEN_LOST}},
    {"no_game", {.situations = WHEN_NO_GAME}},
    {"plain", {.is_plain = true}},
    {"private", {.needs_privacy = true}},
    {"offered", {.needs_offer = true}},
    {"overheard", {.needs_room = true}},
};

static bool add_condition(lexicon_section *section, const char *name) {
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        if (strcmp(conditions[i].name, name) != 0)
            continue;
        section->situations |= conditions[i].adds.situations;
        section->is_plain |= conditions[i].adds.is_plain;
        section->needs_privacy |= conditions[i].adds.needs_privacy;
        section->needs_room |= conditions[i].adds.needs_room;
        section->needs_offer |= conditions[i].adds.needs_offer;
        return true;
    }
    return false;
}

/* Reads what follows the "[" of "[command give up: player_guesses plain]". */
static bool read_heading(char *text, lexicon_section *section) {
    char *names = strsep(&text, "]");
    char *argument = strsep(&names, ":");
    const char *name = strsep(&argument, " ");
    *section = (lexicon_section){.argument = argument ? argument : ""};
    while (section->meaning < MEANING_COUNT &&
           strcasecmp(meaning_names[section->meaning], name) != 0)
        section->meaning++;
    while (names) {
        const char *condition = strsep(&names, " ");
        if (condition[0] && !add_condition(section, condition))
            return false;
    }
    if (!section->situations)
        section->situations = WHEN_ALWAYS;
    return text && section->meaning < MEANING_COUNT;
}

static lexicon_element read_element(char *text) {
    size_t last = strlen(text) - 1;
    lexicon_element element = {.is_context = last > 1 && text[0] == '(' && text[last] == ')',
                               .is_optional = last > 1 && text[0] == '{' && text[last] == '}'};
    bool is_bracketed = element.is_context || element.is_optional;
    if (is_bracketed)
        text[last] = '\0';
    element.choices = text + is_bracketed;
    return element;
}

static bool index_choices(lexicon *lexicon, const char *choices, lexicon_entry entry) {
    for (const char *at = choices; *at; at += *at == '/') {
        size_t length = strcspn(at, "/");
        hm_buffer word = hm_buffer_over(entry.word, sizeof entry.word);
        hm_buffer_add_bytes(&word, at, length);
        if (length == 0 || word.overflowed)
            return false;
        lexicon->entries[lexicon->entry_count++] = entry;
        at += length;
    }
    return true;
}

static bool add_phrase(lexicon *lexicon, char *text, const lexicon_section *section, long rank) {
    lexicon_phrase *phrase = &lexicon->phrases[lexicon->phrase_count++];
    phrase->section = *section;
    bool has_begun = false; /* some word that the token must hold has been passed */
    char *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        lexicon_element element = read_element(word);
        lexicon_entry entry = {.phrase = has_begun || element.is_context ? NULL : phrase,
                               .rank = rank};
        if (phrase->count == LEXICON_PHRASE_WORDS ||
            !index_choices(lexicon, element.choices, entry))
            return false;
        has_begun |= !element.is_context && !element.is_optional;
        phrase->before += phrase->count == phrase->before && element.is_context;
        phrase->elements[phrase->count++] = element;
    }
    return has_begun;
}

/* Returns the number of the first line that is malformed, or 0. */
static size_t read_source(lexicon *lexicon) {
    lexicon_section section = {0};
    long rank = 0;
    size_t number = 1;
    for (char *rest = lexicon->storage; rest; number++) {
        char *line = strsep(&rest, "\n");
        if (line[0] == '[') {
            rank = 0;
            if (!read_heading(line + 1, &section))
                return number;
        } else if (line[0] != '\0' && line[0] != '#') {
            while (line)
                if (!section.argument || !add_phrase(lexicon, strsep(&line, "|"), &section, ++rank))
                    return number;
        }
    }
    return 0;
}

/* A word's phrases stay in the order of the source. */
static int compare_entries(const void *one, const void *other) {
    const lexicon_entry *first = one;
    const lexicon_entry *second = other;
    int order = strcmp(first->word, second->word);
    uintptr_t left = (uintptr_t)first->phrase;
    uintptr_t right = (uintptr_t)second->phrase;
    return order != 0 ? order : (left > right) - (left < right);
}

static size_t count_pieces(const char *text, const char *separators) {
    size_t count = 1;
    for (; (text = strpbrk(text, separators)); text++)
        count++;
    return count;
}

lexicon *lexicon_new(const language *language, const hm_alphabet *alphabet, hm_buffer *error) {
    const char *preface = language->sentences ? english_commands : "";
    char *source = NULL;
    bool is_joined = asprintf(&source, "%s%s", preface, language->lexicon) >= 0;
    lexicon *lexicon = is_joined ? calloc(1, sizeof *lexicon) : NULL;
    if (lexicon) {
        lexicon->storage = language_fold_file(alphabet, source);
        lexicon->phrases = calloc(count_pieces(source, "|\n"), sizeof *lexicon->phrases);
        lexicon->entries = calloc(count_pieces(source, "|\n /"), sizeof *lexicon->entries);
    }
    free(is_joined ? source : NULL);
    bool has_memory = lexicon && lexicon->storage && lexicon->phrases && lexicon->entries;
    size_t bad_line = has_memory ? read_source(lexicon) : 0;
    if (has_memory && bad_line == 0) {
        qsort(lexicon->entries, lexicon->entry_count, sizeof *lexicon->entries, compare_entries);
        return lexicon;
    }
    if (has_memory)
        hm_buffer_printf(error, "line %zu of the lexicon is malformed",
                         bad_line + 1 - count_pieces(preface, "\n"));
    else
        hm_buffer_add(error, hm_status_text(HM_NO_MEMORY));
    lexicon_free(lexicon);
    return NULL;
}

void lexicon_free(lexicon *lexicon) {
    if (!lexicon)
        return;
    free(lexicon->storage);
    free(lexicon->phrases);
    free(lexicon->entries);
    free(lexicon);
}

/* The first entry whose first `length` bytes compare to the text as `order` or above. */
static const lexicon_entry *bound(const lexicon *lexicon, const char *text, size_t length,
                                  int order) {
    size_t low = 0;
    for (size_t high = lexicon->entry_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(lexicon->entries[middle].word, text, length) < order)
            low = middle + 1;
        else
            high = middle;
    }
    return &lexicon->entries[low];
}

static lexicon_entries range(const lexicon *lexicon, const char *text, size_t length) {
    return (lexicon_entries){bound(lexicon, text, length, 0), bound(lexicon, text, length, 1)};
}

lexicon_entries lexicon_find(const lexicon *lexicon, const char *word) {
    return range(lexicon, word, LEXICON_WORD_SIZE);
}

lexicon_entries lexicon_starting(const lexicon *lexicon, const char *prefix) {
    return range(lexicon, prefix, strlen(prefix));
}
