#include "core/words/alphabets.h"
#include "tests/unit/support/testing.h"

static hm_board fold(const char *name, const char *text) {
    hm_board board;
    hm_buffer cells = hm_buffer_over(board.cells, sizeof board.cells);
    assert_int_equal(hm_fold_in(hm_alphabet_named(name), text, strlen(text), &cells), HM_OK);
    return board;
}

TEST(each_alphabet_has_a_cell_of_its_own_for_each_letter) {
    static const int sizes[] = {26, 26, 30, 27, 29, 32, 29, 32, 24};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const hm_alphabet *alphabet = hm_alphabet_at(i);
        assert_int_equal(strlen(alphabet->cells), sizes[i]);
        assert_int_equal(hm_letters_count(hm_alphabet_letters(alphabet)), sizes[i]);
        hm_buffer small = HM_BUFFER(128);
        hm_buffer capitals = HM_BUFFER(128);
        hm_unfold(alphabet, alphabet->cells, &small);
        hm_unfold_capitals(alphabet, alphabet->cells, "", HM_JOINED, &capitals);
        assert_string_equal(fold(alphabet->name, small.text).cells, alphabet->cells);
        assert_string_equal(fold(alphabet->name, capitals.text).cells, alphabet->cells);
    }
    assert_null(hm_alphabet_at(COUNT_OF(sizes)));
}

TEST(folding_keeps_an_alphabets_letters_and_only_then_strips_marks) {
    static const char *const rows[][3] = {
        {"fr", "Élève ÇA cœur", "eleve ca coeur"},
        {"es", "AÑO an\u0303o pingüino", "año año pinguino"},
        {"de", "STRAẞE Straße U\u0308bel Café", "straße straße übel cafe"},
        {"sv", "ÅSNA idé", "åsna ide"},
        {"pl", "ŻÓŁĆ", "żółć"},
        {"tr", "IŞIK İz I\u0307z hâlâ", "ışık iz iz hala"},
        {"ru", "ЁЖ Йод и\u0306од", "еж йод йод"},
        {"ru", "KOT, cop", "кот, сор"},
        {"el", "Λόγος ΛΟΓΟΣ ΐ", "λογος λογος ι"},
        {"es", "¿Qué tal?", "que tal?"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        hm_buffer text = HM_BUFFER(128);
        hm_unfold(hm_alphabet_named(rows[i][0]), fold(rows[i][0], rows[i][1]).cells, &text);
        assert_string_equal(text.text, rows[i][2]);
    }
}

TEST(a_letter_of_another_alphabet_cannot_be_played) {
    assert_true(hm_alphabet_can_play(fold("ru", "слон").cells));
    assert_false(hm_alphabet_can_play(fold("ru", "slon").cells));
    assert_false(hm_alphabet_can_play(fold("pl", "quiz").cells));
    assert_false(hm_alphabet_can_play(fold("de", "слон").cells));
}

TEST(capitals_have_the_accents_of_the_spelling_wherever_a_letter_shows) {
    static const struct {
        const char *alphabet, *spelling, *shown, *by_cell, *joined;
    } rows[] = {
        {"fr", "élève", "e", "É_È_E", "É_È_E"},
        {"fr", "« l’e\u0301té »", "lt", "\" L'_T_ \"", "\" L'_T_ \""},
        {"fr", "cœur brisé", "cobeurbis", "COEUR BRISÉ", "CŒUR BRISÉ"},
        {"fr", "œuvré", "e", "_E___É", "_E___É"},
        {"de", "Straße", "ße", "____ẞE", "____ẞE"},
        {"en", "Straße", "strae", "STRASSE", "STRASSE"},
        {"tr", "iğne", "iğ", "İĞ__", "İĞ__"},
        {"ru", "ёж", "е", "Ё_", "Ё_"},
        {"el", "λόγος", "οσ", "_Ο_ΟΣ", "_Ο_ΟΣ"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const hm_alphabet *alphabet = hm_alphabet_named(rows[i].alphabet);
        hm_board board = hm_board_showing(fold(alphabet->name, rows[i].spelling).cells,
                                          hm_letters_in(fold(alphabet->name, rows[i].shown).cells));
        hm_buffer text = HM_BUFFER(128);
        hm_unfold_capitals(alphabet, board.cells, rows[i].spelling, HM_CELL_BY_CELL, &text);
        assert_string_equal(text.text, rows[i].by_cell);
        hm_buffer_clear(&text);
        hm_unfold_capitals(alphabet, board.cells, rows[i].spelling, HM_JOINED, &text);
        assert_string_equal(text.text, rows[i].joined);
    }
}

static hm_dictionary *dictionary_in(const char *alphabet, const char *words) {
    hm_list list;
    hm_list_options options = {.alphabet = hm_alphabet_named(alphabet)};
    assert_int_equal(hm_list_read(&list, words, strlen(words), &options), HM_OK);
    hm_dictionary *dictionary = hm_dictionary_new(&list);
    hm_list_free(&list);
    return dictionary;
}

TEST(a_tie_goes_to_the_first_letter_in_the_alphabets_own_order) {
    hm_dictionary *dictionary = dictionary_in("es", "ñ\no\nz\n");
    hm_solver *solver = hm_solver_new(dictionary);
    for (size_t i = 0; i < 2; i++)
        assert_string_equal(hm_play(solver, hm_strategy_at(i), 13, "z").guesses,
                            fold("es", "ñoz").cells);
    hm_solver_free(solver);
    hm_dictionary_free(dictionary);
}

TEST(every_strategy_asks_each_letter_of_every_alphabet_once_and_no_other) {
    for (size_t i = 0; hm_alphabet_at(i); i++) {
        const hm_alphabet *alphabet = hm_alphabet_at(i);
        hm_dictionary *dictionary = dictionary_in(alphabet->name, "a\n");
        hm_solver *solver = hm_solver_new(dictionary);
        hm_solver_learn_english(solver, HM_ITS_DICTIONARY);
        assert_int_equal(hm_solver_prepare(solver, 13, NULL), HM_OK);
        for (size_t strategy = 0; strategy < hm_strategy_count(); strategy++) {
            hm_outcome outcome = hm_play(solver, hm_strategy_at(strategy), 1, alphabet->cells);
            assert_true(outcome.won);
            assert_int_equal(strlen(outcome.guesses), strlen(alphabet->cells));
        }
        hm_solver_free(solver);
        hm_dictionary_free(dictionary);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_alphabet_has_a_cell_of_its_own_for_each_letter),
        cmocka_unit_test(folding_keeps_an_alphabets_letters_and_only_then_strips_marks),
        cmocka_unit_test(a_letter_of_another_alphabet_cannot_be_played),
        cmocka_unit_test(capitals_have_the_accents_of_the_spelling_wherever_a_letter_shows),
        cmocka_unit_test(a_tie_goes_to_the_first_letter_in_the_alphabets_own_order),
        cmocka_unit_test(every_strategy_asks_each_letter_of_every_alphabet_once_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
