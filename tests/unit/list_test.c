#include "tests/unit/support/testing.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_reads(const char *bytes, size_t length, const char *expected) {
    hm_list list;
    assert_int_equal(hm_list_read(&list, bytes, length, NULL), HM_OK);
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
                 "aeon|cafe|don't|fin|lodz|oeuvre|soren|strasse");
}

TEST(every_line_end_gives_the_same_words) {
    static const char words[] = "cafe|it's";
    assert_reads(BYTES("\xef\xbb\xbf"
                       "café\r\nit’s\r\n"),
                 words);
    assert_reads(BYTES("café\rit’s\r\x1a"), words);
}

TEST(a_plain_list_sheds_comments_quotes_counts_and_empty_cells) {
    assert_reads(BYTES("# mine\n\n  a  \nb\t12\nc,3\nd; 4.5\n\"e\",\"1,200\"\nf,,\n,,\ng # hard\n"
                       "look,  then leap\n\"say \"\"no\"\"\"\nword"),
                 "a|b|c|d|e|f|g|look, then leap|say \"no\"|word");
    assert_reads(BYTES("“cat”\n“yes” or “no”"), "\"yes\" or \"no\"|cat");
}

TEST(a_table_gives_its_first_column_without_the_header) {
    assert_reads(BYTES("Word,note\ncat,\"a pet,\nfurry\"\n\"yes, no\",x\nword,y"),
                 "cat|word|yes, no");
    assert_reads(BYTES("word;count\nyes, no;1,5\ncat;2\n"), "cat|yes, no");
    assert_reads(BYTES("My list,\n,\nword,note\ncat,pet\n"), "cat");
    assert_reads(BYTES("cat\nword\n"), "cat|word");
    assert_reads(BYTES("word;count\ncat;2\n"), "cat");
    assert_reads(BYTES("yes, no\ncat\n"), "cat|yes, no");
    assert_reads(BYTES("sep=|\nword|note\ncat|pet\n"), "cat");
    assert_reads(BYTES("yes, no\tpair\ncat\tpet\n"), "cat|yes, no");
}

TEST(unplayable_lines_are_counted_and_the_first_is_kept) {
    hm_list list;
    assert_int_equal(hm_list_read(&list, BYTES("cat\n\nкот\n123\na_b\nox\nant\nbee\n"), NULL),
                     HM_OK);
    assert_int_equal(list.count, 4);
    assert_int_equal(list.skipped, 3);
    assert_int_equal(list.set_aside[0].line, 3);
    assert_string_equal(list.set_aside[0].text, "кот");
    assert_int_equal(list.set_aside[0].cause, HM_ASIDE_ALPHABET);
    assert_int_equal(list.set_aside[1].cause, HM_ASIDE_NO_LETTER);
    assert_int_equal(list.set_aside[2].cause, HM_ASIDE_MARKS);
    assert_int_equal(list.set_aside[2].line, 5);
    hm_list_free(&list);
}

TEST(empty_and_binary_files_are_refused) {
    hm_list list;
    assert_int_equal(hm_list_read(&list, BYTES(""), NULL), HM_NO_WORDS);
    hm_list_free(&list);
    assert_int_equal(hm_list_read(&list, BYTES("PK\3\4word\n"), NULL), HM_NOT_TEXT);
    hm_list_free(&list);
}

/* Compares the entries, as "word/clue/category/level" less any last slashes, and a note. */
static void assert_entries(const char *text, hm_list_options options, const char *expected,
                           const char *warning) {
    hm_list list;
    assert_int_equal(hm_list_read(&list, text, strlen(text), &options), HM_OK);
    hm_buffer found = HM_BUFFER(512);
    for (const hm_entry *entry = list.entries; entry < list.entries + list.count; entry++) {
        hm_buffer_printf(&found, "%s%s/%s/%s/%s", found.length ? "|" : "", entry->word, entry->clue,
                         entry->category, entry->level);
        while (found.text[found.length - 1] == '/')
            found.text[--found.length] = '\0';
    }
    assert_string_equal(found.text, expected);
    assert_int_equal(list.warning_count, warning != NULL);
    assert_true(!warning || strstr(list.warnings[0].text, warning));
    hm_list_free(&list);
}

static void assert_refuses(const char *text, hm_list_options options, const char *cause) {
    hm_list list;
    assert_int_not_equal(hm_list_read(&list, text, strlen(text), &options), HM_OK);
    assert_non_null(strstr(list.refusal.text, cause));
    hm_list_free(&list);
}

static const hm_list_options plain = {0};

TEST(entries_keep_their_order_and_the_first_of_any_repeats) {
    assert_entries("word,clue\nzoo,one\nant,two\nZOO,three\nbee", plain, "zoo/one|ant/two|bee",
                   NULL);
}

TEST(a_clue_is_as_written_but_on_one_line) {
    assert_entries("word,clue\ncafé,\" Où \"\"on\"\"\n\tboit\x7f\u2028\u00a0\"", plain,
                   "cafe/Où \"on\" boit", NULL);
}

TEST(a_header_names_the_columns) {
    assert_entries("LEVEL;Categories;Hints;Answer\nMedium;Pets;purrs;cat\n3;;;ox", plain,
                   "cat/purrs/Pets/moderate|ox///hard", NULL);
    assert_entries("Spellings,\nYear 4,Mrs Hill\n#,Word (English):\n1,cat", plain, "cat", NULL);
    assert_entries("Category,Title\nFilm,Jaws\nFilm,Up", plain, "jaws//Film|up//Film", NULL);
    assert_entries("| Word | Meaning |\n|---|---|\n| cat | purrs |", plain, "cat/purrs", NULL);
    assert_entries("word,clue\ncat,purrs\nword,clue\nox,", plain, "cat/purrs|ox", NULL);
    assert_entries("word,clue\nword,clues have one", plain, "word/clues have one", NULL);
    assert_entries("word,level\ncat,B2", plain, "cat", "levels other than");
    assert_entries("word,Remarks\ncat,checked", plain, "cat", NULL);
}

TEST(columns_headed_by_levels_hold_words_of_those_levels) {
    assert_entries("Easy,Difficult\ncup,lynx\n,myrrh", plain, "cup///easy|lynx///hard|myrrh///hard",
                   NULL);
    assert_entries("Easy,Hard\ncup,lynx", (hm_list_options){.column = "hard"}, "lynx///hard", NULL);
    assert_entries("Easy,Hard\ncup,lynx", (hm_list_options){.column = "easy"}, "cup///easy", NULL);
}

TEST(a_table_with_no_known_header_says_what_it_left) {
    assert_entries("cat,purrs,pets\nox,pulls,farm", plain, "cat/purrs|ox/pulls", "3 (\"pets\")");
    assert_entries("rank,lemma\n1,the\n2,of", plain, "the|of", NULL);
    assert_refuses("pets,cat\npets,dog", plain, "repeats");
    assert_entries("English,French\ncat,chat", (hm_list_options){.column = "french"}, "chat", NULL);
    assert_entries("cat\ndog", (hm_list_options){.column = "2"}, "cat|dog", NULL);
}

TEST(a_plain_list_loses_its_numbering_and_bullets) {
    assert_entries("1. ant\n(2) bee\nc) cat\n• dog\n- eel\n3.14 pie", plain,
                   "ant|bee|cat|dog|eel|3.14 pie", NULL);
    assert_entries("  500 the\n  300 of\n  20 and", plain, "the|of|and", NULL);
    assert_entries("12 angry men\n101 dalmatians", plain, "12 angry men|101 dalmatians", NULL);
    assert_entries("1.\tant: small\n2.\tbee: busy", plain, "ant/small|bee/busy", NULL);
}

TEST(a_mark_in_every_line_parts_words_from_clues) {
    assert_entries("otter, swims\nice cream, cold", plain, "otter/swims|ice cream/cold", NULL);
    assert_entries("otter – swims: fast\nox – pulls: hard", plain,
                   "otter/swims: fast|ox/pulls: hard", NULL);
    assert_entries("otter (n.) swims\nox (pulls)", plain, "otter/(n.) swims|ox/pulls", NULL);
    assert_entries("otter;\"swims\nfast\"\nox;pulls", plain, "otter/swims fast|ox/pulls", NULL);
    assert_entries("the 1,234\nof 1e-5", plain, "the|of", NULL);
    assert_entries("and/or\nant\nox", plain, "ant|ox", "a mark that no secret has");
}

TEST(the_layout_is_that_of_most_lines) {
    assert_entries("easy come, easy go\nwaste not, want not", plain,
                   "easy come, easy go|waste not, want not", NULL);
    assert_entries("otter: swims\nox", plain, "otter/swims|ox", NULL);
    assert_entries("otter: swims\nox", (hm_list_options){.column = "1"}, "otter/swims|ox", NULL);
    assert_entries("Pets: cat, dog, rat", plain, "pets/cat, dog, rat", NULL);
    assert_entries("Question,Answer\nWhat swims?,otter", plain, "otter/What swims?", NULL);
    assert_entries("Pets:\ncat\ndog", plain, "cat//Pets|dog//Pets", NULL);
    assert_entries("pêche\npéché\nPÊCHE", (hm_list_options){.keeps_accents = true}, "peche|peche",
                   NULL);
}

TEST(one_line_is_split_only_at_three_commas) {
    assert_entries("rock, paper, scissors", plain, "rock, paper, scissors", "Is it three words?");
    assert_entries("apollo 13", plain, "apollo 13", NULL);
    assert_entries("otter: swims", plain, "otter/swims", NULL);
    assert_entries("a, b, \"c, d\", e", plain, "a|b|c, d|e", NULL);
}

TEST(brackets_within_a_phrase_do_not_start_a_clue) {
    assert_refuses("rock (and) roll", plain, "a mark that no secret has: rock (and) roll");
    assert_refuses("rock [and] roll", plain, "a mark that no secret has: rock [and] roll");
    assert_entries("otter (swims)\nrock (and) roll\nox (pulls)", plain, "otter/swims|ox/pulls",
                   "line 2: rock (and) roll");
    assert_entries("otter (n.) swims", plain, "otter/(n.) swims", NULL);
    assert_entries("otter (noun) swims\nox (noun) pulls", plain,
                   "otter/(noun) swims|ox/(noun) pulls", NULL);
}

TEST(a_week_may_list_its_words_on_its_own_line) {
    assert_entries("Week 1: cat, dog", plain, "cat|dog", NULL);
    assert_entries("- Week 1: cat, dog\n- Week 2: hen, owl", plain, "cat|dog|hen|owl", NULL);
    assert_entries("1. Week 1: cat, dog\n2. Week 2: hen, owl", plain, "cat|dog|hen|owl", NULL);
    assert_entries("Spellings\nWeek 1: cat, ice cream\nWeek 2: ox, hen, ant, bee\nWeek 3: eel, "
                   "elk\nWeek 4: owl",
                   plain, "cat|ice cream|ox|hen|ant|bee|eel|elk|owl", NULL);
    assert_entries("Week 1: birds, beasts\notter: swims", plain, "otter/swims", NULL);
    assert_entries("Week 1: Pets\ncat\ndog", plain, "cat|dog", NULL);
    assert_refuses("Week 1 - cat", plain, "only headings");
    assert_refuses("Birds:\nWeek 1\nWeek 2", plain, "only headings");
}

TEST(a_refusal_names_its_cause) {
    assert_refuses("\xef\xbb\xbf [\n \"cat\"]", plain, "JSON");
    assert_refuses("<words><w>cat</w></words>", plain, "XML");
    assert_refuses("PK\3\4", plain, "spreadsheet");
    assert_refuses("word,clue,category,level", plain, "only a header");
    assert_refuses("γάτα", plain, "another alphabet");
    assert_refuses(
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", plain,
        "too long");
    assert_refuses("word,clue\ncat,purrs", (hm_list_options){.column = "3"}, "no such column");
    assert_refuses("caf\xe9", (hm_list_options){.encoding = "UTF-8"}, "as UTF-8");
}

TEST(an_encoding_is_named_and_never_guessed) {
    assert_entries("\xb3\xf3\x64\x9f", (hm_list_options){.encoding = "CP1250"}, "lodz", NULL);
    assert_refuses("caf\xe9", plain, "WINDOWS-1252");
    assert_refuses("\xe0", (hm_list_options){.alphabet = hm_alphabet_named("ru")}, "WINDOWS-1251");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_british_list_has_its_known_size),
        cmocka_unit_test(words_are_folded_and_count_once),
        cmocka_unit_test(every_line_end_gives_the_same_words),
        cmocka_unit_test(a_plain_list_sheds_comments_quotes_counts_and_empty_cells),
        cmocka_unit_test(a_table_gives_its_first_column_without_the_header),
        cmocka_unit_test(unplayable_lines_are_counted_and_the_first_is_kept),
        cmocka_unit_test(empty_and_binary_files_are_refused),
        cmocka_unit_test(entries_keep_their_order_and_the_first_of_any_repeats),
        cmocka_unit_test(a_clue_is_as_written_but_on_one_line),
        cmocka_unit_test(a_header_names_the_columns),
        cmocka_unit_test(columns_headed_by_levels_hold_words_of_those_levels),
        cmocka_unit_test(a_table_with_no_known_header_says_what_it_left),
        cmocka_unit_test(a_plain_list_loses_its_numbering_and_bullets),
        cmocka_unit_test(a_mark_in_every_line_parts_words_from_clues),
        cmocka_unit_test(the_layout_is_that_of_most_lines),
        cmocka_unit_test(one_line_is_split_only_at_three_commas),
        cmocka_unit_test(brackets_within_a_phrase_do_not_start_a_clue),
        cmocka_unit_test(a_week_may_list_its_words_on_its_own_line),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(an_encoding_is_named_and_never_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
