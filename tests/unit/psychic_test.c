/* Psychic's chances, on a made-up English and on the real one. */
#include "core/solver/readings.h"
#include "tests/unit/support/testing.h"

#include <endian.h>
#include <math.h>
#include <stdio.h>

/* Every word of two and of three letters from a, b and c. */
enum { SHORT_WORDS = 9, WORDS = SHORT_WORDS + 27, UNKNOWN = WORDS, PLACES_MAX = 4 };
enum { SHAPE_ROWS = HM_ALPHABET + 3 * HM_CELL_ROWS };

typedef struct {
    uint64_t rows[2][SHAPE_ROWS];
    hm_english_shape shapes[2];
    hm_english_word words[WORDS + 1];
    uint32_t pairs[WORDS * WORDS];
    char text[WORDS * 3];
    char spellings[WORDS][4];
    uint8_t lifts[WORDS][WORDS]; /* every pair's, listed or not */
} made_up;

static uint8_t random_lift(hm_random *random) {
    return (uint8_t)(HM_LIFT_NATS * HM_STEPS_PER_NAT - 24 + (int)hm_random_below(random, 48));
}

static void spell_words(made_up *made) {
    made->shapes[0] = (hm_english_shape){"__", .count = htole32(SHORT_WORDS)};
    made->shapes[1] = (hm_english_shape){"___", htole32(SHORT_WORDS), htole32(WORDS - SHORT_WORDS),
                                         htole32(2 * SHORT_WORDS), htole32(SHAPE_ROWS)};
    char *text = made->text;
    for (size_t word = 0; word < WORDS; word++) {
        size_t is_long = word >= SHORT_WORDS;
        size_t place = word - is_long * SHORT_WORDS;
        for (size_t cell = 0, rest = place; cell < 2 + is_long; cell++, rest /= 3) {
            made->spellings[word][cell] = *text++ = (char)('a' + rest % 3);
            uint64_t bit = htole64(UINT64_C(1) << place);
            made->rows[is_long][rest % 3] |= bit;
            if (rest % 3 > 0)
                made->rows[is_long][HM_ALPHABET + cell * HM_CELL_ROWS + rest % 3 - 1] |= bit;
        }
    }
}

static void make_up(made_up *made, hm_english *english, hm_random *random) {
    *made = (made_up){0};
    spell_words(made);
    uint32_t pairs = 0;
    for (size_t word = 0; word < WORDS; word++) {
        made->words[word] =
            (hm_english_word){htole32(pairs), .alone = UINT8_MAX,
                              .among = (uint8_t)(100 + hm_random_below(random, 24)),
                              .backoff = random_lift(random), .ending = random_lift(random)};
        for (uint32_t next = 0; next < WORDS; next++) {
            bool is_listed = hm_random_below(random, 3) == 0;
            made->lifts[word][next] = is_listed ? random_lift(random) : made->words[word].backoff;
            if (is_listed)
                made->pairs[pairs++] = htole32(next << HM_COST_BITS | made->lifts[word][next]);
        }
    }
    made->words[WORDS].first_pair = htole32(pairs);
    static const _Alignas(8) char empty_image[sizeof(hm_english_header) + sizeof(hm_english_word)];
    *english = hm_english_over(empty_image);
    english->rows = made->rows[0];
    english->shapes = made->shapes;
    english->shape_count = COUNT_OF(made->shapes);
    english->words = made->words;
    english->pairs = made->pairs;
    english->text = made->text;
}

typedef struct {
    const made_up *made;
    const hm_english *english;
    size_t places;
    double priors[PLACES_MAX][WORDS + 1]; /* 0 for a word that does not fit */
    double sums[PLACES_MAX][WORDS + 1];
} brute_force;

/* Sums the weights of all the readings that go on from `before`, which have `weight` so far. */
static double sum_readings(brute_force *sum, size_t place, size_t before, double weight) {
    const hm_english_word *last = before == UNKNOWN ? NULL : &sum->made->words[before];
    if (place == sum->places)
        return weight * (last ? sum->english->lifts[last->ending] : 1);
    double total = 0;
    for (size_t word = 0; word <= UNKNOWN; word++) {
        double next = weight * sum->priors[place][word];
        if (last)
            next *= sum->english
                        ->lifts[word == UNKNOWN ? last->backoff : sum->made->lifts[before][word]];
        double all = next > 0 ? sum_readings(sum, place + 1, word, next) : 0;
        sum->sums[place][word] += all;
        total += all;
    }
    return total;
}

static void check_phrase(const made_up *made, const hm_solver *solver, hm_random *random) {
    brute_force sum = {made, solver->english, .places = 2 + hm_random_below(random, 3)};
    hm_position position = {.guessed = hm_letter((char)('a' + hm_random_below(random, 4)))};
    position.guessed |= hm_random_below(random, 3) ? 0 : hm_letter('b');
    hm_buffer phrase = HM_BUFFER(HM_BOARD_MAX);
    for (size_t place = 0; place < sum.places; place++) {
        const char *word = made->spellings[hm_random_below(random, WORDS)];
        hm_buffer_printf(&phrase, "%s%s", place ? " " : "", word);
        hm_position alone = {hm_board_showing(word, position.guessed), .guessed = position.guessed};
        for (size_t other = 0; other < WORDS; other++)
            if (hm_position_fits(&alone, made->spellings[other]))
                sum.priors[place][other] = solver->english->chances[made->words[other].among];
    }
    position.board = hm_board_showing(phrase.text, position.guessed);

    static hm_readings readings;
    hm_readings_gather(&readings, solver, &position, 0);
    hm_readings_weigh(&readings, solver->english);
    assert_int_equal(readings.count, sum.places);
    for (size_t place = 0; place < sum.places; place++) {
        const hm_slot *slot = &readings.slots[place];
        sum.priors[place][UNKNOWN] = slot->words[slot->count - 1].prior;
    }
    double total = sum_readings(&sum, 0, UNKNOWN, 1);
    for (size_t place = 0; place < sum.places; place++) {
        double chances[WORDS + 1] = {0};
        const hm_slot *slot = &readings.slots[place];
        for (const hm_candidate_word *word = slot->words; word < slot->words + slot->count; word++)
            chances[word->text ? word->number : UNKNOWN] = word->chance;
        for (size_t word = 0; word <= UNKNOWN; word++)
            assert_true(fabs(chances[word] - sum.sums[place][word] / total) < 1e-5);
    }
}

TEST(the_chances_in_a_phrase_are_the_sum_over_every_reading) {
    knowledge small = knowledge_of("zzzz");
    small.solver->vocabulary = HM_ALL_ENGLISH;
    hm_random random = {1};
    static made_up made;
    for (int round = 0; round < 100; round++) {
        make_up(&made, small.solver->english, &random);
        check_phrase(&made, small.solver, &random);
    }
    knowledge_free(&small);
}

static hm_guess guess_at(const hm_solver *solver, const char *board, const char *missed) {
    hm_position position = {.guessed = hm_letters_in(board) | hm_letters_in(missed),
                            .lives = HM_BOT_LIVES};
    hm_copy(position.board.cells, sizeof position.board.cells, board);
    return hm_strategy_named("psychic")->guess(solver, &position);
}

TEST(it_reads_a_phrase_as_a_phrase) {
    const hm_solver *solver = knowledge_british()->solver;
    assert_int_equal(guess_at(solver, "piece of ca_e", "").letter, 'k');
    assert_string_equal(guess_at(solver, "_arr_ _otter", "").word.cells, "harry potter");
    assert_string_equal(guess_at(solver, "____ ____", "").word.cells, "");
}

TEST(a_search_for_naming_stops_early_only_where_a_whole_one_would_name_nothing) {
    enum { TRIALS = 1500 };
    const hm_solver *solver = knowledge_british()->solver;
    const hm_dictionary *dictionary = hm_solver_dictionary(solver);
    hm_random random = {1};
    size_t named = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const char *word = hm_dictionary_words(
            dictionary)[hm_random_below(&random, hm_dictionary_size(dictionary))];
        hm_letters guessed = hm_letter('e');
        for (size_t more = 4 + hm_random_below(&random, 12); more > 0; more--)
            guessed |= hm_letter((char)('a' + hm_random_below(&random, HM_ALPHABET)));
        hm_position position = {hm_board_showing(word, guessed), .guessed = guessed,
                                .lives = HM_BOT_LIVES};
        hm_board whole = hm_psychic_guess(solver, &position).word;
        assert_string_equal(hm_psychic_word(solver, &position).cells, whole.cells);
        named += whole.cells[0] != '\0';
    }
    assert_in_range(named, TRIALS / 10, TRIALS - TRIALS / 10);
}

TEST(it_wins_common_words_names_and_american_spellings) {
    static const char *const words[] = {"mom", "pajamas", "pikachu", "jazz"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_true(hm_play(knowledge_british()->solver, hm_strategy_named("psychic"), HM_BOT_LIVES,
                            words[i])
                        .won);
}

TEST(it_loses_few_short_everyday_words) {
    FILE *file = fopen("data/solver/everyday.txt", "r");
    assert_non_null(file);
    size_t played = 0;
    size_t lost = 0;
    for (char word[HM_BOARD_MAX]; fgets(word, sizeof word, file);) {
        word[strcspn(word, "\n")] = '\0';
        if (strlen(word) > 4)
            continue;
        played++;
        lost +=
            !hm_play(knowledge_british()->solver, hm_strategy_named("psychic"), HM_BOT_LIVES, word)
                 .won;
    }
    fclose(file);
    assert_true(played > 2000);
    assert_in_range(lost, 0, 10);
}

TEST(with_a_dictionary_of_ones_own_it_knows_only_that_and_prefers_its_common_words) {
    knowledge own = knowledge_of("cab\ncat\ncaq");
    assert_int_equal(guess_at(own.solver, "ca_", "t").counts['q' - 'a'], 1);
    hm_solver_learn_english(own.solver, HM_ITS_DICTIONARY);
    hm_guess guess = guess_at(own.solver, "ca_", "");
    assert_int_equal(guess.words, 3);
    assert_int_equal(guess.letter, 't');
    assert_true(guess.chances['b' - 'a'] > guess.chances['q' - 'a']);
    knowledge_free(&own);
}

TEST(any_board_gets_a_new_letter_from_a_bounded_number_of_words) {
    hm_random random = {2};
    for (int round = 0; round < 200; round++) {
        hm_buffer text = HM_BUFFER(HM_BOARD_MAX + 1);
        for (size_t words = 1 + hm_random_below(&random, 30); words > 0; words--)
            hm_buffer_printf(&text, "%s%s", text.length ? " " : "",
                             random_word(&knowledge_british()->list, &random));
        hm_position position = {.lives = HM_BOT_LIVES};
        for (size_t guesses = hm_random_below(&random, 8); guesses > 0; guesses--)
            position.guessed |= 1U << hm_random_below(&random, HM_ALPHABET);
        position.board = hm_board_showing(text.text, position.guessed);
        hm_guess guess =
            hm_strategy_named("psychic")->guess(knowledge_british()->solver, &position);
        assert_true(hm_letter(guess.letter) & ~position.guessed);
        assert_in_range(guess.words, 0, HM_READINGS_MAX);
        for (int letter = 0; letter < HM_ALPHABET; letter++)
            assert_true(guess.chances[letter] >= 0 && guess.chances[letter] < 1.001);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chances_in_a_phrase_are_the_sum_over_every_reading),
        cmocka_unit_test(it_reads_a_phrase_as_a_phrase),
        cmocka_unit_test(a_search_for_naming_stops_early_only_where_a_whole_one_would_name_nothing),
        cmocka_unit_test(it_wins_common_words_names_and_american_spellings),
        cmocka_unit_test(it_loses_few_short_everyday_words),
        cmocka_unit_test(
            with_a_dictionary_of_ones_own_it_knows_only_that_and_prefers_its_common_words),
        cmocka_unit_test(any_board_gets_a_new_letter_from_a_bounded_number_of_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
