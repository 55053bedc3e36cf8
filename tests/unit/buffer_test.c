#include "tests/unit/support/testing.h"

TEST(a_cut_falls_between_characters_and_closes_the_buffer) {
    hm_buffer buffer = HM_BUFFER(5);
    hm_buffer_add(&buffer, "caf\u00e9");
    hm_buffer_add(&buffer, "!");
    assert_string_equal(buffer.text, "caf");
    assert_true(buffer.overflowed);
}

TEST(any_pieces_leave_the_most_whole_characters_that_fit) {
    static const char *const characters[] = {"a", "\u00e9", "\u20ac", "\U0001f9a6", "\370", "\375"};
    enum { TRIALS = 3000, SIZE = 700 };
    hm_random random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        size_t limit = hm_random_below(&random, trial % 2 ? 12 : SIZE / 2);
        hm_buffer text = HM_BUFFER(SIZE);
        size_t expected = 0;
        while (text.length < SIZE - 8) {
            hm_buffer_add(&text, characters[hm_random_below(&random, COUNT_OF(characters))]);
            expected = text.length <= limit ? text.length : expected;
        }
        char storage[SIZE];
        hm_buffer buffer =
            trial % 3 ? hm_buffer_over(storage, limit + 1) : hm_buffer_growing(limit);
        for (size_t at = 0, size = 0; at < text.length; at += size) {
            size = hm_random_below(&random, hm_random_below(&random, 8) ? 4 : SIZE);
            size = size < text.length - at ? size : text.length - at;
            if (hm_random_below(&random, 2))
                hm_buffer_add_bytes(&buffer, text.text + at, size);
            else
                hm_buffer_printf(&buffer, "%.*s", (int)size, text.text + at);
        }
        assert_true(buffer.overflowed);
        assert_int_equal(buffer.length, expected);
        text.text[expected] = '\0';
        assert_string_equal(buffer.text, text.text);
        hm_buffer_free(&buffer);
    }
}

TEST(text_that_just_fits_is_whole) {
    char storage[6];
    assert_true(hm_copy(storage, sizeof storage, "caf\u00e9"));
    assert_string_equal(storage, "caf\u00e9");
}

TEST(a_growing_buffer_stops_at_its_limit) {
    hm_buffer buffer = hm_buffer_growing(1000);
    hm_buffer_printf(&buffer, "%600d", 1);
    assert_false(buffer.overflowed);
    hm_buffer_printf(&buffer, "%600d", 2);
    assert_true(buffer.overflowed);
    assert_int_equal(strlen(buffer.text), 1000);
    hm_buffer_free(&buffer);
}

TEST(a_copy_that_is_too_long_is_cut_between_characters) {
    char storage[5];
    assert_false(hm_copy(storage, sizeof storage, "caf\u00e9"));
    assert_string_equal(storage, "caf");
    assert_true(hm_copy(storage, 1, ""));
    assert_string_equal(storage, "");
}

TEST(numbers_are_written_whatever_their_size_and_sign) {
    static const int64_t numbers[] = {0, -1, 10, INT64_MAX, INT64_MIN};
    hm_buffer buffer = HM_BUFFER(64);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        hm_buffer_add_char(&buffer, ' ');
        hm_buffer_add_number(&buffer, numbers[i]);
    }
    assert_string_equal(buffer.text, " 0 -1 10 9223372036854775807 -9223372036854775808");
}

TEST(counts_have_their_thousands_marked) {
    hm_buffer buffer = HM_BUFFER(32);
    hm_buffer_add_count(&buffer, 1002003);
    assert_string_equal(buffer.text, "1,002,003");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_falls_between_characters_and_closes_the_buffer),
        cmocka_unit_test(any_pieces_leave_the_most_whole_characters_that_fit),
        cmocka_unit_test(text_that_just_fits_is_whole),
        cmocka_unit_test(a_growing_buffer_stops_at_its_limit),
        cmocka_unit_test(a_copy_that_is_too_long_is_cut_between_characters),
        cmocka_unit_test(numbers_are_written_whatever_their_size_and_sign),
        cmocka_unit_test(counts_have_their_thousands_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
