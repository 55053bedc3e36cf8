/* The sets in tests/e2e/messages, and the scoring of them. */
#include "tests/unit/support/messages.h"
#include "tests/unit/support/testing.h"

#include <glob.h>

#define SETS "tests/e2e/messages/"
#include <unistd.h>

/* Scores the rows as an English set. Returns false if they are refused. */
static bool score_rows(const char *rows, messages_score *score) {
    char path[] = P_tmpdir "/hangbot-set-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, rows, strlen(rows)), strlen(rows));
    close(file);
    *score = (messages_score){0};
    bool is_scored = messages_score_file(path, score, NULL);
    unlink(path);
    return is_scored;
}

static void assert_share(messages_share share, size_t count, size_t of) {
    assert_int_equal(share.count, count);
    assert_int_equal(share.of, of);
}

TEST(each_kind_of_move_is_told_from_the_others) {
    static const char *const rows[][2] = {
        {"idle\thangman 3 5", "shape:3 5"},
        {"idle\tplay hard", "play:hard"},
        {"asked\tno", "miss"},
        {"slipped\t1", "board:re_____"},
        {"phrase\t4 7", "board:___e __e"},
        {"room\tw", "letters:w"},
        {"guessing\twalrus", "win"},
        {"guessing\tguess walnut", "wrong"},
        {"guessing\thint", "hint"},
        {"guessing\tgive up", "giveup"},
        {"over\tstats", "same"},
    };
    for (size_t sent = 0; sent < COUNT_OF(rows); sent++)
        for (size_t label = 0; label < COUNT_OF(rows); label++) {
            hm_buffer row = HM_BUFFER(100);
            hm_buffer_printf(&row, "%s\t%s\n", rows[sent][0], rows[label][1]);
            messages_score score;
            assert_true(score_rows(row.text, &score));
            bool has_moved = strcmp(rows[sent][1], "same") != 0;
            assert_share(score.wrong, has_moved && sent != label, 1);
            assert_int_equal(score.at_once.count, has_moved && sent == label);
        }
}

TEST(a_proposal_is_taken_with_a_yes_and_counted_apart) {
    messages_score score;
    assert_true(score_rows("slipped\tstop\tgiveup\n"
                           "slipped\tstop\tsame\n"
                           "asked\tno\tmiss\n"
                           "asked\tzz zz zz zz zz\tmiss\n",
                           &score));
    assert_share(score.wrong, 0, 4);
    assert_share(score.at_once, 1, 3);
    assert_share(score.short_at_once, 1, 2);
    assert_share(score.after_yes, 2, 3);
    assert_share(score.proposed, 1, 1);
}

TEST(a_faulty_row_is_refused) {
    messages_score score;
    assert_false(score_rows("idle\tplay\n", &score));
    assert_false(score_rows("lost\tplay\tplay\n", &score));
    assert_false(score_rows("idle\tplay\tplays\n", &score));
}

static bool reaches(messages_share share, size_t percent) {
    return share.of > 0 && 100 * share.count >= percent * share.of;
}

static messages_score score_sets(const char *pattern) {
    glob_t sets;
    assert_int_equal(glob(pattern, 0, NULL, &sets), 0);
    messages_score score = {0};
    for (size_t i = 0; i < sets.gl_pathc; i++) {
        assert_true(messages_score_file(sets.gl_pathv[i], &score, NULL));
        if (score.wrong.count > 0)
            fail_msg("%s makes a wrong move; see scripts/score-messages -v", sets.gl_pathv[i]);
    }
    globfree(&sets);
    return score;
}

TEST(no_set_makes_a_wrong_move_and_each_language_seldom_asks) {
    static const char *const languages[] = {SETS "[0-9n]*.tsv", SETS "fr-*.tsv", SETS "de-*.tsv",
                                            SETS "es-*.tsv"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        messages_score score = score_sets(languages[i]);
        if (!reaches(score.at_once, 85) || !reaches(score.short_at_once, 96) ||
            !reaches(score.after_yes, 96))
            fail_msg("%s makes too few of its moves", languages[i]);
    }
    assert_true(reaches(score_sets(SETS "tricky*.tsv").after_yes, 80));
}

TEST(what_a_message_refuses_is_not_even_proposed) {
    assert_int_equal(score_sets(SETS "*refusals.tsv").proposed.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_move_is_told_from_the_others),
        cmocka_unit_test(a_proposal_is_taken_with_a_yes_and_counted_apart),
        cmocka_unit_test(a_faulty_row_is_refused),
        cmocka_unit_test(no_set_makes_a_wrong_move_and_each_language_seldom_asks),
        cmocka_unit_test(what_a_message_refuses_is_not_even_proposed),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    messages_unload();
    return failed;
}
