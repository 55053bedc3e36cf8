/* The sets in tests/e2e/messages, and the scoring of them. */
#include "tests/unit/support/messages.h"
#include "tests/unit/support/testing.h"

#include <glob.h>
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

static bool passes(const char *path) {
    messages_score score = {0};
    assert_true(messages_score_file(path, &score, NULL));
    size_t not_made = score.at_once.of - score.at_once.count;
    if (score.wrong.of > 0 && score.wrong.count == 0 && 100 * not_made <= 5 * score.wrong.of)
        return true;
    print_error("%s fails:\n", path);
    messages_score_file(path, &score, stderr);
    return false;
}

TEST(no_set_makes_a_wrong_move_and_95_percent_of_each_do_as_labelled) {
    glob_t sets;
    assert_int_equal(glob("tests/e2e/messages/*.tsv", 0, NULL, &sets), 0);
    size_t failed = 0;
    for (size_t i = 0; i < sets.gl_pathc; i++)
        failed += !passes(sets.gl_pathv[i]);
    globfree(&sets);
    assert_int_equal(failed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_move_is_told_from_the_others),
        cmocka_unit_test(a_proposal_is_taken_with_a_yes_and_counted_apart),
        cmocka_unit_test(a_faulty_row_is_refused),
        cmocka_unit_test(no_set_makes_a_wrong_move_and_95_percent_of_each_do_as_labelled),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    messages_unload();
    return failed;
}
