/* No message makes the bot do more than its budget of work, and ordinary words lose nothing. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/player_guesses.h"
#include "tests/unit/support/table.h"

static const char longest[] =
    "thequickbrownfxjmpsvlazydgthequickbrownfxjmpsvlazydgthequickbrownfxjmpsvlazydgth";

static struct {
    size_t spelt; /* those for which the spelling model was run */
    size_t work;
} counted;

static hm_guess guess_and_count(const hm_solver *solver, const hm_position *position) {
    hm_guess guess = hm_strategy_named("greedy")->guess(solver, position);
    counted.spelt += guess.reason == HM_BY_SPELLING && guess.chances[guess.letter - 'a'] > 0;
    counted.work += hm_solver_work(solver, hm_strategy_named("greedy"), position);
    return guess;
}

static const hm_strategy counting = {.name = "counting", .guess = guess_and_count};

static void open_counting(table *table) {
    table_open(table, knowledge_british()->solver, 1);
    table->world.strategy = &counting;
}

static const char *say_counting(table *table, const char *text) {
    memset(&counted, 0, sizeof counted);
    return table_say(table, "%s", text);
}

static step step_at(table *table, command command) {
    reply_clear(&table->parts);
    step step = {command,
                 .worlds = &table->world,
                 .random = &table->random,
                 .rows = &table->rows,
                 .extras = &table->extras,
                 .conversation = &table->rows.conversation,
                 .match = &table->rows.conversation.match,
                 .player = &table->rows.player,
                 .game = table->game,
                 .reply = &table->parts,
                 .work_left = LIMIT_STEP_WORK};
    step_enter(&step, &table->world);
    step_moved(&step);
    return step;
}

TEST(the_bots_own_score_is_left_out_only_for_a_very_long_unknown_word) {
    static const char *const words[] = {"otter", "quokkas", "snorkelwhacker", longest};
    table table;
    open_counting(&table);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hm_guessing_start(table.game, HM_EASY, words[i], "");
        bool has_score = strstr(say_counting(&table, words[i]), "Playing counting") != NULL;
        assert_int_equal(has_score, words[i] != longest);
        assert_in_range(counted.work, 1, LIMIT_STEP_WORK);
    }
    table_close(&table);
}

TEST(a_rematch_is_not_offered_for_a_word_that_is_too_dear_to_play_out) {
    static const char *const words[] = {"jazz", longest};
    table table;
    table_open(&table, knowledge_british()->solver, 1);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const hm_solver *solver = table.world.solver;
        assert_true(hm_play(solver, hm_strategy_named("expert"), HM_BOT_LIVES, words[i]).won);
        table_say(&table, "hangman %zu", strlen(words[i]));
        step step = step_at(
            &table, (command){VERB_TELL, .board = hm_board_showing(words[i], HM_ALL_LETTERS)});
        after_loss_check_word(&step);
        assert_int_equal(step.match->rematch[0] != '\0', words[i] != longest);
    }
    table_close(&table);
}

TEST(a_start_an_answer_and_why_each_run_the_spelling_model_once) {
    static const char *const messages[] = {"hangman 80", "no", "why", "2 9 30"};
    table table;
    open_counting(&table);
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        say_counting(&table, messages[i]);
        assert_int_equal(counted.spelt, 1);
    }
    table_close(&table);
}

TEST(a_guess_carries_its_chances_and_its_reason_is_known_beforehand) {
    const knowledge *british = knowledge_british();
    hm_random random = {2};
    for (size_t round = 0; round < 300; round++) {
        const char *word = round % 2 ? "blorptastic" : random_word(&british->list, &random);
        hm_position position = {.guessed = (hm_letters)hm_random_next(&random) & HM_ALL_LETTERS};
        position.board = hm_board_showing(word, position.guessed);
        const hm_strategy *strategy = hm_strategy_at(round % hm_strategy_count());
        hm_guess guess = strategy->guess(british->solver, &position);
        assert_int_equal(hm_solver_reason(british->solver, strategy, &position), guess.reason);
        if (guess.reason == HM_BY_READING)
            continue;
        double chances[HM_LETTERS_MAX] = {0};
        if (guess.reason != HM_MOST_FREQUENT)
            hm_solver_chances(british->solver, &position, chances);
        assert_memory_equal(guess.chances, chances, sizeof chances);
    }
}

TEST(a_long_phrase_is_named_within_the_budget) {
    static const char phrase[] = "abstract question mountain keyboard elephant jealousy flexible";
    table table;
    open_counting(&table);
    table_say(&table, "hangman: %s", hm_board_showing(phrase, 0).cells);
    while (!table.rows.conversation.match.named.cells[0]) {
        assert_true(hm_game_is_on(table.game));
        hm_letters asked = hm_game_position(table.game).guessed | hm_letter(table.game->question);
        say_counting(&table, hm_board_showing(phrase, asked).cells);
        assert_in_range(counted.work, 1, LIMIT_STEP_WORK);
    }
    table_close(&table);
}

static hm_list random_list(size_t count) {
    enum { LENGTH = 8 };
    hm_random random = {3};
    hm_buffer text = hm_buffer_growing(count * (LENGTH + 1));
    for (size_t i = 0; i < count * (LENGTH + 1); i++) {
        char letter = (char)('a' + hm_random_below(&random, HM_ALPHABET));
        hm_buffer_add_char(&text, i % (LENGTH + 1) == LENGTH ? '\n' : letter);
    }
    hm_list list;
    assert_int_equal(hm_list_read(&list, text.text, text.length, NULL), HM_OK);
    hm_buffer_free(&text);
    return list;
}

/* Plays the letters as one message does, and returns the work that it was charged. */
static size_t guess_letters(table *table, const char *letters) {
    step step = step_at(table, (command){.verb = VERB_LETTERS});
    hm_copy(step.command.letters, sizeof step.command.letters, letters);
    player_guesses_letters(&step);
    return LIMIT_STEP_WORK - step.work_left;
}

TEST(evil_dodges_among_a_huge_list_within_the_budget_and_not_at_all_for_a_repeat) {
    hm_list list = random_list((size_t)4 * EVIL_INDEX_BUCKET_MAX);
    secrets *huge = secrets_new(language_english, &list);
    table table;
    open_counting(&table);
    secrets_free(table.world.secrets);
    table.world.secrets = huge;
    table_say(&table, "play evil");
    assert_in_range(guess_letters(&table, "e"), 1, LIMIT_STEP_WORK / 4);
    assert_int_equal(guess_letters(&table, "e"), 0);
    guess_letters(&table, "taoin");
    assert_string_equal(hm_game_position(table.game).board.cells, "________");
    assert_in_range(guess_letters(&table, "bcdfghjklmpqrsuvwxyz"), 1, LIMIT_STEP_WORK);
    assert_false(hm_letters_in(table.game->start.cells) & hm_letters_in("etaoin"));
    table_close(&table);
    hm_list_free(&list);
}

static size_t count_fitting(const hm_position *position, const char *const *words, size_t count) {
    size_t fitting = 0;
    for (size_t i = 0; i < count; i++)
        fitting += hm_position_fits(position, words[i]);
    return fitting;
}

TEST(the_index_finds_every_shipped_secret_that_fits) {
    secrets *shipped = secrets_new(language_english, NULL);
    hm_random random = {4};
    for (size_t round = 0; round < 600; round++) {
        const secrets_pool *pool = secrets_for(shipped, HM_EVIL, round % 5 == 0);
        const char *secret = pool->entries[hm_random_below(&random, pool->count)]->word;
        hm_position position = {0};
        for (size_t guesses = round % 7; guesses > 0; guesses--)
            position.guessed |= 1U << hm_random_below(&random, HM_ALPHABET);
        position.board = hm_board_showing(secret, position.guessed);
        const char *found[EVIL_INDEX_FOUND_MAX];
        size_t count = evil_index_find(pool->evil_index, secret, position.guessed, found);
        size_t fitting = 0;
        for (size_t i = 0; i < pool->count; i++)
            fitting += hm_position_fits(&position, pool->entries[i]->word);
        /* The everyday words are found too, and may fill the result. */
        if (count < EVIL_INDEX_FOUND_MAX)
            assert_in_range(count_fitting(&position, found, count), fitting, SIZE_MAX);
    }
    secrets_free(shipped);
}

TEST(the_whole_alphabet_in_one_message_never_spends_the_budget_on_the_shipped_list) {
    table table;
    open_counting(&table);
    hm_guessing_start(table.game, HM_EVIL, "bottle", "");
    assert_in_range(guess_letters(&table, "qjzxvkwfbyghmpdcunltoirase"), 1,
                    LIMIT_STEP_WORK * 3 / 4);
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bots_own_score_is_left_out_only_for_a_very_long_unknown_word),
        cmocka_unit_test(a_rematch_is_not_offered_for_a_word_that_is_too_dear_to_play_out),
        cmocka_unit_test(a_start_an_answer_and_why_each_run_the_spelling_model_once),
        cmocka_unit_test(a_guess_carries_its_chances_and_its_reason_is_known_beforehand),
        cmocka_unit_test(a_long_phrase_is_named_within_the_budget),
        cmocka_unit_test(
            evil_dodges_among_a_huge_list_within_the_budget_and_not_at_all_for_a_repeat),
        cmocka_unit_test(the_index_finds_every_shipped_secret_that_fits),
        cmocka_unit_test(
            the_whole_alphabet_in_one_message_never_spends_the_budget_on_the_shipped_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
