/* Word lists: whatever is read is playable, distinct and sorted, and can be indexed and learnt. */
#include "tests/fuzz/fuzz.h"

/* With a life for every letter, any model must find any word. */
static void check_spelling(const hm_dictionary *dictionary) {
    hm_solver *solver = hm_solver_new(dictionary);
    assert(hm_play(solver, hm_strategy_at(0), HM_ALPHABET, "qz'x").won);
    hm_solver_free(solver);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (hm_list_format format = HM_LIST_PLAIN; format <= HM_LIST_TSV; format++) {
        hm_list list;
        if (hm_list_parse(&list, (const char *)data, size, format) == HM_OK) {
            for (size_t i = 0; i < list.count; i++)
                assert(hm_is_playable(list.words[i]) &&
                       (i == 0 || strcmp(list.words[i - 1], list.words[i]) < 0));
            hm_dictionary *dictionary = hm_dictionary_new(&list);
            hm_position solved = {.board = hm_board_showing(list.words[0], HM_ALL_LETTERS),
                                  .guessed = HM_ALL_LETTERS};
            assert(strchr(list.words[0], ' ') || hm_dictionary_covers(dictionary, &solved));
            check_spelling(dictionary);
            hm_dictionary_free(dictionary);
        }
        assert(hm_is_utf8(list.first_skipped, strlen(list.first_skipped)));
        hm_list_free(&list);
    }
    return 0;
}
