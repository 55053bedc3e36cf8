#include "tests/unit/support/testing.h"

TEST(a_cut_falls_between_characters_and_closes_the_buffer) {
    hm_buffer buffer = HM_BUFFER(5);
    hm_buffer_add(&buffer, "caf\u00e9");
    hm_buffer_add(&buffer, "!");
    assert_string_equal(buffer.text, "caf");
    assert_true(buffer.overflowed);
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

TEST(counts_have_their_thousands_marked) {
    hm_buffer buffer = HM_BUFFER(32);
    hm_buffer_add_count(&buffer, 1002003);
    assert_string_equal(buffer.text, "1,002,003");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_falls_between_characters_and_closes_the_buffer),
        cmocka_unit_test(text_that_just_fits_is_whole),
        cmocka_unit_test(a_growing_buffer_stops_at_its_limit),
        cmocka_unit_test(counts_have_their_thousands_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
