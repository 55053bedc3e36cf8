#include "tests/unit/support/table.h"

static size_t one_few_or_many(size_t count) {
    return count == 1 ? 0 : count < 5 ? 1 : 2;
}

TEST(a_reply_takes_its_sentences_and_plural_forms_from_the_catalogue_it_is_given) {
    static const catalogue_entry entries[] = {
        {"How about %c?", {"%c, then?"}},
        {"I count %s letter.", {"One: %s.", "Few: %s.", "Many: %s."}},
    };
    table table;
    table_open(&table, knowledge_british()->solver, 14);
    table.world.catalogue = &(catalogue){entries, COUNT_OF(entries), one_few_or_many};
    assert_string_equal(
        table_say(&table, "4"),
        "Few: 4. Send the places of each letter, like \"1 3\", or \"no\". E, then?");
    assert_non_null(strstr(table_say(&table, "hangman 5"), "Many: 5."));
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_reply_takes_its_sentences_and_plural_forms_from_the_catalogue_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
