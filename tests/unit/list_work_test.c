/*
 * Reading a list takes work in proportion to its size. The work is counted, not timed: this program
 * has its own versions of the functions that the reader searches with.
 */
#include "server/chat/challenges/challenge.h"
#include "tests/unit/support/testing.h"

static size_t bytes_searched;

static size_t span(const char *text, const char *set, bool is_in_set) {
    for (size_t length = 0;; length++) {
        const char *member = set;
        while (*member && *member != text[length])
            member++;
        bytes_searched++;
        if (!text[length] || (*member != '\0') != is_in_set)
            return length;
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
size_t(strspn)(const char *text, const char *set) {
    return span(text, set, true);
}

size_t(strcspn)(const char *text, const char *set) {
    return span(text, set, false);
}

char *(strchr)(const char *text, int wanted) {
    text += span(text, (char[]){(char)wanted, '\0'}, false);
    return *text == (char)wanted ? (char *)text : NULL;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static size_t work_of(const char *start, const char *repeated, size_t size) {
    hm_buffer typed = hm_buffer_growing(LIMIT_CHALLENGE_BYTES);
    for (hm_buffer_add(&typed, start); typed.length < size;)
        hm_buffer_add(&typed, repeated);
    bytes_searched = 0;
    hm_list list;
    hm_list_read(&list, typed.text, typed.length, NULL);
    hm_list_free(&list);
    hm_buffer_free(&typed);
    return bytes_searched;
}

TEST(four_times_the_list_is_about_four_times_the_work) {
    enum { SIZE = 1500 };
    static const char *const starts[] = {"", "a: ", "a\t", "a,b,c,d,", "\""};
    static const char *const repeats[] = {"a ",    " ",     ",",     "a,",     "1",      ". ",
                                          "a\t",   "a (",   "| ",    " clue",  "a: b\n", "\"",
                                          "a\"\"", "\"\",", "\"\" ", "\"\"\n", "\"a\n",  "\"a,"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (size_t j = 0; j < COUNT_OF(repeats); j++) {
            size_t small = work_of(starts[i], repeats[j], SIZE);
            size_t large = work_of(starts[i], repeats[j], (size_t)4 * SIZE);
            assert_true(small >= SIZE);
            if (large > 5 * small)
                fail_msg("[%s][%s]...: %zu, then %zu", starts[i], repeats[j], small, large);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_times_the_list_is_about_four_times_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
