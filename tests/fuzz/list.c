/* Word lists: whatever is read is playable, distinct and sorted, and can be indexed and learnt. */
#include "core/array.h"
#include "core/solver/analysis.h"
#include "tests/fuzz/fuzz.h"

/* With a life for every letter, any model must find any word. */
static void check_spelling(const hm_dictionary *dictionary) {
    hm_solver *solver = hm_solver_new(dictionary);
    assert(hm_play(solver, hm_strategy_at(0), HM_ALPHABET, "qz'x").won);
    hm_solver_free(solver);
}

static void check_line(const char *text) {
    size_t length = strlen(text);
    assert(hm_is_utf8(text, length) &&
           (length == 0 || (text[0] != ' ' && text[length - 1] != ' ')));
    for (; *text; text++)
        assert((unsigned char)*text >= ' ' && *text != 0x7f);
}

static int compare_words(const void *word, const void *element) {
    return strcmp(word, *(const char *const *)element);
}

static void check_entries(const hm_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const hm_entry *entry = &list->entries[i];
        assert(hm_is_playable(list->words[i]) &&
               (i == 0 || strcmp(list->words[i - 1], list->words[i]) < 0));
        assert(bsearch(entry->word, list->words, list->count, sizeof *list->words, compare_words));
        assert(strstr("easy moderate hard", entry->level));
        hm_buffer spelt = HM_BUFFER(4 * HM_BOARD_MAX + 1);
        hm_unfold_capitals(list->alphabet, entry->word, entry->spelling, HM_JOINED, &spelt);
        check_line(spelt.text);
        check_line(entry->clue);
        check_line(entry->category);
    }
}

static void check_dictionary(const hm_list *list) {
    hm_dictionary *dictionary = hm_dictionary_new(list);
    hm_position solved = {.board = hm_board_showing(list->words[0], HM_ANY_LETTER),
                          .guessed = HM_ANY_LETTER};
    assert(strchr(list->words[0], ' ') || hm_dictionary_covers(dictionary, &solved));
    if (!list->alphabet)
        check_spelling(dictionary);
    hm_dictionary_free(dictionary);
}

static void check_notes(const hm_list *list) {
    for (size_t i = 0; i < list->set_aside_count; i++)
        assert(hm_is_utf8(list->set_aside[i].text, strlen(list->set_aside[i].text)));
    assert(hm_is_utf8(list->refusal.text, strlen(list->refusal.text)));
    for (size_t i = 0; i < list->warning_count; i++)
        assert(hm_is_utf8(list->warnings[i].text, strlen(list->warnings[i].text)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const hm_list_options choices[] = {
        {0},
        {.column = "1"},
        {.column = "2"},
        {.column = "clue", .encoding = "CP1251"},
        {.column = "65", .encoding = "UTF-16"},
        {.alphabet = hm_alphabet_named("ru")},
        {.alphabet = hm_alphabet_named("de")},
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        hm_list list;
        hm_status status = hm_list_read(&list, (const char *)data, size, &choices[i]);
        assert((status == HM_OK) == (list.refusal.text[0] == '\0'));
        check_notes(&list);
        if (status == HM_OK)
            check_entries(&list);
        if (status == HM_OK && !choices[i].column)
            check_dictionary(&list);
        hm_list_free(&list);
    }
    return 0;
}
