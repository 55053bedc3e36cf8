#include "core/solver/analysis.h"
#include "core/solver/beam.h"
#include "tests/unit/support/testing.h"

#include <math.h>
#include <pthread.h>

typedef struct {
    double of[HM_LETTERS_MAX];
} chances;

static chances chances_for(const knowledge *known, const char *board, const char *missed) {
    hm_position position = {.guessed = hm_letters_in(board) | hm_letters_in(missed)};
    assert_true(hm_copy(position.board.cells, sizeof position.board.cells, board));
    chances chances;
    hm_solver_chances(known->solver, &position, chances.of);
    return chances;
}

static char likeliest(const knowledge *known, const char *board, const char *missed) {
    chances chances = chances_for(known, board, missed);
    int best = 0;
    for (int letter = 1; letter < HM_ALPHABET; letter++)
        best = chances.of[letter] > chances.of[best] ? letter : best;
    return (char)('a' + best);
}

static double sum_of(chances chances) {
    double sum = 0;
    for (int letter = 0; letter < HM_ALPHABET; letter++)
        sum += chances.of[letter];
    return sum;
}

/* Some letter is behind each blank, and it is not one that has been guessed. */
static void assert_sound(const knowledge *known, const char *board, const char *missed) {
    chances chances = chances_for(known, board, missed);
    hm_letters guessed = hm_letters_in(board) | hm_letters_in(missed);
    for (int letter = 0; letter < HM_ALPHABET; letter++) {
        double most = guessed >> letter & 1U ? 0 : 1;
        assert_true(chances.of[letter] >= 0 && chances.of[letter] <= most);
    }
    assert_true(sum_of(chances) > 0.999);
}

TEST(it_completes_words_that_it_has_never_seen) {
    const knowledge *british = knowledge_british();
    assert_int_equal(likeliest(british, "s_uonkish", ""), 'q');
    assert_int_equal(likeliest(british, "zorbi_g", ""), 'n');
    assert_int_equal(likeliest(british, "flurbolo_y", ""), 'g');
    assert_int_equal(likeliest(british, "badgerwat_her", ""), 'c');
    assert_int_equal(likeliest(british, "zorblag'_", ""), 's');
}

TEST(it_learns_from_the_dictionary_in_use) {
    knowledge known = knowledge_of("qzx\nqzxqzx\naqzxa\nbqzxb\n");
    assert_int_equal(likeliest(&known, "cq_x", ""), 'z');
    knowledge_free(&known);
}

TEST(the_chances_for_one_blank_add_up_to_one) {
    assert_float_equal(sum_of(chances_for(knowledge_british(), "zorb_", "aes")), 1, 1e-6);
}

TEST(the_last_letter_left_is_certain_and_after_it_none_has_a_chance) {
    const knowledge *british = knowledge_british();
    assert_float_equal(chances_for(british, "____", "abcdefghijklmnopqrstuvwxy").of[25], 1, 1e-6);
    assert_true(sum_of(chances_for(british, "____", "abcdefghijklmnopqrstuvwxyz")) == 0);
}

TEST(the_longest_boards_have_sound_chances) {
    static const char *const patterns[] = {"_", "_ ", "q_ ", "_'", "zqx_", "_-4"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        hm_board board = {{0}};
        for (size_t cell = 0; cell < HM_BOARD_MAX; cell++)
            board.cells[cell] = patterns[i][cell % strlen(patterns[i])];
        assert_sound(knowledge_british(), board.cells, "e");
    }
    hm_board unlikely = {"_"};
    memset(unlikely.cells + 1, 'q', HM_BOARD_MAX - 1);
    assert_sound(knowledge_british(), unlikely.cells, "");
}

TEST(random_boards_have_sound_chances_with_any_dictionary) {
    static const char *const lists[] = {"a", "dog's", "4x4\nx-ray\n'tis\no'clock\nr2d2\na.b.c."};
    static const char cells[] = "______axs'-4. ";
    hm_random random = {1};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        knowledge known = knowledge_of(lists[i]);
        for (int round = 0; round < 300; round++) {
            hm_board board = {{0}};
            size_t length = 1 + hm_random_below(&random, 9);
            for (size_t cell = 0; cell < length; cell++)
                board.cells[cell] = cells[hm_random_below(&random, sizeof cells - 1)];
            board.cells[hm_random_below(&random, length)] = HM_BLANK;
            assert_sound(&known, board.cells, round % 2 ? "dort" : "");
        }
        assert_sound(&known, "4_4 _-q__ '___ _2_2", "x");
        knowledge_free(&known);
    }
}

/* The bar leaves room for tuning. */
TEST(it_wins_most_words_that_are_held_out_of_its_dictionary) {
    const hm_list *all = &knowledge_british()->list;
    hm_buffer words = hm_buffer_growing(SIZE_MAX / 2);
    for (size_t i = 0; i < all->count; i += 2)
        hm_buffer_printf(&words, "%s\n", all->words[i]);
    knowledge known = knowledge_of(words.text);
    hm_random random = {2};
    int won = 0;
    for (int game = 0; game < 200; game++) {
        const char *word = all->words[1 + 2 * hm_random_below(&random, all->count / 2)];
        won += hm_play(known.solver, hm_strategy_named("greedy"), 6, word).won;
    }
    assert_in_range(won, 100, 200);
    knowledge_free(&known);
    hm_buffer_free(&words);
}

static void *play_unseen(void *outcome) {
    *(hm_outcome *)outcome = hm_play(knowledge_british()->solver, hm_strategy_named("greedy"),
                                     HM_ALPHABET, "frumious bandersnatch");
    return NULL;
}

TEST(threads_that_share_the_model_make_the_same_guesses) {
    hm_outcome alone;
    play_unseen(&alone);
    pthread_t threads[4];
    hm_outcome outcomes[COUNT_OF(threads)];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play_unseen, &outcomes[i]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_string_equal(outcomes[i].guesses, alone.guesses);
    }
}

/* A model of random runs of a, b and c, so that even the longest strings recur. */
static hm_ngrams random_ngrams(void) {
    hm_random random = {3};
    hm_symbol text[4000] = {HM_GAP};
    size_t length = 1;
    while (length + 16 < sizeof text) {
        text[length++] = HM_WORD_EDGE;
        for (size_t left = 1 + hm_random_below(&random, 10); left > 0; left--)
            text[length++] = (hm_symbol)hm_random_below(&random, 3);
        text[length++] = HM_WORD_EDGE;
        text[length++] = HM_GAP;
    }
    hm_ngrams ngrams;
    assert_true(hm_ngrams_learn(&ngrams, HM_ALL_LETTERS, text, length));
    return ngrams;
}

TEST(after_any_string_the_symbols_chances_add_up_to_one) {
    hm_ngrams ngrams = random_ngrams();
    for (uint32_t node = 0; node < ngrams.count; node++) {
        double sum = 0;
        for (int symbol = 0; symbol < HM_SYMBOLS; symbol++) {
            hm_cost cost = hm_ngrams_read(&ngrams, &(uint32_t){node}, (hm_symbol)symbol);
            if (symbol < HM_ALPHABET || symbol >= HM_WORD_EDGE)
                sum += exp(-(double)cost / HM_COST_PER_NAT);
        }
        assert_float_equal(sum, 1, 0.005);
    }
    hm_ngrams_free(&ngrams);
}

static hm_cost cost_of(const hm_ngrams *ngrams, const hm_run *run) {
    uint32_t state = hm_ngrams_start(ngrams, run->symbols[0]);
    hm_cost cost = 0;
    for (size_t at = 1; at < run->length; at++)
        cost += hm_ngrams_read(ngrams, &state, run->symbols[at]);
    return cost;
}

/* The beam drops no path at the first of two blanks, so it must agree with brute force. */
TEST(the_beam_finds_the_cheapest_ways_to_fill_two_blanks) {
    hm_ngrams ngrams = random_ngrams();
    hm_run run = {7, {HM_WORD_EDGE, 0, HM_GAP, 1, HM_GAP, 2, HM_WORD_EDGE}};
    hm_run found[HM_BEAM_WIDTH];
    assert_int_equal(hm_beam_complete(&ngrams, &run, HM_ALL_LETTERS, found), HM_BEAM_WIDTH);
    bool is_found[HM_ALPHABET][HM_ALPHABET] = {{false}};
    hm_cost dearest = 0;
    for (const hm_run *each = found; each < found + HM_BEAM_WIDTH; each++) {
        assert_false(is_found[each->symbols[2]][each->symbols[4]]);
        is_found[each->symbols[2]][each->symbols[4]] = true;
        dearest = cost_of(&ngrams, each) > dearest ? cost_of(&ngrams, each) : dearest;
    }
    for (run.symbols[2] = 0; run.symbols[2] < HM_ALPHABET; run.symbols[2]++)
        for (run.symbols[4] = 0; run.symbols[4] < HM_ALPHABET; run.symbols[4]++)
            assert_true(is_found[run.symbols[2]][run.symbols[4]] ||
                        cost_of(&ngrams, &run) >= dearest);
    hm_ngrams_free(&ngrams);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_completes_words_that_it_has_never_seen),
        cmocka_unit_test(it_learns_from_the_dictionary_in_use),
        cmocka_unit_test(the_chances_for_one_blank_add_up_to_one),
        cmocka_unit_test(the_last_letter_left_is_certain_and_after_it_none_has_a_chance),
        cmocka_unit_test(the_longest_boards_have_sound_chances),
        cmocka_unit_test(random_boards_have_sound_chances_with_any_dictionary),
        cmocka_unit_test(it_wins_most_words_that_are_held_out_of_its_dictionary),
        cmocka_unit_test(threads_that_share_the_model_make_the_same_guesses),
        cmocka_unit_test(after_any_string_the_symbols_chances_add_up_to_one),
        cmocka_unit_test(the_beam_finds_the_cheapest_ways_to_fill_two_blanks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
