#include "server/chat/view/render.h"
#include "server/clock.h"
#include "server/dispatch/batch.h"
#include "tests/unit/support/table.h"

enum { JOBS = 200 };

static uint64_t codes_drawn;

static uint64_t draw_in_order(void) {
    return ++codes_drawn;
}

static job_runner runner_on_new_store(table *table) {
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    codes_drawn = 0;
    table->world.draw_unguessable = draw_in_order;
    return (job_runner){.store = store_open(STORE_IN_MEMORY, STORE_WRITER, &error),
                        .worlds = &table->world,
                        .now = 1};
}

static void make_job(job *job, const char *player, const char *room, const char *text) {
    reply_free(&job->reply);
    *job = (struct job){0};
    hm_copy(job->message.player, sizeof job->message.player, player);
    hm_copy(job->message.room, sizeof job->message.room, room);
    chat_set_name(&job->message, player, "");
    chat_set_text(&job->message, text);
}

static void make_random_job(job *job, hm_random *random) {
    static const char *const texts[] = {"hangman 1",
                                        "hangman 1",
                                        "1",
                                        "1",
                                        "no",
                                        "undo",
                                        "play",
                                        "e",
                                        "t",
                                        "give up",
                                        "top",
                                        "stats",
                                        "challenge otter",
                                        "challenge heron",
                                        "race",
                                        "results",
                                        "daily",

                                        "next",
                                        "set lives 3",
                                        "name Zed",
                                        "greedy",
                                        "stop",
                                        "yes"};
    static const char *const keys[] = {"", "lobby", "hall", "ann", "bob", "cy"};
    const char *text =
        hm_random_below(random, 60) ? texts[hm_random_below(random, COUNT_OF(texts))] : "forget me";
    make_job(job, keys[3 + hm_random_below(random, 3)], keys[hm_random_below(random, 3)], text);
    if (hm_random_below(random, 3) == 0)
        job->message.delivery_id[0] = (char)('a' + hm_random_below(random, 20));
}

/* Plays them as the writer does, and lists them as they are answered. Returns the batches taken. */
static size_t play_all(job_runner *runner, job *jobs, job **answered) {
    job *waiting[JOBS];
    for (size_t i = 0; i < JOBS; i++)
        waiting[i] = &jobs[i];
    size_t batches = 0;
    for (size_t count = JOBS, left = 0; count > 0; count = left, left = 0, batches++) {
        assert_int_equal(batch_run(runner, waiting, count), STORE_OK);
        for (size_t i = 0; i < count; i++)
            *(waiting[i]->result == JOB_WAITING ? &waiting[left++] : answered++) = waiting[i];
    }
    return batches;
}

/* A row that has not been through the store may hold stale bytes, and so count as changed. */
static const char *without_turn(reply *reply) {
    reply->turn = 0;
    reply->is_redrawn = false;
    hm_buffer_clear(&reply->stored);
    reply_encode(reply);
    return reply->stored.text;
}

static void assert_in_order(job *const *answered, size_t at) {
    for (size_t earlier = 0; earlier < at; earlier++)
        if (strcmp(job_conversation(answered[earlier]), job_conversation(answered[at])) == 0)
            assert_true(answered[earlier] < answered[at]);
}

TEST(a_batch_gives_the_replies_that_its_messages_would_get_one_at_a_time) {
    static job jobs[JOBS];
    static job alone;
    table table;
    table_open(&table, knowledge_british()->solver, 16);
    for (int round = 0; round < 20; round++) {
        for (size_t i = 0; i < JOBS; i++)
            make_random_job(&jobs[i], &table.random);
        job *answered[JOBS];
        job_runner runner = runner_on_new_store(&table);
        assert_in_range(play_all(&runner, jobs, answered), 1, JOBS / 4);
        store_close(runner.store);

        runner = runner_on_new_store(&table);
        for (size_t i = 0; i < JOBS; i++) {
            assert_in_order(answered, i);
            make_job(&alone, "", "", "");
            alone.message = answered[i]->message;
            assert_int_equal(batch_run(&runner, (job *[]){&alone}, 1), STORE_OK);
            assert_string_equal(without_turn(&answered[i]->reply), without_turn(&alone.reply));
        }
        store_close(runner.store);
    }
    table_close(&table);
}

TEST(a_whole_room_is_played_in_one_batch_but_for_a_message_that_is_overdue) {
    static job jobs[JOBS];
    table table;
    table_open(&table, knowledge_british()->solver, 17);
    for (size_t i = 0; i < JOBS; i++)
        make_job(&jobs[i], "ann", "lobby", i % 10 == 0 ? "hangman 5" : "no");
    jobs[JOBS - 2].queued_at = clock_seconds() - 2;
    jobs[JOBS - 2].seconds_allowed = 1;
    job *answered[JOBS];
    job_runner runner = runner_on_new_store(&table);
    assert_int_equal(play_all(&runner, jobs, answered), 1);
    assert_int_equal(jobs[JOBS - 2].result, JOB_OVERLOADED);
    assert_int_equal(hm_game_position(&jobs[JOBS - 1].rows.conversation.match.game).lives,
                     HM_BOT_LIVES - 8);
    store_close(runner.store);
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_gives_the_replies_that_its_messages_would_get_one_at_a_time),
        cmocka_unit_test(a_whole_room_is_played_in_one_batch_but_for_a_message_that_is_overdue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
