/* The dictionary's index, and the shapes that are too small to have one. */
#include "core/words/dictionary.h"
#include "tests/unit/support/testing.h"

static size_t count_indexed(const hm_dictionary *dictionary) {
    size_t count = 0;
    for (size_t i = 0; i < dictionary->shape_count; i++)
        count += dictionary->shapes[i].index != NULL;
    return count;
}

TEST(words_that_each_have_their_own_shape_get_no_rows) {
    enum { LINES = 5000 };
    hm_buffer text = hm_buffer_growing(LINES * sizeof "otter-1234\n");
    for (int line = 0; line < LINES; line++)
        hm_buffer_printf(&text, "otter-%d\n", line);
    knowledge otters = knowledge_of(text.text);
    assert_int_equal(otters.dictionary->shape_count, LINES);
    assert_int_equal(count_indexed(otters.dictionary), 0);
    assert_int_equal(hm_play(otters.solver, hm_strategy_at(0), 1, "otter-123").misses, 0);
    knowledge_free(&otters);
    hm_buffer_free(&text);
}

TEST(a_shape_counts_alike_with_its_index_and_without) {
    enum { WORDS = HM_BLOCK_WORDS - 1 };
    hm_random random = {1};
    const hm_dictionary *british = knowledge_british()->dictionary;
    hm_part parts[HM_PARTS_MAX];
    hm_dictionary_parts(british, &(hm_board){"______"}, parts);
    /* One more word brings the index, and the Q that it holds then rules it out. */
    hm_buffer text = HM_BUFFER(HM_BLOCK_WORDS * sizeof "qqqqqq\n");
    for (size_t i = 0; i < WORDS; i++)
        hm_buffer_printf(&text, "%s\n", parts->shape->words[i * WORDS]);
    knowledge scanned = knowledge_of(text.text);
    hm_buffer_add(&text, "qqqqqq\n");
    knowledge indexed = knowledge_of(text.text);
    assert_int_equal(count_indexed(scanned.dictionary), 0);
    assert_int_equal(count_indexed(indexed.dictionary), 1);

    for (size_t round = 0; round < 2000; round++) {
        hm_letters letters = (hm_letters)(hm_random_next(&random) & HM_ALL_LETTERS);
        hm_position position = {.guessed = letters | hm_letter('q')};
        position.board = hm_board_showing(random_word(&scanned.list, &random), position.guessed);
        const hm_strategy *strategy = hm_strategy_at(round % 2);
        hm_guess one = strategy->guess(scanned.solver, &position);
        hm_guess other = strategy->guess(indexed.solver, &position);
        assert_memory_equal(one.counts, other.counts, sizeof one.counts);
    }
    knowledge_free(&scanned);
    knowledge_free(&indexed);
}

TEST(words_come_once_each_by_shape_and_then_by_letter) {
    const char *entries[] = {"zoo ox & cat", "o'er", "a~", "cat", "b2b", "ox's", "an ant", "a-z"};
    const char *sorted[] = {"o'er", "a-z", "b2b", "an", "ox", "ox's", "ant", "cat", "zoo", "a~"};
    hm_dictionary *dictionary =
        hm_dictionary_new(&(hm_list){.words = entries, .count = COUNT_OF(entries)});
    assert_int_equal(dictionary->count, COUNT_OF(sorted));
    for (size_t i = 0; i < COUNT_OF(sorted); i++)
        assert_string_equal(dictionary->words[i], sorted[i]);
    assert_int_equal(dictionary->shape_count, 7);
    hm_dictionary_free(dictionary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_that_each_have_their_own_shape_get_no_rows),
        cmocka_unit_test(a_shape_counts_alike_with_its_index_and_without),
        cmocka_unit_test(words_come_once_each_by_shape_and_then_by_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
