#include "tests/unit/support/testing.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_reads(const char *bytes, size_t length, hm_list_format format,
                         const char *expected) {
    hm_list list;
    assert_int_equal(hm_list_parse(&list, bytes, length, format), HM_OK);
    hm_buffer words = HM_BUFFER(256);
    for (size_t i = 0; i < list.count; i++)
        hm_buffer_printf(&words, "%s%s", i ? "|" : "", list.words[i]);
    assert_string_equal(words.text, expected);
    assert_int_equal(list.skipped, 0);
    hm_list_free(&list);
}

TEST(the_british_list_has_its_known_size) {
    assert_int_equal(knowledge_british()->list.lines, 103494);
    assert_int_equal(knowledge_british()->list.count, 101666);
    assert_int_equal(knowledge_british()->list.skipped, 0);
}

TEST(words_are_folded_and_count_once) {
    assert_reads(BYTES("Æon\nŒuvre\nStraße\nSøren\nŁódź\nDON’T\ncafé\ncafe\u0301\nCAFE\nﬁn"),
                 HM_LIST_PLAIN, "aeon|cafe|don't|fin|lodz|oeuvre|soren|strasse");
}

TEST(every_encoding_gives_the_same_words) {
    static const char words[] = "cafe|it's";
    assert_reads(BYTES("\xef\xbb\xbf"
                       "café\r\nit’s\r\n"),
                 HM_LIST_PLAIN, words);
    assert_reads(BYTES("caf\xe9\r\nit\x92s\r\n\x1a"), HM_LIST_PLAIN, words);
    assert_reads(BYTES("caf\xe9\rit\x92s\r"), HM_LIST_PLAIN, words);
    assert_reads(BYTES("caf\x8e\rit\xd5s\r"), HM_LIST_PLAIN, words);
    assert_reads(BYTES("café\nit\x92s\n"), HM_LIST_PLAIN, words);
    assert_reads(BYTES("\xff\xfe"
                       "c\0a\0f\0\xe9\0\n\0i\0t\0\x19\x20s\0"),
                 HM_LIST_PLAIN, words);
    assert_reads(BYTES("\0c\0a\0f\0\xe9\0\n\0i\0t\x20\x19\0s"), HM_LIST_PLAIN, words);
}

TEST(a_plain_list_sheds_comments_quotes_counts_and_empty_cells) {
    assert_reads(BYTES("# mine\n\n  a  \nb\t12\nc,3\nd; 4.5\n\"e\",\"1,200\"\nf,,\n,,\ng # hard\n"
                       "look,  then leap\n\"say \"\"no\"\"\"\nword"),
                 HM_LIST_PLAIN, "a|b|c|d|e|f|g|look, then leap|say \"no\"|word");
    assert_reads(BYTES("“cat”\n“yes” or “no”"), HM_LIST_PLAIN, "\"yes\" or \"no\"|cat");
}

TEST(a_table_gives_its_first_column_without_the_header) {
    assert_reads(BYTES("Word,note\ncat,\"a pet,\nfurry\"\n\"yes, no\",x\nword,y"), HM_LIST_CSV,
                 "cat|word|yes, no");
    assert_reads(BYTES("word;count\nyes, no;1,5\ncat;2\n"), HM_LIST_CSV, "cat|yes, no");
    assert_reads(BYTES("My list,\n,\nword,note\ncat,pet\n"), HM_LIST_CSV, "cat");
    assert_reads(BYTES("cat\nword\n"), HM_LIST_CSV, "cat|word");
    assert_reads(BYTES("word;count\ncat;2\n"), HM_LIST_TSV, "cat");
    assert_reads(BYTES("yes, no\ncat\n"), HM_LIST_TSV, "cat|yes, no");
    assert_reads(BYTES("sep=|\nword|note\ncat|pet\n"), HM_LIST_CSV, "cat");
    assert_reads(BYTES("yes, no\tpair\ncat\tpet\n"), HM_LIST_TSV, "cat|yes, no");
}

TEST(unplayable_lines_are_counted_and_the_first_is_kept) {
    hm_list list;
    assert_int_equal(hm_list_parse(&list, BYTES("cat\n\nкот\n123\na_b\n"), HM_LIST_PLAIN), HM_OK);
    assert_int_equal(list.count, 1);
    assert_int_equal(list.skipped, 3);
    assert_int_equal(list.first_skipped_line, 3);
    assert_string_equal(list.first_skipped, "кот");
    hm_list_free(&list);
}

TEST(empty_and_binary_files_are_refused) {
    hm_list list;
    assert_int_equal(hm_list_parse(&list, BYTES(""), HM_LIST_PLAIN), HM_NO_WORDS);
    hm_list_free(&list);
    assert_int_equal(hm_list_parse(&list, BYTES("PK\3\4word\n"), HM_LIST_CSV), HM_NOT_TEXT);
    hm_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_british_list_has_its_known_size),
        cmocka_unit_test(words_are_folded_and_count_once),
        cmocka_unit_test(every_encoding_gives_the_same_words),
        cmocka_unit_test(a_plain_list_sheds_comments_quotes_counts_and_empty_cells),
        cmocka_unit_test(a_table_gives_its_first_column_without_the_header),
        cmocka_unit_test(unplayable_lines_are_counted_and_the_first_is_kept),
        cmocka_unit_test(empty_and_binary_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
