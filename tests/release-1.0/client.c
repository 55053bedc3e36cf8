/* A program written against release 1.0. It uses every public name of that release's header. */
#include <hangman.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, __LINE__, #condition)

static void check(bool holds, int line, const char *condition) {
    if (holds)
        return;
    fprintf(stderr, "client.c:%d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static bool same(const char *one, const char *other) {
    return strcmp(one, other) == 0;
}

static hm_board board_of(const char *text) {
    hm_board board = {0};
    CHECK(hm_copy(board.cells, sizeof board.cells, text));
    return board;
}

static hm_position position_of(const char *board, const char *guessed) {
    return (hm_position){
        .board = board_of(board), .guessed = hm_letters_in(guessed), .lives = HM_BOT_LIVES};
}

static hm_status parse(hm_list *list, const char *text, hm_list_format format) {
    return hm_list_parse(list, text, strlen(text), format);
}

static void constants(void) {
    CHECK(HM_VERSION[0] >= '1' && HM_VERSION[0] <= '9');
    CHECK(HM_ALPHABET == 26 && HM_BOARD_MAX == 80 && HM_BLANK == '_' && HM_BOT_LIVES == 13);
    CHECK(HM_MOVES_MAX == 48 && HM_CATEGORY_MAX == 31);
    CHECK(HM_OK == 0 && HM_NO_GAME == 0 && HM_NO_FAULT == 0);
    const hm_status failures[] = {HM_NO_MEMORY, HM_NOT_TEXT, HM_NO_WORDS, HM_BAD_PLAN,
                                  HM_CANCELLED};
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++)
        CHECK(!same(hm_status_text(failures[i]), hm_status_text(HM_OK)));
}

static void add_formatted(hm_buffer *buffer, const char *format, ...) HM_PRINTF(2, 3);
static void add_formatted(hm_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    hm_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

static void text(void) {
    hm_buffer buffer = hm_buffer_growing(100);
    hm_buffer_add(&buffer, "a");
    hm_buffer_add_bytes(&buffer, "bc", 1);
    hm_buffer_add_char(&buffer, ' ');
    hm_buffer_add_count(&buffer, 101666);
    hm_buffer_printf(&buffer, " %d", 7);
    add_formatted(&buffer, " %s", "z");
    CHECK(same(buffer.text, "ab 101,666 7 z") && buffer.length == 14);
    CHECK(buffer.on_heap && buffer.limit == 100 && buffer.capacity > 14 && !buffer.overflowed);
    hm_buffer_clear(&buffer);
    CHECK(same(buffer.text, "") && buffer.length == 0);
    hm_buffer_free(&buffer);

    char storage[4];
    hm_buffer small = hm_buffer_over(storage, sizeof storage);
    hm_buffer_add(&small, "abé");
    hm_buffer_add_char(&small, 'c');
    CHECK(same(storage, "ab") && small.overflowed && !small.on_heap);
    CHECK(!hm_copy(storage, sizeof storage, "long") && same(storage, "lon"));
    CHECK(hm_is_utf8("é", 2) && !hm_is_utf8("\xe9", 1) && !hm_is_utf8("a\0b", 3));

    hm_buffer folded = HM_BUFFER(32);
    CHECK(hm_fold("CAFÉ’s", strlen("CAFÉ’s"), &folded) == HM_OK && same(folded.text, "cafe's"));
}

static void random_numbers(void) {
    hm_random one = {.state = 7};
    hm_random other = one;
    uint64_t first = hm_random_next(&one);
    CHECK(first == hm_random_next(&other) && first != hm_random_next(&one));
    unsigned seen = 0;
    for (int i = 0; i < 100; i++)
        seen |= 1U << hm_random_below(&one, 3);
    CHECK(seen == 7);
}

static void boards(void) {
    hm_letters letters = hm_letters_in("a cab");
    CHECK(letters == 7 && hm_letters_count(HM_ALL_LETTERS) == HM_ALPHABET);
    CHECK(hm_is_letter('z') && !hm_is_letter('Z') && hm_letter('c') == 4 && hm_letter('_') == 0);
    CHECK(hm_is_place(HM_BLANK) && hm_is_place('a') && !hm_is_place('-'));
    CHECK(hm_is_board("c_t") && !hm_is_board("42"));
    CHECK(hm_is_playable("cat") && !hm_is_playable("c_t"));
    hm_board board = hm_board_showing("cat's", letters);
    CHECK(same(board.cells, "ca_'_") && !hm_board_is_complete(&board));
    CHECK(hm_count_places("cat's", 4) == 3 && hm_count_places("cat's", 99) == 4);
    CHECK(hm_compare_shapes("cat", "d_g") == 0 && hm_compare_shapes("cat", "cats") < 0);
    hm_position position = position_of("c__", "co");
    CHECK(hm_position_missed(&position) == hm_letter('o'));
    CHECK(hm_position_fits(&position, "cat") && !hm_position_fits(&position, "cot"));
}

static void lists(void) {
    hm_list list;
    CHECK(parse(&list, "Dog\ncat\nкот\ndog\n", HM_LIST_PLAIN) == HM_OK);
    CHECK(list.count == 2 && same(list.words[0], "cat") && same(list.words[1], "dog"));
    CHECK(list.lines == 4 && list.skipped == 1 && list.first_skipped_line == 3);
    CHECK(same(list.first_skipped, "кот") && !list.storage.overflowed);
    hm_list_free(&list);
    CHECK(parse(&list, "word,count\ncat,3\n", HM_LIST_CSV) == HM_OK);
    CHECK(list.count == 1 && same(list.words[0], "cat"));
    hm_list_free(&list);
    CHECK(parse(&list, "word\tcount\ncat\t3\n", HM_LIST_TSV) == HM_OK);
    CHECK(list.count == 1 && same(list.words[0], "cat"));
    hm_list_free(&list);
    CHECK(parse(&list, "", HM_LIST_PLAIN) == HM_NO_WORDS);
    hm_list_free(&list);
    CHECK(hm_list_british(&list) == HM_OK && list.count == 101666);
    hm_list_free(&list);
}

static void mark(void *context, size_t index) {
    *(unsigned *)context |= 1U << index;
}

static void fitting_words(const hm_dictionary *dictionary) {
    CHECK(hm_dictionary_size(dictionary) == 4);
    hm_position position = position_of("d__", "d");
    unsigned marked = 0;
    CHECK(hm_dictionary_covers(dictionary, &position));
    CHECK(hm_dictionary_fitting(dictionary, &position, mark, &marked) == 1);
    for (size_t i = 0; i < 4; i++)
        CHECK(same(hm_dictionary_words(dictionary)[i], "dog") == (marked == 1U << i));
    position = position_of("z__", "z");
    CHECK(!hm_dictionary_covers(dictionary, &position));
    CHECK(hm_dictionary_fitting(dictionary, &position, NULL, NULL) == 0);
}

static void strategies(const hm_solver *solver) {
    const hm_strategy *classic = hm_strategy_at(0);
    CHECK(hm_strategy_count() >= 3 && same(classic->name, "classic") && classic->summary[0]);
    CHECK(hm_strategy_named("classic") == classic && !hm_strategy_named("no such strategy"));

    hm_position position = position_of("c_t", "cta");
    hm_guess guess = classic->guess(solver, &position);
    CHECK(guess.letter == 'o' && guess.reason == HM_MOST_FREQUENT && guess.words == 3);
    guess = hm_strategy_named("greedy")->guess(solver, &position);
    CHECK(guess.letter == 'o' && guess.reason == HM_MOST_LIKELY && guess.words == 2);
    CHECK(guess.counts['o' - 'a'] == 1);
    hm_reason reason = hm_strategy_named("expert")->guess(solver, &position).reason;
    CHECK(reason == HM_MOST_LIKELY || reason == HM_BY_PLAN);

    double chances[HM_ALPHABET];
    hm_solver_chances(solver, &position, chances);
    CHECK(chances[0] == 0 && chances['o' - 'a'] > chances['z' - 'a']);
    position = position_of("z__", "z");
    CHECK(classic->guess(solver, &position).reason == HM_BY_SPELLING);
}

static hm_guess alphabetical(const hm_solver *solver, const hm_position *position) {
    (void)solver;
    char letter = 'a';
    while (position->guessed & hm_letter(letter))
        letter++;
    return (hm_guess){.letter = letter};
}

static bool go_on(void *context, size_t done, size_t total) {
    CHECK(done <= total);
    return *(bool *)context;
}

static void playing(const hm_solver *solver) {
    hm_outcome outcome = hm_play(solver, hm_strategy_at(0), HM_BOT_LIVES, "dog");
    CHECK(outcome.won && outcome.misses == 2 && same(outcome.guesses, "ctodg"));

    const hm_strategy own = {.name = "own", .summary = "A to Z", .guess = alphabetical};
    const char *const words[] = {"cab", "dog"};
    hm_outcome outcomes[2];
    bool is_wanted = true;
    hm_progress progress = {.report = go_on, .context = &is_wanted};
    CHECK(hm_play_all(solver, &own, 2, words, 2, outcomes, &progress) == HM_OK);
    CHECK(outcomes[0].won && same(outcomes[0].guesses, "abc"));
    CHECK(!outcomes[1].won && outcomes[1].misses == 2);
    is_wanted = false;
    hm_list many;
    CHECK(hm_list_british(&many) == HM_OK);
    hm_outcome *all = calloc(many.count, sizeof *all);
    CHECK(all != NULL);
    CHECK(hm_play_all(solver, &own, 2, many.words, many.count, all, &progress) == HM_CANCELLED);
    free(all);
    hm_list_free(&many);
}

static void plans(hm_solver *solver) {
    CHECK(hm_solver_prepare(solver, HM_BOT_LIVES, NULL) == HM_OK);
    hm_list everyday;
    CHECK(parse(&everyday, "cut\n", HM_LIST_PLAIN) == HM_OK);
    hm_plan_options options = {
        .lives = 1, .breadth = HM_ALPHABET, .everyday = &everyday, .effort = 0};
    hm_plan *plan = NULL;
    CHECK(hm_plan_search(&plan, hm_solver_dictionary(solver), &options, NULL) == HM_OK);
    hm_buffer written = HM_BUFFER(4096);
    hm_plan_write(plan, &written);
    hm_plan_free(plan);
    hm_list_free(&everyday);
    CHECK(hm_plan_parse(&plan, "nonsense", 8) == HM_BAD_PLAN && !plan);
    CHECK(hm_plan_parse(&plan, written.text, written.length) == HM_OK);
    CHECK(hm_solver_adopt(solver, plan));
    CHECK(hm_play(solver, hm_strategy_named("expert"), 1, "cut").won);
}

static hm_fault_kind fault_of(const hm_game *game, const char *answer) {
    hm_board board = board_of(answer);
    return hm_asking_check(game, HM_ANSWER, &board).kind;
}

static void reply(hm_game *game, const hm_solver *solver, hm_move_kind kind, const char *cells) {
    hm_board board = board_of(cells);
    CHECK(hm_asking_check(game, kind, &board).kind == HM_NO_FAULT);
    hm_asking_move(game, solver, kind, &board);
}

static void bot_guesses(const hm_solver *solver) {
    hm_game game;
    hm_board board = board_of("___");
    hm_asking_start(&game, solver, hm_strategy_at(0), &board);
    hm_mode mode = game.mode;
    CHECK(mode == HM_BOT_GUESSES && game.lives == HM_BOT_LIVES && same(game.start.cells, "___"));
    CHECK(game.strategy == hm_strategy_at(0) && game.question == 'c' && hm_game_is_on(&game));
    reply(&game, solver, HM_ANSWER, "c__");
    reply(&game, solver, HM_ANSWER, "c__");
    CHECK(game.move_count == 2 && game.moves[1].kind == HM_ANSWER && game.moves[1].letter == 't');
    CHECK(same(game.moves[1].text.cells, "c__") && hm_asking_wrong_answer(&game, "cat") == 't');
    CHECK(hm_game_position(&game).lives == 12 && hm_game_position_after(&game, 1).lives == 13);

    CHECK(fault_of(&game, "c___") == HM_OTHER_SHAPE);
    CHECK(fault_of(&game, "___") == HM_SHOWN_LETTER_CHANGED);
    CHECK(fault_of(&game, "c_t") == HM_DENIED_LETTER);
    CHECK(fault_of(&game, "cc_") == HM_LETTER_IN_NEW_PLACE);
    board = board_of("c_z");
    hm_fault fault = hm_asking_check(&game, HM_ANSWER, &board);
    CHECK(fault.kind == HM_UNASKED_LETTER && fault.letter == 'z' && fault.place == 3);

    reply(&game, solver, HM_FIX, "c_t");
    reply(&game, solver, HM_ANSWER, "cat");
    hm_result result = hm_game_result(&game);
    CHECK(result == HM_BOT_WON && game.question == 0 && hm_game_position(&game).lives == 13);
    CHECK(hm_asking_undo(&game) && game.question == 'a' && hm_game_result(&game) == HM_PLAYING);
    hm_game_give_up(&game);
    CHECK(hm_game_result(&game) == HM_BOT_WON && !hm_asking_undo(&game));
    CHECK(game.moves[game.move_count - 1].kind == HM_GIVE_UP);
}

static void alphabet_runs_out(const hm_solver *solver) {
    const char *const word = "abcdefghijklmnopqrstuvwxyz";
    const hm_strategy own = {.name = "own", .summary = "A to Z", .guess = alphabetical};
    hm_game game;
    hm_board board = hm_board_showing(word, 0);
    hm_asking_start(&game, solver, &own, &board);
    for (int shown = 1; shown < HM_ALPHABET; shown++) {
        board = hm_board_showing(word, (1U << shown) - 1);
        reply(&game, solver, HM_ANSWER, board.cells);
    }
    CHECK(fault_of(&game, board.cells) == HM_NO_LETTER_LEFT);
}

static void levels(void) {
    const hm_difficulty all[] = {HM_EASY, HM_MODERATE, HM_HARD, HM_EVIL};
    const char *const names[] = {"easy", "moderate", "hard", "evil"};
    const int lives[] = {12, 9, 6, 12};
    for (size_t i = 0; i < 4; i++) {
        const hm_level *level = hm_level_of(all[i]);
        CHECK(same(level->name, names[i]) && level->lives == lives[i]);
        CHECK(hm_difficulty_named(names[i]) == all[i]);
    }
    CHECK(hm_difficulty_named("no such level") == HM_LEVELS);
}

static hm_verdict try_letter(hm_game *game, char letter) {
    return hm_guessing_move(game, &(hm_move){.kind = HM_LETTER, .letter = letter});
}

static void player_guesses(void) {
    hm_game game;
    hm_random random = {.state = 1};
    hm_guessing_start(&game, HM_HARD, "cat", "animal");
    CHECK(game.mode == HM_PLAYER_GUESSES && game.difficulty == HM_HARD && !game.is_phrase);
    CHECK(same(game.category, "animal") && same(hm_guessing_category(&game), ""));
    CHECK(try_letter(&game, 'c') == HM_RIGHT && try_letter(&game, 'z') == HM_WRONG);
    CHECK(try_letter(&game, 'z') == HM_REPEATED);
    hm_hint hint = hm_guessing_hint(&game, &random);
    CHECK(hint == HM_HINT_CATEGORY && same(hm_guessing_category(&game), "animal"));
    CHECK(hm_guessing_hint(&game, &random) == HM_HINT_LETTER && game.moves[3].kind == HM_HINT);
    CHECK(hm_guessing_hint(&game, &random) == HM_HINT_LAST_LETTER);
    CHECK(hm_game_position(&game).lives == 4);
    hm_move word = {.kind = HM_WORD, .text = board_of("cat")};
    CHECK(hm_guessing_move(&game, &word) == HM_RIGHT && hm_game_result(&game) == HM_PLAYER_WON);

    hm_guessing_start(&game, HM_HARD, "cat", "");
    for (const char *letter = "vwxyz"; *letter; letter++)
        CHECK(try_letter(&game, *letter) == HM_WRONG);
    CHECK(hm_guessing_hint(&game, &random) == HM_HINT_LAST_LIFE);

    const char *const words[] = {"cat", "cot", "dog"};
    hm_guessing_start(&game, HM_EVIL, "cat", "");
    hm_guessing_dodge(&game, &(hm_move){.kind = HM_LETTER, .letter = 'a'}, words, 3, &random);
    CHECK(try_letter(&game, 'a') == HM_WRONG);
}

int main(void) {
    constants();
    text();
    random_numbers();
    boards();
    lists();
    levels();
    player_guesses();

    hm_list list;
    CHECK(parse(&list, "cat\ncot\ncut\ndog\n", HM_LIST_PLAIN) == HM_OK);
    hm_dictionary *dictionary = hm_dictionary_new(&list);
    hm_list_free(&list);
    CHECK(dictionary != NULL);
    hm_solver *solver = hm_solver_new(dictionary);
    CHECK(solver && hm_solver_dictionary(solver) == dictionary);
    fitting_words(dictionary);
    strategies(solver);
    playing(solver);
    bot_guesses(solver);
    alphabet_runs_out(solver);
    plans(solver);
    hm_solver_free(solver);
    hm_dictionary_free(dictionary);
    puts("ok");
    return EXIT_SUCCESS;
}
