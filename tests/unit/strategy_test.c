#include "tests/unit/support/testing.h"

static hm_outcome play(const knowledge *known, const char *strategy, const char *word) {
    return hm_play(known->solver, hm_strategy_named(strategy), HM_BOT_LIVES, word);
}

/* Keeps the words that have `shown` exactly where `word` does. With "", those of its shape. */
static size_t narrow(const char **array, size_t count, const char *word, const char *shown) {
    hm_board board = hm_board_showing(word, hm_letters_in(shown));
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(hm_board_showing(array[i], hm_letters_in(shown)).cells, board.cells) == 0)
            array[kept++] = array[i];
    return kept;
}

static char most_frequent(const char **array, size_t count, const char *guessed) {
    size_t occurrences[128] = {0};
    for (size_t i = 0; i < count; i++)
        for (const char *at = array[i]; *at; at++)
            occurrences[(int)*at]++;
    int best = 0;
    for (int letter = 'a'; letter <= 'z'; letter++)
        if (!strchr(guessed, letter) && occurrences[letter] > occurrences[best])
            best = letter;
    return (char)best;
}

/* The specified algorithm, step by step, with no index. */
static hm_outcome play_classic_literally(const hm_list *list, const char *word) {
    const char **array = calloc(list->count, sizeof *array);
    memcpy(array, list->words, list->count * sizeof *array);
    size_t count = narrow(array, list->count, word, "");
    hm_outcome outcome = {0};
    for (size_t turn = 0; !outcome.won && outcome.misses < HM_BOT_LIVES; turn++) {
        char letter = most_frequent(array, count, outcome.guesses);
        outcome.guesses[turn] = letter;
        if (strchr(word, letter))
            count = narrow(array, count, word, (char[]){letter, '\0'});
        else
            outcome.misses++;
        outcome.won = (hm_letters_in(word) & ~hm_letters_in(outcome.guesses)) == 0;
    }
    free(array);
    return outcome;
}

static void assert_same(const hm_outcome *one, const hm_outcome *other) {
    assert_string_equal(one->guesses, other->guesses);
    assert_int_equal(one->won, other->won);
    assert_int_equal(one->misses, other->misses);
}

TEST(classic_plays_the_specified_examples) {
    const knowledge *british = knowledge_british();
    assert_string_equal(play(british, "classic", "computing").guesses, "esingrtacompu");
    assert_string_equal(play(british, "classic", "don't").guesses, "saeotnd");
    assert_string_equal(play(british, "classic", "jazz").guesses, "easlrtnmcpdkbg");
    assert_false(play(british, "classic", "jazz").won);
}

TEST(classic_is_its_literal_restatement) {
    const knowledge *british = knowledge_british();
    hm_random random = {1};
    for (int i = 0; i < 150; i++) {
        const char *word = random_word(&british->list, &random);
        hm_outcome fast = play(british, "classic", word);
        hm_outcome slow = play_classic_literally(&british->list, word);
        assert_same(&fast, &slow);
    }
}

TEST(a_miss_narrows_the_words_for_greedy_but_not_for_classic) {
    knowledge known = knowledge_of("ab\nba\naa\ncd");
    assert_string_equal(play(&known, "classic", "cd").guesses, "abcd");
    assert_string_equal(play(&known, "greedy", "cd").guesses, "acd");
    knowledge_free(&known);
}

TEST(classic_plays_a_phrase_as_psychic_does) {
    static const char *const phrases[] = {"harry potter", "\"jazz,\" man!", "yo-yo"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        hm_outcome classic = play(knowledge_british(), "classic", phrases[i]);
        hm_outcome psychic = play(knowledge_british(), "psychic", phrases[i]);
        assert_same(&classic, &psychic);
    }
}

static hm_guess guess_at(const hm_strategy *strategy, hm_board board) {
    hm_position position = {board, .guessed = hm_letters_in(board.cells), .lives = HM_BOT_LIVES};
    return strategy->guess(knowledge_british()->solver, &position);
}

TEST(classic_reads_the_board_once_its_search_array_is_empty) {
    hm_guess guess = guess_at(hm_strategy_named("classic"), (hm_board){"pika__u"});
    assert_int_equal(guess.reason, HM_BY_READING);
    assert_string_equal(guess.word.cells, "pikachu");
}

TEST(every_strategy_names_the_word_by_reading) {
    for (size_t i = 0; i < hm_strategy_count(); i++) {
        const hm_strategy *strategy = hm_strategy_at(i);
        assert_string_equal(guess_at(strategy, (hm_board){"_arry _otter"}).word.cells,
                            "harry potter");
        assert_string_equal(guess_at(strategy, (hm_board){"ele__a_t"}).word.cells, "elephant");
        assert_string_equal(guess_at(strategy, (hm_board){"_a___"}).word.cells, "");
    }
}

static void assert_all_play_as_one(const char *const *words, size_t count) {
    const knowledge *british = knowledge_british();
    hm_outcome *all = test_calloc(count, sizeof *all);
    for (size_t strategy = 0; strategy < hm_strategy_count(); strategy++) {
        assert_int_equal(hm_play_all(british->solver, hm_strategy_at(strategy), HM_BOT_LIVES, words,
                                     count, all, NULL),
                         HM_OK);
        for (size_t i = 0; i < count; i++) {
            hm_outcome one = play(british, hm_strategy_at(strategy)->name, words[i]);
            assert_same(&all[i], &one);
        }
    }
    test_free(all);
}

TEST(playing_a_list_at_once_is_playing_it_word_by_word) {
    hm_random random = {2};
    const char *words[400] = {"zzyzx", "ice cream", "r2d2", "the zzyzx road", "q", "\"jazz\"!"};
    for (size_t i = 6; i < COUNT_OF(words); i++)
        words[i] = random_word(&knowledge_british()->list, &random);
    assert_all_play_as_one(words, COUNT_OF(words));
}

/* Many words share their answers here, so the dictionary is narrowed, for the unknown ones too. */
TEST(playing_neighbouring_words_at_once_is_playing_them_word_by_word) {
    const hm_list *list = &knowledge_british()->list;
    const char *words[1500] = {"labered", "lacings'", "lakeside view", "lazzy", "(lamps)"};
    size_t first = 0;
    while (list->words[first][0] != 'l')
        first++;
    for (size_t i = 5; i < COUNT_OF(words); i++)
        words[i] = list->words[first + i];
    assert_all_play_as_one(words, COUNT_OF(words));
}

TEST(the_index_finds_the_words_that_a_scan_does) {
    const knowledge *british = knowledge_british();
    hm_random random = {3};
    for (int i = 0; i < 60; i++) {
        hm_position position = {0};
        for (int letters = 0; letters < i % 8; letters++)
            position.guessed |= 1U << hm_random_below(&random, HM_ALPHABET);
        position.board = hm_board_showing(random_word(&british->list, &random), position.guessed);
        size_t scanned = 0;
        for (size_t word = 0; word < british->list.count; word++)
            scanned += hm_position_fits(&position, british->list.words[word]);
        assert_int_equal(hm_dictionary_fitting_once(british->dictionary, &position, NULL, NULL),
                         scanned);
    }
}

TEST(a_word_in_capitals_is_played_as_in_lower_case) {
    const hm_solver *solver = knowledge_british()->solver;
    const char *const words[] = {"JAZZ", "Café"};
    const char *const folded[] = {"jazz", "cafe"};
    hm_outcome together[COUNT_OF(words)];
    hm_play_all(solver, hm_strategy_at(0), HM_BOT_LIVES, words, COUNT_OF(words), together, NULL);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hm_outcome expected = hm_play(solver, hm_strategy_at(0), HM_BOT_LIVES, folded[i]);
        assert_string_equal(hm_play(solver, hm_strategy_at(0), HM_BOT_LIVES, words[i]).guesses,
                            expected.guesses);
        assert_string_equal(together[i].guesses, expected.guesses);
    }
}

TEST(moves_in_capitals_are_played_as_in_lower_case) {
    hm_game game;
    hm_guessing_start(&game, HM_EASY, "Otter", "");
    assert_int_equal(hm_guessing_move(&game, &(hm_move){HM_LETTER, 'T', {""}}), HM_RIGHT);
    assert_string_equal(hm_game_position(&game).board.cells, "_tt__");
    assert_int_equal(hm_guessing_move(&game, &(hm_move){HM_LETTER, '7', {""}}), HM_REPEATED);
    assert_int_equal(hm_guessing_move(&game, &(hm_move){HM_WORD, 0, {"OTTER"}}), HM_RIGHT);
    assert_int_equal(hm_game_result(&game), HM_PLAYER_WON);

    const hm_solver *solver = knowledge_british()->solver;
    hm_asking_start(&game, solver, hm_strategy_at(0), &(hm_board){"_____"});
    assert_int_equal(hm_asking_check(&game, HM_ANSWER, &(hm_board){"___E_"}).kind, HM_NO_FAULT);
    hm_asking_move(&game, solver, HM_ANSWER, &(hm_board){"___E_"});
    assert_string_equal(hm_game_position(&game).board.cells, "___e_");
    assert_int_equal(hm_asking_wrong_answer(&game, "OTTER"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_plays_the_specified_examples),
        cmocka_unit_test(classic_is_its_literal_restatement),
        cmocka_unit_test(a_miss_narrows_the_words_for_greedy_but_not_for_classic),
        cmocka_unit_test(classic_plays_a_phrase_as_psychic_does),
        cmocka_unit_test(classic_reads_the_board_once_its_search_array_is_empty),
        cmocka_unit_test(every_strategy_names_the_word_by_reading),
        cmocka_unit_test(playing_a_list_at_once_is_playing_it_word_by_word),
        cmocka_unit_test(playing_neighbouring_words_at_once_is_playing_them_word_by_word),
        cmocka_unit_test(the_index_finds_the_words_that_a_scan_does),
        cmocka_unit_test(a_word_in_capitals_is_played_as_in_lower_case),
        cmocka_unit_test(moves_in_capitals_are_played_as_in_lower_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
