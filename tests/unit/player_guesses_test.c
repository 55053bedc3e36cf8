/* Seeded properties of the game in which the player guesses. */
#include "server/chat/view/show.h"
#include "server/content/blocklist.h"
#include "tests/unit/support/table.h"

static void play_at_random(table *table, const secrets_pool *pool) {
    hm_position position = hm_game_position(table->game);
    size_t choice = hm_random_below(&table->random, 12);
    const char *word = pool->entries[hm_random_below(&table->random, pool->count)]->word;
    for (size_t i = 0; choice == 1 && i < pool->count; i++)
        if (hm_position_fits(&position, pool->entries[i]->word))
            word = pool->entries[i]->word;
    if (choice == 0)
        table_say(table, "hint");
    else if (choice == 1)
        table_say(table, "guess %s", word);
    else
        table_say(table, "%c", (char)('a' + hm_random_below(&table->random, HM_ALPHABET)));
}

TEST(the_word_that_evil_names_agrees_with_every_answer_it_gave) {
    table table;
    table_open(&table, knowledge_british()->solver, 7);
    const secrets_pool *pool = secrets_for(table.world.secrets, HM_EVIL, false);
    for (int game = 0; game < 150; game++) {
        hm_position shown[HM_MOVES_MAX + 1];
        table_say(&table, "play evil");
        shown[0] = hm_game_position(table.game);
        while (hm_game_is_on(table.game)) {
            play_at_random(&table, pool);
            shown[table.game->move_count] = hm_game_position(table.game);
        }
        assert_non_null(strstr(table.reply, show_capitals(NULL, table.game->start.cells).text));
        for (size_t moves = 0; moves <= table.game->move_count; moves++) {
            hm_position honest = hm_game_position_after(table.game, moves);
            assert_string_equal(honest.board.cells, shown[moves].board.cells);
            assert_int_equal(honest.lives, shown[moves].lives);
        }
    }
    table_close(&table);
}

TEST(evil_may_dodge_to_an_everyday_word_but_never_to_a_blocked_one) {
    table table;
    table_open(&table, knowledge_british()->solver, 7);
    const evil_index *index = secrets_for(table.world.secrets, HM_EVIL, false)->evil_index;
    const hm_list *list = &knowledge_british()->list;
    const char *found[EVIL_INDEX_FOUND_MAX];
    assert_int_equal(evil_index_find(index, "mutual", HM_ANY_LETTER, found), 1);
    size_t blocked = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!blocklist_catches(&table.world.blocklist, list->words[i]))
            continue;
        blocked++;
        for (size_t left = evil_index_find(index, list->words[i], HM_ANY_LETTER, found); left > 0;)
            assert_string_not_equal(found[--left], list->words[i]);
    }
    assert_in_range(blocked, 50, SIZE_MAX);
    table_close(&table);
}

TEST(the_clue_is_hidden_until_the_free_hint) {
    table table;
    table_open(&table, knowledge_british()->solver, 7);
    const char *const starts[] = {"play easy", "play hard", "play phrase", "play music"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        table_say(&table, "%s", starts[i]);
        const char *clue =
            secrets_clue(table.world.secrets, &(hm_entry){.word = table.game->start.cells,
                                                          .category = table.game->category});
        assert_null(strstr(table.reply, clue));
        assert_non_null(strstr(table_say(&table, "hint"), clue));
        assert_int_equal(hm_game_position(table.game).lives, table.game->lives);
        table_say(&table, "hint");
        assert_int_equal(hm_game_position(table.game).lives, table.game->lives - 1);
    }
    table_close(&table);
}

TEST(evil_keeps_the_most_words_but_takes_the_last_life_if_it_can) {
    static const char *const words[] = {"bat", "cat", "hat", "dog"};
    hm_move guess = {.kind = HM_LETTER, .letter = 'a'};
    hm_random random = {8};
    hm_game game;
    hm_guessing_start(&game, HM_EVIL, "dog", "");
    hm_guessing_dodge(&game, &guess, words, COUNT_OF(words), &random);
    assert_string_equal(game.start.cells + 1, "at");
    game.lives = 1;
    hm_guessing_dodge(&game, &guess, words, COUNT_OF(words), &random);
    assert_string_equal(game.start.cells, "dog");
}

/* Another secret that has given the same answers, and gives the same to `text` if it is a letter.
 */
static hm_board twin_of(const hm_game *game, const char *text) {
    hm_letters known = hm_game_position(game).guessed | (text[1] ? 0 : hm_letter(text[0]));
    hm_board twin = game->start;
    for (char *cell = twin.cells; *cell; cell++) {
        if (hm_letter(*cell) & ~known)
            do
                *cell = *cell == 'z' ? 'a' : (char)(*cell + 1);
            while (hm_letter(*cell) & known);
    }
    return twin;
}

/* So it cannot leak in any form: spaced, in small letters, or a letter at a time. */
TEST(until_the_end_a_reply_is_the_same_whatever_the_hidden_letters_are) {
    static const char *const asides[] = {"why",   "define",   "board", "stats",
                                         "rules", "category", "undo"};
    static table table;
    static struct table saved;
    table_open(&table, knowledge_british()->solver, 9);
    for (size_t game = 0; game < 90; game++) {
        table_say(&table, "play %s", hm_level_of((hm_difficulty)(game % HM_EVIL))->name);
        hm_board secret = table.game->start;
        assert_null(strstr(table.reply, show_capitals(NULL, secret.cells).text));
        assert_non_null(
            strstr(table.reply, show_spaced(hm_board_showing(secret.cells, 0).cells).text));
        while (hm_game_is_on(table.game)) {
            size_t pick = hm_random_below(&table.random, HM_ALPHABET + COUNT_OF(asides));
            const char *text = pick < HM_ALPHABET ? (char[]){(char)('a' + pick), '\0'}
                                                  : asides[pick - HM_ALPHABET];
            saved = table;
            table.game->start = twin_of(table.game, text);
            char twins_reply[sizeof table.reply];
            hm_copy(twins_reply, sizeof twins_reply, table_say(&table, "/%s", text));
            table = saved;
            table_say(&table, "/%s", text);
            if (hm_game_is_on(table.game))
                assert_string_equal(table.reply, twins_reply);
        }
        assert_non_null(strstr(table.reply, show_capitals(NULL, secret.cells).text));
    }
    table_close(&table);
}

TEST(each_miss_draws_a_stroke_and_the_last_completes_the_gallows) {
    static const char whole[] = " +---+\n |/  |\n |   O\n |  /|\\\n |  / \\\n=======\n";
    table table;
    table_open(&table, knowledge_british()->solver, 10);
    for (hm_difficulty level = 0; level < HM_EVIL; level++) {
        hm_guessing_start(table.game, level, "zzz", "");
        char before[sizeof whole] = "";
        for (int miss = 1; miss <= hm_level_of(level)->lives; miss++) {
            const char *picture = strchr(table_say(&table, "%c", 'a' + miss), '\n') + 1;
            int length = (int)(strstr(picture, "_ _ _") - picture);
            assert_int_not_equal(strncmp(picture, before, (size_t)length), 0);
            hm_buffer kept = hm_buffer_over(before, sizeof before);
            hm_buffer_printf(&kept, "%.*s", length, picture);
            assert_int_equal(strcmp(before, whole) == 0, miss == hm_level_of(level)->lives);
        }
    }
    table_close(&table);
}

static hm_entry entries[256];

static secrets_pool pool_of(size_t count) {
    static const hm_entry *pointers[COUNT_OF(entries)];
    assert_in_range(count, 1, COUNT_OF(entries));
    for (size_t i = 0; i < count; i++) {
        entries[i].word = knowledge_british()->list.words[i];
        pointers[i] = &entries[i];
    }
    return (secrets_pool){.entries = pointers, .count = count};
}

TEST(secrets_are_drawn_evenly) {
    enum { WORDS = 150, EXPECTED = 200 };
    secrets_pool pool = pool_of(WORDS);
    hm_random random = {11};
    double draws[WORDS] = {0};
    for (int i = 0; i < WORDS * EXPECTED; i++)
        draws[(size_t)(secrets_draw(&pool, 0, (char[STORE_RECENT_SIZE]){0}, &random) - entries)]++;
    double chi_squared = 0;
    for (int word = 0; word < WORDS; word++)
        chi_squared += (draws[word] - EXPECTED) * (draws[word] - EXPECTED) / EXPECTED;
    /* An even source exceeds 208 once in a thousand seeds. */
    assert_true(chi_squared < 208);
}

TEST(no_secret_repeats_until_a_short_list_is_used_up) {
    hm_random random = {12};
    for (size_t count = 1; count <= 100; count += 9) {
        secrets_pool pool = pool_of(count);
        char recent[STORE_RECENT_SIZE] = "";
        bool was_drawn[100] = {false};
        size_t drawn = 0;
        for (size_t i = 0; i < count; i++) {
            drawn = (size_t)(secrets_draw(&pool, 0, recent, &random) - entries);
            assert_false(was_drawn[drawn]);
            was_drawn[drawn] = true;
        }
        assert_int_equal((size_t)(secrets_draw(&pool, 0, recent, &random) - entries) == drawn,
                         count == 1);
    }
}

TEST(the_block_list_sees_through_disguises_but_not_into_innocent_words) {
    blocklist list = blocklist_of(language_english, NULL);
    assert_true(blocklist_catches_prose(&list, "xXFuckerXx"));
    hm_buffer named = HM_BUFFER(32);
    assert_false(blocklist_names(&list, "Blue tits, and Moby Dick", &named));
    assert_true(blocklist_names(&list, "a blue tit, a Dick", &named));
    assert_string_equal(named.text, "dick");
    assert_true(blocklist_catches(&list, "oh, shit!") && blocklist_catches(&list, "s h-i t") &&
                blocklist_catches(&list, "sh1t"));
    assert_false(blocklist_catches(&list, "scunthorpe's hit") ||
                 blocklist_catches(&list, "pen is"));
    free(list.words);
}

TEST(every_letter_alone_is_a_guess_in_private_and_in_a_room) {
    static const char *const forms[][2] = {
        {"", ""}, {"", "?"}, {"/", ""}, {"is there an ", "?"}, {"", " please"}};
    table table;
    table_open(&table, knowledge_british()->solver, 15);
    for (size_t i = 0; i < 2 * COUNT_OF(forms) * HM_ALPHABET; i++) {
        char letter = (char)('a' + i % HM_ALPHABET);
        const char *const *form = forms[i / HM_ALPHABET % COUNT_OF(forms)];
        hm_copy(table.message.room, sizeof table.message.room,
                i < COUNT_OF(forms) * HM_ALPHABET ? "" : "room");
        hm_guessing_start(table.game, HM_EASY, "otter", "");
        table_say(&table, "%s%c%s", form[0], letter, form[1]);
        if (hm_game_position(table.game).guessed != hm_letter(letter))
            fail_msg("\"%s\" is not taken for %c", table.message.text, letter);
    }
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_word_that_evil_names_agrees_with_every_answer_it_gave),
        cmocka_unit_test(evil_may_dodge_to_an_everyday_word_but_never_to_a_blocked_one),
        cmocka_unit_test(the_clue_is_hidden_until_the_free_hint),
        cmocka_unit_test(evil_keeps_the_most_words_but_takes_the_last_life_if_it_can),
        cmocka_unit_test(until_the_end_a_reply_is_the_same_whatever_the_hidden_letters_are),
        cmocka_unit_test(each_miss_draws_a_stroke_and_the_last_completes_the_gallows),
        cmocka_unit_test(secrets_are_drawn_evenly),
        cmocka_unit_test(no_secret_repeats_until_a_short_list_is_used_up),
        cmocka_unit_test(the_block_list_sees_through_disguises_but_not_into_innocent_words),
        cmocka_unit_test(every_letter_alone_is_a_guess_in_private_and_in_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
