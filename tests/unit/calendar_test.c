#include "server/dispatch/calendar.h"
#include "server/limits.h"
#include "tests/unit/support/testing.h"

enum { START = 1700000000, MONTH = 31 * LIMIT_DAY_SECONDS };

TEST(a_jump_either_way_is_trusted_only_once_it_has_lasted) {
    for (int64_t jump = -MONTH; jump <= MONTH; jump += 2 * MONTH) {
        calendar calendar = calendar_start(START, 100, START - 10);
        assert_int_equal(calendar_read(&calendar, START + 1 + jump, 101), START + 1);
        assert_int_equal(calendar_read(&calendar, START + 4, 104), START + 4);
        /* The first jump's time does not count towards the second's. */
        int64_t later = LIMIT_CLOCK_GRACE_SECONDS;
        assert_int_equal(calendar_read(&calendar, START + later + jump, (double)(100 + later)),
                         START + later);
        later += LIMIT_CLOCK_GRACE_SECONDS;
        assert_int_equal(calendar_read(&calendar, START + later + jump, (double)(100 + later)),
                         START + later + jump);
    }
}

TEST(a_start_long_after_the_last_run_is_not_trusted_for_a_while) {
    calendar calendar = calendar_start(START + MONTH, 100, START);
    assert_int_equal(calendar_read(&calendar, START + MONTH + 1, 101), START + 1);
    int64_t later = START + MONTH + LIMIT_START_GRACE_SECONDS;
    assert_int_equal(calendar_read(&calendar, later, 100 + LIMIT_START_GRACE_SECONDS), later);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_either_way_is_trusted_only_once_it_has_lasted),
        cmocka_unit_test(a_start_long_after_the_last_run_is_not_trusted_for_a_while),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
