#include "core/solver/plan.h"
#include "tests/unit/support/testing.h"

enum { WORDS_MAX = 24, LETTERS = 7, EVERYDAY_WEIGHT = 1000, PLAN_MAX = 1 << 20 };

/* Three-letter words over a small alphabet, so that they are hard to tell apart. */
static knowledge random_knowledge(hm_random *random) {
    hm_buffer text = HM_BUFFER(WORDS_MAX * 4 + 1);
    for (size_t left = 4 + hm_random_below(random, WORDS_MAX - 3); left > 0; left--) {
        for (int cell = 0; cell < 3; cell++)
            hm_buffer_add_char(&text, (char)('a' + hm_random_below(random, LETTERS)));
        hm_buffer_add_char(&text, '\n');
    }
    return knowledge_of(text.text);
}

/* The list's first few words stand for the everyday ones. */
static int weight_of(size_t index, size_t everyday_count) {
    return index < everyday_count ? EVERYDAY_WEIGHT : 1;
}

/* The least loss for the words that fit the position, by trying every order of letters. */
static int brute_force(const hm_list *list, size_t everyday_count, const hm_position *position) {
    size_t fitting[WORDS_MAX];
    size_t count = 0;
    int least = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (hm_position_fits(position, list->words[i])) {
            fitting[count++] = i;
            least += weight_of(i, everyday_count);
        }
    }
    if (position->lives == 0)
        return least;
    if (count == 1)
        return 0;
    for (int letter = 0; letter < LETTERS; letter++) {
        hm_letters guessed = position->guessed | 1U << letter;
        if (guessed == position->guessed)
            continue;
        int loss = 0;
        for (size_t i = 0; i < count && loss < least; i++) {
            const char *word = list->words[fitting[i]];
            bool is_miss = !strchr(word, 'a' + letter);
            hm_position next = {hm_board_showing(word, guessed), guessed,
                                position->lives - is_miss};
            size_t first = 0;
            while (!hm_position_fits(&next, list->words[fitting[first]]))
                first++;
            loss += first == i ? brute_force(list, everyday_count, &next) : 0;
        }
        least = loss < least ? loss : least;
    }
    return least;
}

static int loss_of(const knowledge *known, const char *strategy, int lives, size_t everyday_count) {
    int loss = 0;
    for (size_t i = 0; i < known->list.count; i++)
        if (!hm_play(known->solver, hm_strategy_named(strategy), lives, known->list.words[i]).won)
            loss += weight_of(i, everyday_count);
    return loss;
}

static hm_plan *searched(const knowledge *known, hm_plan_options options) {
    hm_plan *plan = NULL;
    assert_int_equal(hm_plan_search(&plan, known->dictionary, &options, NULL), HM_OK);
    return plan;
}

TEST(with_every_letter_allowed_the_search_finds_the_optimum) {
    hm_random random = {1};
    int greedy_beaten = 0;
    for (int round = 0; round < 200; round++) {
        knowledge known = random_knowledge(&random);
        int lives = 1 + round % 4;
        hm_list everyday = {.words = known.list.words, .count = hm_random_below(&random, 3)};
        hm_plan_options options = {.lives = lives, .breadth = HM_ALPHABET, .everyday = &everyday};
        assert_true(hm_solver_adopt(known.solver, searched(&known, options)));
        int loss = loss_of(&known, "expert", lives, everyday.count);
        hm_position start = {.board = {"___"}, .lives = lives};
        assert_int_equal(loss, brute_force(&known.list, everyday.count, &start));
        greedy_beaten += loss < loss_of(&known, "greedy", lives, everyday.count);
        knowledge_free(&known);
    }
    assert_true(greedy_beaten > 20);
}

TEST(a_search_that_is_narrow_or_cut_short_is_never_worse_than_greedy) {
    hm_random random = {2};
    for (int round = 0; round < 60; round++) {
        hm_buffer text = hm_buffer_growing(PLAN_MAX);
        for (int words = 0; words < 150; words++)
            hm_buffer_printf(&text, "%.4s\n", random_word(&knowledge_british()->list, &random));
        knowledge known = knowledge_of(text.text);
        hm_plan_options options = {
            .lives = 2 + round % 5, .breadth = 1 + round % 3, .effort = 1 + (uint32_t)round / 4};
        assert_true(hm_solver_adopt(known.solver, searched(&known, options)));
        assert_true(loss_of(&known, "expert", options.lives, 0) <=
                    loss_of(&known, "greedy", options.lives, 0));
        knowledge_free(&known);
        hm_buffer_free(&text);
    }
}

/* With one life, greedy's A saves one word of the three that hold it. O saves two. */
static const char trap[] = "ba\nca\nda\nox\nso";

static hm_guess expert_guess(const knowledge *known, hm_position position) {
    return hm_strategy_named("expert")->guess(known->solver, &position);
}

TEST(a_departure_from_greedy_is_marked_and_keeps_the_counts) {
    knowledge known = knowledge_of(trap);
    assert_int_equal(hm_solver_prepare(known.solver, 1, NULL), HM_OK);
    hm_guess guess = expert_guess(&known, (hm_position){.board = {"__"}, .lives = 1});
    assert_int_equal(guess.letter, 'o');
    assert_int_equal(guess.reason, HM_BY_PLAN);
    assert_int_equal(guess.words, 5);
    assert_int_equal(guess.counts['a' - 'a'], 3);
    knowledge_free(&known);
}

TEST(of_the_letters_that_are_sure_the_expert_asks_the_commonest_first) {
    knowledge known = knowledge_of("abz\nbz\nz");
    assert_string_equal(hm_play(known.solver, hm_strategy_named("expert"), 1, "abz").guesses,
                        "zba");
    assert_string_equal(hm_play(known.solver, hm_strategy_named("greedy"), 1, "abz").guesses,
                        "abz");
    knowledge_free(&known);
}

TEST(a_plan_is_not_applied_to_other_lives) {
    knowledge known = knowledge_of(trap);
    assert_int_equal(hm_solver_prepare(known.solver, 1, NULL), HM_OK);
    hm_guess guess = expert_guess(&known, (hm_position){.board = {"__"}, .lives = 2});
    assert_int_equal(guess.letter, 'a');
    assert_int_equal(guess.reason, HM_MOST_LIKELY);
    knowledge_free(&known);
}

TEST(a_plan_is_not_applied_to_another_list) {
    knowledge known = knowledge_of(trap);
    knowledge other = knowledge_of("ba\nca\nfa\nox\nso");
    hm_plan *plan = searched(&known, (hm_plan_options){.lives = 1, .breadth = 2});
    assert_false(hm_solver_adopt(other.solver, plan));
    assert_int_equal(expert_guess(&other, (hm_position){.board = {"__"}, .lives = 1}).letter, 'a');
    knowledge_free(&other);
    knowledge_free(&known);
}

TEST(the_last_open_word_of_a_phrase_follows_the_plan) {
    const knowledge *british = knowledge_british();
    hm_position position = {.lives = HM_BOT_LIVES};
    hm_guess alone;
    for (;; position.guessed |= hm_letter(alone.letter)) {
        position.board = hm_board_showing("jazz", position.guessed);
        position.lives = HM_BOT_LIVES - hm_letters_count(hm_position_missed(&position));
        alone = expert_guess(british, position);
        if (alone.reason == HM_BY_PLAN && (position.guessed & hm_letter('a')))
            break;
        assert_false(hm_board_is_complete(&position.board));
    }
    position.board = hm_board_showing("a \"jazz\"!", position.guessed);
    assert_int_equal(expert_guess(british, position).letter, alone.letter);
    position.board = hm_board_showing("jazz jazz", position.guessed);
    assert_int_equal(expert_guess(british, position).reason, HM_MOST_LIKELY);

    /* A letter that hit only the other word has saved a life. */
    hm_buffer phrase = HM_BUFFER(8);
    position.board = hm_board_showing("jazz", position.guessed);
    hm_buffer_printf(&phrase, "%c jazz", 'a' + __builtin_ctz(hm_position_missed(&position)));
    position.board = hm_board_showing(phrase.text, position.guessed);
    position.lives++;
    assert_int_equal(expert_guess(british, position).reason, HM_MOST_LIKELY);
}

static bool cancel(void *context, size_t done, size_t total) {
    (void)context;
    assert_true(done <= total);
    return false;
}

TEST(a_search_can_be_cancelled) {
    knowledge known = knowledge_of(trap);
    assert_int_equal(hm_solver_prepare(known.solver, 1, &(hm_progress){cancel, NULL}),
                     HM_CANCELLED);
    knowledge_free(&known);
}

static hm_status parse(const char *bytes, size_t length) {
    hm_plan *plan = NULL;
    hm_status status = hm_plan_parse(&plan, NULL, bytes, length);
    assert_int_equal(plan != NULL, status == HM_OK);
    hm_plan_free(plan);
    return status;
}

TEST(a_plan_survives_being_written_and_read) {
    knowledge known = knowledge_of(trap);
    hm_plan *plan = searched(&known, (hm_plan_options){.lives = 1, .breadth = 2});
    hm_buffer text = HM_BUFFER(256);
    hm_plan_write(plan, &text);
    hm_plan_free(plan);
    for (size_t length = 0; length < text.length; length++)
        assert_int_equal(parse(text.text, length), HM_BAD_PLAN);
    assert_int_equal(hm_plan_parse(&plan, NULL, text.text, text.length), HM_OK);
    assert_true(hm_solver_adopt(known.solver, plan));
    assert_int_equal(expert_guess(&known, (hm_position){.board = {"__"}, .lives = 1}).letter, 'o');
    knowledge_free(&known);
}

#define FOR_LIVES(lives) "hangbot plan 1\ndictionary 0123456789abcdef\nlives " lives "\n"
#define ONE_STEP(step) FOR_LIVES("3") "steps 1\n" step "\n"
#define TEN_BLANKS "__________"
#define FORTY_BLANKS TEN_BLANKS TEN_BLANKS TEN_BLANKS TEN_BLANKS

TEST(a_malformed_plan_is_refused) {
    static const char *const sound[] = {
        FOR_LIVES("26") "steps 0\n",
        ONE_STEP("_a_'_ es t"),
        ONE_STEP(FORTY_BLANKS FORTY_BLANKS " - t"),
    };
    static const char *const malformed[] = {
        "hangbot plan 2\ndictionary 0123456789abcdef\nlives 3\nsteps 0\n",
        "hangbot plan 1\ndictionary 123\nlives 3\nsteps 0\n",
        FOR_LIVES("0") "steps 0\n",
        FOR_LIVES("27") "steps 0\n",
        FOR_LIVES("3") "steps 2\n__ - a\n",
        FOR_LIVES("3") "steps 2\n__ - a\n__ - b\n",
        FOR_LIVES("3") "steps 2\n___ - a\n__ - b\n",
        ONE_STEP("_a_ es a"),
        ONE_STEP("_a_ es e"),
        ONE_STEP("_a_ as t"),
        ONE_STEP("_a_ se t"),
        ONE_STEP("_a_ ers t"),
        ONE_STEP("_a_ es T"),
        ONE_STEP("_a_ es tr"),
        ONE_STEP("_a_ es"),
        ONE_STEP("cat es r"),
        ONE_STEP("_\xe9_ es t"),
        ONE_STEP(FORTY_BLANKS FORTY_BLANKS "_ - t"),
    };
    for (size_t i = 0; i < COUNT_OF(sound); i++)
        assert_int_equal(parse(sound[i], strlen(sound[i])), HM_OK);
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_int_equal(parse(malformed[i], strlen(malformed[i])), HM_BAD_PLAN);
    static const char with_nul[] = ONE_STEP("_\0_ es t");
    assert_int_equal(parse(with_nul, sizeof with_nul - 1), HM_BAD_PLAN);
}

TEST(a_plan_is_read_in_its_own_alphabet_only) {
    static const char text[] = ONE_STEP("_ü_ eä ß");
    assert_int_equal(parse(text, strlen(text)), HM_BAD_PLAN);
    hm_plan *plan = NULL;
    assert_int_equal(hm_plan_parse(&plan, hm_alphabet_named("de"), text, strlen(text)), HM_OK);
    assert_int_equal(hm_plan_letter(plan, &(hm_board){"_\372_"}, hm_letters_in("e\370")), '\373');
    hm_plan_free(plan);
    assert_true(hm_plan_is_for(text, 0x0123456789abcdef, 3));
    assert_false(hm_plan_is_for(text, 0x0123456789abcdee, 3));
    assert_false(hm_plan_is_for(FOR_LIVES("13"), 0x0123456789abcdef, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_every_letter_allowed_the_search_finds_the_optimum),
        cmocka_unit_test(a_search_that_is_narrow_or_cut_short_is_never_worse_than_greedy),
        cmocka_unit_test(a_departure_from_greedy_is_marked_and_keeps_the_counts),
        cmocka_unit_test(of_the_letters_that_are_sure_the_expert_asks_the_commonest_first),
        cmocka_unit_test(a_plan_is_not_applied_to_other_lives),
        cmocka_unit_test(a_plan_is_not_applied_to_another_list),
        cmocka_unit_test(the_last_open_word_of_a_phrase_follows_the_plan),
        cmocka_unit_test(a_search_can_be_cancelled),
        cmocka_unit_test(a_plan_survives_being_written_and_read),
        cmocka_unit_test(a_malformed_plan_is_refused),
        cmocka_unit_test(a_plan_is_read_in_its_own_alphabet_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
