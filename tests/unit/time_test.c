/* The rules that turn on time, with a clock that the test turns. */
#include "server/chat/view/render.h"
#include "server/dispatch/batch.h"
#include "tests/unit/support/table.h"

#include <stdio.h>
#include <unistd.h>

static const int64_t midnight = INT64_C(20000) * LIMIT_DAY_SECONDS;

static table shared;
static job_runner server;
static job last;
static char path[] = "/tmp/hangbot-daily-XXXXXX";

static void restart(void) {
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    store_close(server.store);
    server.store = store_open(path, STORE_WRITER, &error);
    assert_string_equal(error.text, "");
}

static const char *say_in(const char *room, const char *player, const char *text) {
    reply_free(&last.reply);
    last = (job){0};
    hm_copy(last.message.player, sizeof last.message.player, player);
    hm_copy(last.message.room, sizeof last.message.room, room);
    chat_set_text(&last.message, text);
    assert_int_equal(batch_run(&server, (job *[]){&last}, 1), STORE_OK);
    hm_buffer reply = hm_buffer_over(shared.reply, sizeof shared.reply);
    reply_render(&last.reply, &reply_plain, &reply);
    return shared.reply;
}

static const char *say(const char *player, const char *text) {
    return say_in("", player, text);
}

static hm_board word_of_day(const char *room, const char *player) {
    say_in(room, player, "daily");
    assert_true(hm_game_is_on(&last.rows.conversation.match.game));
    return last.rows.conversation.match.game.start;
}

static const char *solve(const char *player) {
    return say(player, word_of_day("", player).cells);
}

TEST(everyone_has_one_word_until_midnight_and_each_room_its_own) {
    size_t changes = 0;
    size_t rooms_own = 0;
    hm_board yesterday = {""};
    for (int64_t day = 0; day < 10; day++) {
        server.now = midnight + day * LIMIT_DAY_SECONDS;
        hm_board word = word_of_day("", "ann");
        server.now += LIMIT_DAY_SECONDS - 1;
        assert_string_equal(word_of_day("", "bob").cells, word.cells);
        changes += strcmp(word.cells, yesterday.cells) != 0;
        rooms_own += strcmp(word.cells, word_of_day("club", "ann").cells) != 0;
        yesterday = word;
    }
    /* They are drawn at random, so one may be the same by chance. */
    assert_true(changes >= 8 && rooms_own >= 8);
}

TEST(a_second_try_is_refused_and_the_line_to_share_has_no_letter) {
    server.now = midnight + INT64_C(20) * LIMIT_DAY_SECONDS;
    hm_board word = word_of_day("", "cy");
    hm_letters absent = HM_ALL_LETTERS & ~hm_letters_in(word.cells);
    say("cy", (char[]){'/', (char)('a' + __builtin_ctz(absent)), '\0'});
    say("cy", "hangman 5");
    assert_string_equal(strrchr(solve("cy"), '\n'), "\nHangbot 2024-10-24 🟥🟩🎉");
    assert_string_equal(say("cy", "daily"),
                        "You've had today's word. There's a new one at midnight UTC. For your own "
                        "midnight, send \"set timezone\".\n"
                        "Daily streak: 1. To share:\nHangbot 2024-10-24 🟥🟩🎉");
    assert_false(hm_game_is_on(&last.rows.conversation.match.game));
    say("di", "results daily");
    assert_non_null(strstr(shared.reply, "1 of 1 solved it"));
    assert_null(strstr(shared.reply, "The word"));
}

TEST(a_streak_survives_a_restart_and_ends_with_a_missed_day_or_a_loss) {
    server.now = midnight + INT64_C(30) * LIMIT_DAY_SECONDS;
    assert_non_null(strstr(solve("ed"), "streak: 1."));
    restart();
    server.now += LIMIT_DAY_SECONDS;
    assert_non_null(strstr(solve("ed"), "streak: 2."));
    server.now += LIMIT_DAY_SECONDS;
    assert_non_null(strstr(say("ed", "stats"), "Daily streak: 2."));
    server.now += LIMIT_DAY_SECONDS;
    assert_non_null(strstr(say("ed", "stats"), "Daily streak: 0."));
    assert_non_null(strstr(solve("ed"), "streak: 1."));
    server.now += LIMIT_DAY_SECONDS;
    say("ed", "daily");
    assert_non_null(strstr(say("ed", "give up"), "streak: 0."));
}

#define assert_says(reply, part) assert_non_null(strstr(reply, part))

static int64_t utc(int64_t day, int64_t hour) {
    return midnight + day * LIMIT_DAY_SECONDS + hour * 3600;
}

TEST(a_timezone_is_an_offset_and_nothing_else) {
    static const char *const good[][2] = {
        {"set timezone UTC-6", "UTC-6."},     {"set timezone +5:30", "UTC+5:30."},
        {"/set timezone -0330", "UTC-3:30."}, {"set time zone to GMT + 14", "UTC+14."},
        {"set timezone −8", "UTC-8."},        {"set timezone -6", "UTC-6."},
        {"set timezone utc", "UTC."},         {"set timezone default", "UTC."}};
    static const char *const bad[] = {"set timezone",
                                      "set timezone 6",
                                      "set timezone +15",
                                      "set timezone -13",
                                      "set timezone +5:60",
                                      "set timezone +5.5",
                                      "set timezone utc+",
                                      "set timezone America/Chicago",
                                      "set timezone +99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_says(say("tz", good[i][0]), good[i][1]);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_says(say("tz", bad[i]), "Give your offset");
}

TEST(the_word_turns_at_the_players_midnight_and_a_new_zone_gives_no_second_try) {
    server.now = utc(100, 15);
    hm_board word = word_of_day("", "london");
    say("chicago", "set timezone UTC-6");
    assert_says(solve("chicago"), "streak: 1.");
    server.now = utc(101, 6) - 1;
    assert_says(say("chicago", "daily"), "new one at midnight UTC-6.");
    say("denver", "set timezone UTC-7");
    assert_string_equal(word_of_day("", "denver").cells, word.cells);
    server.now = utc(102, 2);
    assert_says(solve("chicago"), "streak: 2.");
    say("chicago", "set timezone -12");
    assert_says(say("chicago", "daily"), "You've had today's word");
    server.now = utc(105, 0);
    assert_says(say("chicago", "stats"), "Daily streak: 0. Best: 2.");
}

TEST(a_streak_survives_a_move_that_skips_a_date) {
    server.now = utc(110, 23);
    solve("tokyo");
    say("tokyo", "set timezone +9");
    server.now = utc(111, 23);
    assert_says(solve("tokyo"), "streak: 2.");
    say("tokyo", "set timezone +10");
    server.now = utc(113, 23);
    assert_says(solve("tokyo"), "streak: 1.");
}

TEST(a_word_finished_after_midnight_counts_for_its_own_date) {
    server.now = utc(121, 0) - 1;
    hm_board word = word_of_day("", "owl");
    server.now += 2;
    assert_says(say("owl", word.cells), "streak: 1.");
    assert_says(say("owl", "results daily"), "You: solved, 0 misses.");
    server.now = utc(122, 1);
    assert_says(say("owl", "results daily"), "Nobody has played today's word");
    assert_says(solve("owl"), "streak: 1.");
}

TEST(a_challenge_lasts_a_year_from_its_last_use) {
    server.now = midnight + INT64_C(40) * LIMIT_DAY_SECONDS;
    char play[32];
    hm_copy(play, sizeof play, strrchr(say("flo", "challenge otter"), '\n') + 1);
    server.now += (int64_t)LIMIT_KEPT_DAYS * LIMIT_DAY_SECONDS - 1;
    assert_non_null(strstr(say("gus", play), "A challenge!"));
    server.now += (int64_t)LIMIT_KEPT_DAYS * LIMIT_DAY_SECONDS - 1;
    assert_non_null(strstr(say("hal", play), "A challenge!"));
    server.now += (int64_t)LIMIT_KEPT_DAYS * LIMIT_DAY_SECONDS;
    assert_null(strstr(say("ivy", play), "A challenge!"));
}

TEST(a_bystander_can_end_a_rooms_game_only_once_it_has_been_still) {
    enum { STILL = LIMIT_PROTECTED_MINUTES * 60 };
    static const char *const endings[][2] = {{"play", "give up"},
                                             {"play", "hangman 5"},
                                             {"hangman 5", "give up"},
                                             {"hangman 5", "play"}};
    server.now = midnight + INT64_C(60) * LIMIT_DAY_SECONDS;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char room[] = {'r', (char)('0' + i), '\0'};
        say_in(room, "jo", endings[i][0]);
        server.now += STILL - 1;
        say_in(room, "jo", i < 2 ? "/q" : "no");
        server.now += STILL - 1;
        assert_non_null(strstr(say_in(room, "kit", endings[i][1]), "nobody else can end it"));
        server.now += 1;
        assert_null(strstr(say_in(room, "kit", endings[i][1]), "nobody else can end it"));
        assert_int_equal(last.rows.conversation.match.moved, server.now);
    }
}

TEST(a_room_takes_turns_for_half_a_minute_and_its_week_starts_on_monday) {
    const int64_t monday = midnight + INT64_C(73) * LIMIT_DAY_SECONDS;
    server.now = monday - LIMIT_TURN_SECONDS;
    say_in("inn", "lu", "set turns on");
    say_in("inn", "lu", "play");
    hm_letters letters = hm_letters_in(last.rows.conversation.match.game.start.cells);
    const char first[] = {'/', (char)('a' + __builtin_ctz(letters)), '\0'};
    const char second[] = {'/', (char)('a' + __builtin_ctz(letters & (letters - 1))), '\0'};
    say_in("inn", "lu", first);
    server.now = monday - 1;
    assert_non_null(strstr(say_in("inn", "lu", second), "someone else's turn"));
    assert_non_null(strstr(say_in("inn", "lu", "top"), "This week:\n1. Someone: 1 point."));
    server.now = monday;
    assert_non_null(strstr(say_in("inn", "lu", "top"), "Nobody has scored this week."));
    say_in("inn", "lu", second);
    assert_non_null(strstr(say_in("inn", "lu", "top"), "This week:\n1. Someone: 1 point."));
    assert_non_null(strstr(shared.reply, "won 0 of 1, with 2 points."));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_has_one_word_until_midnight_and_each_room_its_own),
        cmocka_unit_test(a_second_try_is_refused_and_the_line_to_share_has_no_letter),
        cmocka_unit_test(a_streak_survives_a_restart_and_ends_with_a_missed_day_or_a_loss),
        cmocka_unit_test(a_bystander_can_end_a_rooms_game_only_once_it_has_been_still),
        cmocka_unit_test(a_room_takes_turns_for_half_a_minute_and_its_week_starts_on_monday),
        cmocka_unit_test(a_timezone_is_an_offset_and_nothing_else),
        cmocka_unit_test(the_word_turns_at_the_players_midnight_and_a_new_zone_gives_no_second_try),
        cmocka_unit_test(a_streak_survives_a_move_that_skips_a_date),
        cmocka_unit_test(a_word_finished_after_midnight_counts_for_its_own_date),
        cmocka_unit_test(a_challenge_lasts_a_year_from_its_last_use),
    };
    close(mkstemp(path));
    table_open(&shared, knowledge_british()->solver, 1);
    server.worlds = &shared.world;
    restart();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    store_close(server.store);
    table_close(&shared);
    remove(path);
    return failures;
}
