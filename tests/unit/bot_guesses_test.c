/* Seeded properties of the game in which the bot asks, played through the chat step. */
#include "core/solver/analysis.h"
#include "server/chat/view/show.h"
#include "server/content/blocklist.h"
#include "tests/unit/support/table.h"

enum { GAMES = 300 };

static hm_board truthful_board(const table *table, const char *word) {
    return hm_board_showing(word, hm_game_position(table->game).guessed |
                                      hm_letter(table->game->question));
}

static void answer_by_places(table *table, const char *word) {
    hm_buffer places = HM_BUFFER(256);
    for (size_t cell = 0; word[cell]; cell++)
        if (word[cell] == table->game->question)
            hm_buffer_printf(&places, "%zu ", hm_count_places(word, cell + 1));
    table_say(table, "%s", places.length ? places.text : "no.");
}

static void answer_honestly(table *table, const char *word) {
    hm_board board = truthful_board(table, word);
    size_t style = hm_random_below(&table->random, 7);
    if (style == 0) {
        answer_by_places(table, word);
        return;
    }
    shown capitals = show_capitals(NULL, board.cells);
    shown typed = style == 1 ? show_spaced(capitals.text) : capitals;
    for (char *at = typed.text; *at && style > 2; at++)
        if (*at == HM_BLANK)
            *at = "-*.?"[style - 3];
    table_say(table, "%s", typed.text);
}

/* Now and then a phrase, or a word that is not in the dictionary. */
static hm_board start_game(table *table) {
    const hm_list *list = &knowledge_british()->list;
    hm_board secret;
    hm_buffer text = hm_buffer_over(secret.cells, sizeof secret.cells);
    hm_buffer_add(&text, random_word(list, &table->random));
    size_t kind = hm_random_below(&table->random, 6);
    if (kind < 2)
        hm_buffer_printf(&text, "%s%s", kind ? " " : "q", random_word(list, &table->random));
    hm_board shape = hm_board_showing(secret.cells, 0);
    table_say(table, "hangman: %s", show_to_type(NULL, &shape).text);
    return secret;
}

static void assert_same_position(const hm_game *one, const hm_game *other) {
    hm_position first = hm_game_position(one);
    hm_position second = hm_game_position(other);
    assert_string_equal(first.board.cells, second.board.cells);
    assert_int_equal(first.guessed, second.guessed);
    assert_int_equal(first.lives, second.lives);
    assert_int_equal(one->question, other->question);
}

static void for_each_game(void (*check)(table *table, const char *word)) {
    table table;
    table_open(&table, knowledge_british()->solver, 4);
    for (size_t game = 0; game < GAMES; game++) {
        table.world.strategy = hm_strategy_at(game % hm_strategy_count());
        hm_board secret = start_game(&table);
        check(&table, secret.cells);
    }
    table_close(&table);
}

static void check_ending(table *table, const char *word) {
    hm_outcome expected = hm_play(table->world.solver, table->world.strategy, HM_BOT_LIVES, word);
    for (const char *letter = expected.guesses; *letter; letter++) {
        assert_int_equal(table->game->question, *letter);
        int64_t used = table->rows.conversation.remarks_used;
        answer_honestly(table, word);
        assert_int_equal(table->rows.conversation.remarks_used & used, used);
    }
    assert_non_null(strstr(table->reply, expected.won ? "I win!" : "You win!"));
}

TEST(an_honest_game_ends_as_the_solver_says_and_remembers_its_remarks) {
    for_each_game(check_ending);
}

static void check_undo(table *table, const char *word) {
    while (hm_game_is_on(table->game)) {
        hm_game before = *table->game;
        store_record record = table->rows.player.records[HM_BOT_GUESSES];
        answer_honestly(table, word);
        table_say(table, "/undo");
        assert_same_position(table->game, &before);
        assert_memory_equal(&table->rows.player.records[HM_BOT_GUESSES], &record, sizeof record);
        answer_honestly(table, word);
    }
}

TEST(undo_restores_the_position_and_the_record) {
    for_each_game(check_undo);
}

static size_t fixes_offered;

static void check_mistakes(table *table, const char *word) {
    for (; hm_game_is_on(table->game); answer_honestly(table, word)) {
        hm_board board = truthful_board(table, word);
        hm_board longer = {{0}};
        hm_buffer text = hm_buffer_over(longer.cells, sizeof longer.cells);
        hm_buffer_printf(&text, "_%s", board.cells);
        hm_board wrong_letter = board;
        wrong_letter.cells[0] = word[0] == 'q' || table->game->question == 'q' ? 'x' : 'q';
        if (wrong_letter.cells[0] == table->game->question ||
            wrong_letter.cells[0] == board.cells[0])
            wrong_letter.cells[0] = 'j';
        /* In a board with no other blank, an x is read as one. */
        if (hm_board_is_complete(&wrong_letter))
            wrong_letter = longer;
        const char *mistakes[] = {longer.cells, wrong_letter.cells,   "99", "yes!",
                                  "",           "pardon me, old bean"};
        hm_game before = *table->game;
        int64_t turn = table->rows.conversation.turn;
        const char *mistake = mistakes[hm_random_below(&table->random, COUNT_OF(mistakes))];
        table_say(table, "%s", mistake);
        if (table->rows.conversation.turn != turn)
            fail_msg("for %s, \"%s\" moved: %s", word, mistake, table->reply);

        /* A fix that is offered is accepted. */
        const char *fix = strstr(table->reply, "\nfix ");
        if (fix) {
            fixes_offered++;
            table_say(table, "%.*s", (int)strcspn(fix + 1, "\n"), fix + 1);
            assert_int_equal(table->game->move_count, before.move_count + 1);
            table_say(table, "/undo");
        }
        assert_same_position(table->game, &before);
    }
}

TEST(a_mistake_changes_nothing) {
    for_each_game(check_mistakes);
    assert_in_range(fixes_offered, GAMES / 2, SIZE_MAX);
}

TEST(a_game_takes_any_number_of_fixes) {
    table table;
    table_open(&table, knowledge_british()->solver, 5);
    table_say(&table, "hangman 5");
    table_say(&table, "no");
    char question = table.game->question;
    for (size_t fixes = 0; fixes < (size_t)3 * HM_MOVES_MAX; fixes++) {
        hm_board board = {"______"};
        board.cells[2 + fixes % 5] = '\0';
        bool has_hit = fixes % 2;
        board.cells[0] = has_hit ? table.game->moves[0].letter : (char)HM_BLANK;
        table_say(&table, "fix %s", board.cells);
        hm_position position = hm_game_position(table.game);
        assert_string_equal(position.board.cells, board.cells);
        assert_int_equal(position.lives, HM_BOT_LIVES - !has_hit);
        assert_int_equal(table.game->question, question);
    }
    assert_non_null(strstr(table_say(&table, "give up"), "I win!"));
    table_close(&table);
}

TEST(blanks_left_after_the_whole_alphabet_are_a_mistake) {
    table table;
    table_open(&table, knowledge_british()->solver, 6);
    table_say(&table, "hangman 27");
    for (int place = 1; place <= HM_ALPHABET; place++)
        table_say(&table, "%d", place);
    assert_non_null(strstr(table.reply, "whole alphabet"));
    assert_non_null(strstr(table_say(&table, "26 27"), "I win!"));
    table_close(&table);
}

static void assert_same_ending(const store_rows *one, const store_rows *other) {
    const hm_game *first = &one->conversation.match.game;
    const hm_game *second = &other->conversation.match.game;
    assert_int_equal(hm_game_result(first), hm_game_result(second));
    assert_int_equal(first->move_count, second->move_count);
    for (size_t i = 0; i < first->move_count; i++) {
        assert_int_equal(first->moves[i].kind, second->moves[i].kind);
        assert_int_equal(first->moves[i].letter, second->moves[i].letter);
        assert_string_equal(first->moves[i].text.cells, second->moves[i].text.cells);
    }
    assert_memory_equal(one->player.records, other->player.records, sizeof one->player.records);
}

TEST(no_remark_comes_twice_in_a_game) {
    table table;
    table_open(&table, knowledge_british()->solver, 4);
    const char *said[HM_MOVES_MAX];
    size_t count = 0;
    int64_t used = 0;
    while ((said[count] = remarks_draw(table.world.remarks, REMARK_HIT, &table.random, &used))) {
        for (size_t i = 0; i < count; i++)
            assert_string_not_equal(said[i], said[count]);
        assert_in_range(++count, 1, HM_MOVES_MAX - 1);
    }
    assert_true(count > 10);
    table_close(&table);
}

static size_t confirmations;

static void check_confirming(table *table, const char *word) {
    static const char *const ways[] = {"that's it", "that is my word", "/that's it", "you got it!"};
    const hm_board *named = &table->rows.conversation.match.named;
    size_t answers = 1;
    for (; hm_game_is_on(table->game) && strcmp(named->cells, word) != 0; answers++)
        answer_honestly(table, word);
    bool is_named = hm_game_is_on(table->game);
    hm_outcome outcome = hm_play(table->world.solver, table->world.strategy, HM_BOT_LIVES, word);
    if (!blocklist_catches(&table->world.blocklist, word))
        assert_int_equal(hm_count_answers(&outcome), answers - !is_named);
    if (!is_named)
        return;
    store_rows at_naming = table->rows;
    while (hm_game_is_on(table->game))
        answer_honestly(table, word);
    store_rows answered = table->rows;
    assert_in_range(answered.conversation.match.game.move_count -
                        at_naming.conversation.match.game.move_count,
                    2, HM_ALPHABET);

    table->rows = at_naming;
    table_say(table, "%s", ways[confirmations++ % COUNT_OF(ways)]);
    assert_non_null(strstr(table->reply, "I win!"));
    assert_int_equal(hm_game_position(table->game).lives,
                     hm_game_position(&at_naming.conversation.match.game).lives);
    assert_string_equal(hm_game_position(table->game).board.cells, word);
    assert_memory_equal(table->rows.player.records, answered.player.records,
                        sizeof answered.player.records);
    table_say(table, "/undo");
    assert_same_ending(&table->rows, &at_naming);
    assert_string_equal(named->cells, word);
}

TEST(confirming_a_named_word_ends_the_game_as_it_stands_and_one_undo_takes_it_back) {
    for_each_game(check_confirming);
    assert_true(confirmations > GAMES / 3);
}

/* Each result is "w", "l", or "-" if it does not stand. */
static store_record record_of(const char *results) {
    store_record record = {0};
    for (const char *result = results; *result; result++) {
        record.played += *result != '-';
        record.won += *result == 'w';
        record.streak = *result == 'l' ? 0 : record.streak + (*result == 'w');
        record.best_streak += record.streak > record.best_streak;
    }
    return record;
}

TEST(the_record_stays_true_whichever_games_are_undone) {
    enum { ROOMS = 3, ROUNDS = 40, STEPS = 14 };
    table table;
    table_open(&table, knowledge_british()->solver, 13);
    for (int round = 0; round < ROUNDS; round++) {
        static store_conversation rooms[ROOMS];
        memset(rooms, 0, sizeof rooms);
        table.rows.player = (store_player){0};
        char results[STEPS + 1] = "";
        int last_result[ROOMS] = {-1, -1, -1};
        for (int at = 0; at < STEPS; at++) {
            size_t room = hm_random_below(&table.random, ROOMS);
            hm_copy(table.message.room, sizeof table.message.room,
                    (char[]){(char)('a' + room), '\0'});
            table.rows.conversation = rooms[room];
            if (last_result[room] >= 0 && hm_random_below(&table.random, 2)) {
                table_say(&table, "undo");
                results[last_result[room]] = results[at] = '-';
                last_result[room] = -1;
            } else {
                results[at] = hm_random_below(&table.random, 3) ? 'w' : 'l';
                for (table_say(&table, "hangman 1"); hm_game_is_on(table.game);)
                    table_say(&table, results[at] == 'w' ? "0" : "1");
                last_result[room] = at;
            }
            rooms[room] = table.rows.conversation;
            store_record expected = record_of(results);
            assert_memory_equal(&table.rows.player.records[HM_BOT_GUESSES], &expected,
                                sizeof expected);
        }
    }
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_game_ends_as_the_solver_says_and_remembers_its_remarks),
        cmocka_unit_test(no_remark_comes_twice_in_a_game),
        cmocka_unit_test(undo_restores_the_position_and_the_record),
        cmocka_unit_test(a_mistake_changes_nothing),
        cmocka_unit_test(a_game_takes_any_number_of_fixes),
        cmocka_unit_test(blanks_left_after_the_whole_alphabet_are_a_mistake),
        cmocka_unit_test(
            confirming_a_named_word_ends_the_game_as_it_stands_and_one_undo_takes_it_back),
        cmocka_unit_test(the_record_stays_true_whichever_games_are_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
