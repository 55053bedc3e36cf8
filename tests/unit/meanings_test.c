#include "server/chat/games/define.h"
#include "server/content/meanings.h"
#include "tests/unit/support/testing.h"

#include <stdio.h>
#include <string.h>

static void assert_means(const char *word, const char *wanted_base, const char *part_of_meaning) {
    hm_buffer base = HM_BUFFER(HM_BOARD_MAX + 1);
    hm_buffer meaning = HM_BUFFER(MEANING_MAX + 1);
    if (!meanings_find(word, &base, &meaning) || !strstr(meaning.text, part_of_meaning))
        fail_msg("\"%s\" means \"%s\"", word, meaning.text);
    assert_string_equal(base.text, wanted_base);
    assert_true(meaning.length > 0 && !meaning.overflowed);
}

TEST(a_word_or_phrase_is_its_own_base) {
    assert_means("otter", "otter", "mammal");
    assert_means("ice cream", "ice cream", "frozen dessert");
}

TEST(an_inflection_leads_to_its_base) {
    assert_means("otters", "otter", "mammal");
    assert_means("otter's", "otter", "mammal");
    assert_means("ran", "run", "move fast");
    assert_means("happier", "happy", "joy");
}

TEST(an_inflection_keeps_its_part_of_speech) {
    assert_means("ducks", "duck", "bird");
    assert_means("ducked", "duck", "move");
}

TEST(an_unknown_word_adds_nothing) {
    const char *unknown[] = {"", "'s", "!", "otte", "otterz", "otter\t", "zzzz", "\xc3\xa9"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++) {
        hm_buffer text = HM_BUFFER(MEANING_MAX + 1);
        assert_false(meanings_find(unknown[i], &text, &text));
        assert_int_equal(text.length, 0);
    }
}

TEST(every_line_of_the_file_is_found) {
    FILE *file = fopen("data/meanings.tsv", "r");
    assert_non_null(file);
    char line[2 * HM_BOARD_MAX + MEANING_MAX + 4];
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        const char *word = strsep(&rest, "\t");
        const char *base = strsep(&rest, "\t");
        assert_means(word, *base ? base : word, strsep(&rest, "\n"));
    }
    assert_int_equal(fclose(file), 0);
}

/* No word of the shipped block list has a meaning, so this has a list of its own. */
TEST(define_is_not_suggested_for_a_blocked_word) {
    char blocked[] = "#\notter\n";
    chat_world world = {.alphabet = hm_alphabet_named("en"), .blocklist.words = blocked};
    store_match match = {.game = {.mode = HM_PLAYER_GUESSES, .alphabet = world.alphabet}};
    match.game.start = (hm_board){"heron"};
    assert_true(define_knows_last(&world, &match));
    match.game.start = (hm_board){"otter"};
    assert_false(define_knows_last(&world, &match));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_or_phrase_is_its_own_base),
        cmocka_unit_test(an_inflection_leads_to_its_base),
        cmocka_unit_test(an_inflection_keeps_its_part_of_speech),
        cmocka_unit_test(an_unknown_word_adds_nothing),
        cmocka_unit_test(every_line_of_the_file_is_found),
        cmocka_unit_test(define_is_not_suggested_for_a_blocked_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
