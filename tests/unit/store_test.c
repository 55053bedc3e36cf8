/* These run on SQLite, or on the empty database that HANGBOT_TEST_DB names. */
#include "core/words/alphabets.h"
#include "db/extras.h"
#include "tests/unit/support/testing.h"

static store *db;
static store_extras extras;

typedef struct {
    store_rows rows;
    hm_buffer reply;
    char storage[64];
} visit;

static void prepare(visit *visit, const char *room, const char *player, const char *id,
                    store_wants wants) {
    visit->reply = hm_buffer_over(visit->storage, sizeof visit->storage);
    visit->rows = (store_rows){.conversation_key = room,
                               .player_key = player,
                               .reply = &visit->reply,
                               .now = 1000,
                               .extras = &extras};
    hm_copy(visit->rows.delivery_id, sizeof visit->rows.delivery_id, id);
    store_clear_extras(&extras);
    extras.wants = wants;
}

static void load(visit *visit, const char *room, const char *player, const char *id,
                 store_wants wants) {
    prepare(visit, room, player, id, wants);
    assert_int_equal(store_load(db, (store_rows *[]){&visit->rows}, 1), STORE_OK);
    store_load_extras(db, &visit->rows);
}

static store_status try_save(visit *visit) {
    store_save_extras(db, &visit->rows);
    return store_save(db, (store_rows *[]){&visit->rows}, 1);
}

static void save(visit *visit) {
    assert_int_equal(try_save(visit), STORE_OK);
}

static store_rows look(const char *room, const char *player, const char *id, store_wants wants) {
    static visit seen;
    load(&seen, room, player, id, wants);
    store_rows rows = seen.rows;
    seen.rows.delivery_id[0] = 0;
    save(&seen);
    return rows;
}

static void save_turn(const char *room, const char *player, const char *id) {
    visit visit;
    load(&visit, room, player, id, (store_wants){0});
    visit.rows.conversation.turn++;
    visit.rows.conversation_changed = true;
    hm_buffer_add(&visit.reply, "sHello\n");
    save(&visit);
}

TEST(every_field_of_a_conversation_and_a_player_comes_back) {
    visit visit;
    load(&visit, "room 'é\"", "$1", "", (store_wants){0});
    assert_int_equal(visit.rows.conversation.turn, 0);
    static store_conversation conversation = {
        .turn = 1700000000000,
        .remarks_used = 7,
        .prompt = {STORE_ASKED_CONSENT, "give up", 9},
        .match = {.language = "fr",
                  .spelling = "It’s",
                  .game = {.mode = HM_PLAYER_GUESSES,
                           .lives = 6,
                           .start = {"it's 4\\u"},
                           .difficulty = HM_HARD,
                           .is_phrase = true,
                           .category = "idiom",
                           .move_count = 3,
                           .moves = {{HM_LETTER, 'e', {""}},
                                     {HM_WORD, 0, {"at's 4\\a"}},
                                     {HM_HINT, 0, {""}}}},
                  .starter = "$1",
                  .starter_name = "Zoë 🙂",
                  .record_before = {1, 0, 2, 3},
                  .denied = "utter\n",
                  .confirmed_answers = 2,
                  .rematch = "psychic",
                  .clue = "a clue",
                  .told = {"told"},
                  .topic = "pets",
                  .challenge = "code",
                  .challenge_place = 3,
                  .challenge_size = 10,
                  .guesser = 11,
                  .started = 12,
                  .changed = 13,
                  .moved = 14,
                  .picks = {"_x"},
                  .new_settings = 1 << STORE_SET_TOPIC},
        .lasting = {"4B", "$1", {"hard", "", "pets", [STORE_SET_TURNS] = "on"}, 20000, 5}};
    conversation.match.game.alphabet = hm_alphabet_at(0);
    static store_player player = {.name = "Zoë",
                                  .records[HM_BOT_GUESSES] = {4, 3, 2, 1},
                                  .records[HM_PLAYER_GUESSES] = {8, 7, 6, 5},
                                  .strategy = "greedy",
                                  .recent = "abcdef",
                                  .history = {"w0123abcd", 3, 4},
                                  .knows_psychic = true};
    visit.rows.conversation = conversation;
    visit.rows.player = player;
    visit.rows.conversation_changed = visit.rows.player_changed = true;
    save(&visit);

    load(&visit, "room 'é\"", "$1", "", (store_wants){0});
    save(&visit);
    assert_memory_equal(&visit.rows.conversation, &conversation, sizeof conversation);
    assert_memory_equal(&visit.rows.player, &player, sizeof player);

    static store_conversation asking = {
        .turn = 1,
        .match = {.game = {.mode = HM_BOT_GUESSES, .lives = 13, .start = {"__"}, .question = 'o'},
                  .awaits_word = true,
                  .named = {"o\370"}}};
    asking.match.game.alphabet = hm_alphabet_named("ru");
    asking.match.game.strategy = hm_strategy_named("greedy");
    load(&visit, "ox", "ox", "", (store_wants){0});
    visit.rows.conversation = asking;
    visit.rows.conversation_changed = true;
    save(&visit);
    load(&visit, "ox", "ox", "", (store_wants){0});
    save(&visit);
    assert_memory_equal(&visit.rows.conversation, &asking, sizeof asking);
}

/* Some of these mean something in an SQL array. */
static const char *const odd_keys[] = {"NULL", "a,b", "{c}", "\"",       "\\",
                                       "\\\"", " ",   "'",   "new\nline"};

static void load_odd_keys(visit *visits, store_rows **batch) {
    for (size_t i = 0; i < COUNT_OF(odd_keys); i++) {
        prepare(&visits[i], odd_keys[i], odd_keys[i], odd_keys[i], (store_wants){0});
        batch[i] = &visits[i].rows;
    }
    assert_int_equal(store_load(db, batch, COUNT_OF(odd_keys)), STORE_OK);
}

TEST(each_message_of_a_batch_gets_its_own_rows_whatever_their_text) {
    static visit visits[COUNT_OF(odd_keys)];
    store_rows *batch[COUNT_OF(odd_keys)];
    load_odd_keys(visits, batch);
    for (size_t i = 0; i < COUNT_OF(odd_keys); i++) {
        batch[i]->conversation.turn = batch[i]->player.records[HM_BOT_GUESSES].played =
            (int64_t)i + 1;
        hm_copy(batch[i]->conversation.match.starter_name, STORE_NAME_SIZE, odd_keys[i]);
        hm_buffer_add(batch[i]->reply, odd_keys[i]);
        batch[i]->conversation_changed = true;
        batch[i]->player_changed = i % 2;
        batch[i]->forget_earlier_deliveries = i % 3 == 0;
    }
    assert_int_equal(store_save(db, batch, COUNT_OF(odd_keys)), STORE_OK);

    load_odd_keys(visits, batch);
    assert_int_equal(store_save(db, batch, COUNT_OF(odd_keys)), STORE_OK);
    for (size_t i = 0; i < COUNT_OF(odd_keys); i++) {
        assert_int_equal(batch[i]->conversation.turn, i + 1);
        assert_int_equal(batch[i]->player.records[HM_BOT_GUESSES].played, i % 2 ? i + 1 : 0);
        assert_string_equal(batch[i]->conversation.match.starter_name, odd_keys[i]);
        assert_string_equal(batch[i]->reply->text, odd_keys[i]);
    }
}

TEST(a_delivery_is_known_again_only_from_its_player) {
    save_turn("ann", "ann", "m1");
    store_rows again = look("ann", "ann", "m1", (store_wants){0});
    assert_true(again.is_repeat);
    assert_string_equal(again.reply->text, "sHello\n");
    assert_false(look("bob", "bob", "m1", (store_wants){0}).is_repeat);
}

static store_status try_challenge(const char *player, const char *code, int64_t expires) {
    visit visit;
    load(&visit, player, player, "", (store_wants){0});
    visit.rows.conversation.turn++;
    visit.rows.conversation_changed = true;
    extras.challenge = (store_challenge){.is_own = true, .lives = 7, .size = 2, .expires = expires};
    hm_copy(extras.challenge.code, STORE_CODE_SIZE, code);
    extras.secrets[0] = (store_secret){{"otter"}, "It \"swims\", é", "animal", 'c', ""};
    extras.secrets[1] = (store_secret){{"sea lion"}, "", "", 'B', ""};
    extras.adds_challenge = true;
    return try_save(&visit);
}

TEST(a_challenge_is_found_and_counted_until_it_expires) {
    assert_int_equal(try_challenge("cy", "open", 1001), STORE_OK);
    assert_int_equal(try_challenge("cy", "past", 1000), STORE_OK);
    look("cy", "cy", "", (store_wants){.challenge = "open", .own_challenges = true});
    assert_true(extras.challenge.is_own && extras.challenge.lives == 7);
    assert_string_equal(extras.secrets[0].clue, "It \"swims\", é");
    assert_string_equal(extras.secrets[1].secret.cells, "sea lion");
    assert_int_equal(extras.secrets[1].bot_mark, 'B');
    assert_int_equal(extras.own_count, 1);
    look("cy", "cy", "", (store_wants){.challenge = "past"});
    assert_string_equal(extras.challenge.code, "");
}

TEST(standings_with_no_code_are_those_of_the_senders_latest_challenge) {
    store_wants latest = {.own_challenges = true, .first_rank = 1};
    look("dot", "dot", "", latest);
    assert_string_equal(extras.challenge.code, "");
    assert_int_equal(try_challenge("dot", "newer", 1002), STORE_OK);
    assert_int_equal(try_challenge("dot", "older", 1001), STORE_OK);
    look("dot", "dot", "", latest);
    assert_string_equal(extras.challenge.code, "newer");
    look("dot", "dot", "", (store_wants){.own_challenges = true});
    assert_string_equal(extras.challenge.code, "");
}

TEST(a_result_has_a_mark_for_every_secret) {
    assert_int_equal(try_challenge("eve", "pair", 1001), STORE_OK);
    visit visit;
    load(&visit, "hall", "fay", "", (store_wants){.challenge = "pair"});
    assert_string_equal(extras.result.marks, "..");
    assert_false(extras.has_stored_result);
    hm_copy(extras.result.marks, sizeof extras.result.marks, "b");
    extras.result_changed = true;
    save(&visit);
    look("hall", "fay", "", (store_wants){.challenge = "pair"});
    assert_string_equal(extras.result.marks, "b.");
    assert_string_equal(extras.senders_result.marks, "..");
    assert_true(extras.has_stored_result);
}

static int64_t count_players(int64_t first_rank) {
    look("cy", "cy", "", (store_wants){.challenge = "class", .first_rank = first_rank});
    return extras.player_count;
}

TEST(a_huge_class_is_loaded_and_expired_a_step_at_a_time) {
    enum { PUPILS = 2 * STORE_STEP_ROWS + 500 };
    assert_int_equal(try_challenge("cy", "class", 1500), STORE_OK);
    visit visit;
    load(&visit, "cy", "cy", "", (store_wants){.challenge = "class"});
    for (int pupil = 0; pupil < PUPILS; pupil++) {
        hm_buffer key = HM_BUFFER(16);
        hm_buffer_printf(&key, "pupil %d", pupil);
        store_rows rows = {.conversation_key = key.text, .extras = &extras};
        hm_copy(extras.result.marks, sizeof extras.result.marks, pupil == 1234 ? "ab" : "cJ");
        extras.result_changed = true;
        store_save_extras(db, &rows);
    }
    extras.result_changed = false;
    save(&visit);
    assert_int_equal(count_players(1), STORE_RANKS_MAX);
    assert_int_equal(extras.standing_count, STORE_STANDINGS_MAX);
    assert_string_equal(extras.standings[0].marks, "ab");

    for (int step = 0; step < 4; step++)
        assert_int_equal(store_sweep(db, (store_cutoffs){.challenges = 1499}, &(bool){0}),
                         STORE_OK);
    assert_int_equal(count_players(1), STORE_RANKS_MAX);
    int steps = 0;
    for (; count_players(1) > 0 && steps < 10; steps++)
        assert_int_equal(store_sweep(db, (store_cutoffs){.challenges = 1500}, &(bool){0}),
                         STORE_OK);
    assert_in_range(steps, 3, 4);
}

TEST(a_save_that_fails_saves_nothing_and_the_store_goes_on) {
    assert_int_equal(try_challenge("di", "same", 2000), STORE_OK);
    assert_int_not_equal(try_challenge("di", "same", 2000), STORE_OK);
    assert_int_equal(look("di", "di", "", (store_wants){0}).conversation.turn, 1);
    assert_int_equal(store_probe(db), STORE_OK);
}

static void change_score(const char *player, store_score change, bool forgets) {
    visit visit;
    load(&visit, "lobby", player, "", (store_wants){0});
    extras.score_change = change;
    visit.rows.forget_player = forgets;
    save(&visit);
}

TEST(scores_add_up_and_go_with_their_player) {
    change_score("ed", (store_score){"Ed", 1, 0, 1}, false);
    change_score("flo", (store_score){"F", 1, 1, 2}, false);
    change_score("flo", (store_score){"Flo", 1, 1, 3}, false);
    look("lobby", "ed", "", (store_wants){.leaders = true});
    assert_int_equal(extras.all_time.count, 2);
    assert_string_equal(extras.all_time.leaders[0].name, "Flo");
    assert_int_equal(extras.all_time.leaders[0].won, 2);
    assert_int_equal(extras.week.leaders[0].points, 5);
    assert_int_equal(extras.all_time.own_rank, 2);
    change_score("flo", (store_score){0}, true);
    look("lobby", "ed", "", (store_wants){.leaders = true});
    assert_int_equal(extras.all_time.count, 1);
}

TEST(a_sweep_deletes_only_what_has_expired) {
    save_turn("gus", "gus", "m1");
    for (int64_t cutoff = 999; cutoff <= 1000; cutoff++) {
        for (int step = 0; step < 2; step++)
            assert_int_equal(store_sweep(db, (store_cutoffs){cutoff, cutoff, cutoff}, &(bool){0}),
                             STORE_OK);
        store_rows rows = look("gus", "gus", "m1", (store_wants){0});
        assert_int_equal(rows.conversation.turn, cutoff < 1000);
        assert_int_equal(rows.is_repeat, cutoff < 1000);
    }
}

static void list_response(void *context, const store_response *response) {
    hm_buffer_printf(context, "%s;", response->text);
}

TEST(an_upgrade_adds_new_responses_and_respects_the_operators_edits) {
    static const store_response shipped[] = {
        {0, "hit", "old"}, {0, "hit", "kept"}, {0, "hit", "new"}};
    assert_int_equal(store_seed_responses(db, shipped, 2), STORE_OK);
    bool was_there = false;
    assert_int_equal(store_remove_response(db, 1, &was_there), STORE_OK);
    assert_true(was_there);
    store_response own = {0, "hit", "own"};
    assert_int_equal(store_add_response(db, &own), STORE_OK);
    assert_int_equal(own.id, 3);

    assert_int_equal(store_seed_responses(db, shipped, 3), STORE_OK);
    hm_buffer texts = HM_BUFFER(64);
    assert_int_equal(store_list_responses(db, list_response, &texts), STORE_OK);
    assert_string_equal(texts.text, "kept;own;new;");
}

static int open_store(void **state) {
    (void)state;
    const char *location = getenv("HANGBOT_TEST_DB");
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    db = store_open(location ? location : STORE_IN_MEMORY, STORE_WRITER, &error);
    assert_string_equal(error.text, "");
    return 0;
}

static int close_store(void **state) {
    (void)state;
    store_close(db);
    return 0;
}

static bool is_stored(const char *player, int id) {
    hm_buffer text = HM_BUFFER(16);
    hm_buffer_printf(&text, "%05d", id);
    return look(player, player, text.text, (store_wants){0}).is_repeat;
}

static void store_replies(const char *player, int count) {
    static visit visits[STORE_STEP_ROWS / 2];
    static char ids[COUNT_OF(visits)][16];
    store_rows *batch[COUNT_OF(visits)];
    for (int first = 0; first < count; first += (int)COUNT_OF(visits)) {
        for (size_t i = 0; i < COUNT_OF(visits); i++) {
            hm_buffer id = hm_buffer_over(ids[i], sizeof ids[i]);
            hm_buffer_printf(&id, "%05d", first + (int)i);
            prepare(&visits[i], player, player, id.text, (store_wants){0});
            batch[i] = &visits[i].rows;
        }
        assert_int_equal(store_load(db, batch, COUNT_OF(batch)), STORE_OK);
        assert_int_equal(store_save(db, batch, COUNT_OF(batch)), STORE_OK);
    }
}

TEST(one_players_replies_are_forgotten_and_expired_a_step_at_a_time) {
    enum { REPLIES = 3 * STORE_STEP_ROWS };
    store_replies("zed", REPLIES);
    change_score("zed", (store_score){0}, true);
    int steps = 0;
    for (bool found_any = true; found_any; steps += found_any)
        assert_int_equal(store_forget_more(db, &found_any), STORE_OK);
    assert_int_equal(steps, 2);
    assert_false(is_stored("zed", 0) || is_stored("zed", REPLIES - 1));

    store_replies("zed", REPLIES);
    for (steps = 0; is_stored("zed", REPLIES - 1); steps++)
        assert_int_equal(store_sweep(db, (store_cutoffs){.deliveries = 1000}, &(bool){0}),
                         STORE_OK);
    assert_in_range(steps, 3, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_a_conversation_and_a_player_comes_back),
        cmocka_unit_test(each_message_of_a_batch_gets_its_own_rows_whatever_their_text),
        cmocka_unit_test(a_delivery_is_known_again_only_from_its_player),
        cmocka_unit_test(a_challenge_is_found_and_counted_until_it_expires),
        cmocka_unit_test(standings_with_no_code_are_those_of_the_senders_latest_challenge),
        cmocka_unit_test(a_result_has_a_mark_for_every_secret),
        cmocka_unit_test(a_huge_class_is_loaded_and_expired_a_step_at_a_time),
        cmocka_unit_test(a_save_that_fails_saves_nothing_and_the_store_goes_on),
        cmocka_unit_test(scores_add_up_and_go_with_their_player),
        cmocka_unit_test(a_sweep_deletes_only_what_has_expired),
        cmocka_unit_test(an_upgrade_adds_new_responses_and_respects_the_operators_edits),
        cmocka_unit_test(one_players_replies_are_forgotten_and_expired_a_step_at_a_time),
    };
    return cmocka_run_group_tests(tests, open_store, close_store);
}
