#include "server/clock.h"
#include "server/dispatch/batch.h"
#include "tests/unit/support/table.h"

enum { RATE_LIMIT = 120, DAILY_BYTES = RATE_LIMIT * LIMIT_ADDRESS_DAILY_BYTES };

static quotas *new_quotas(void) {
    static quotas quotas;
    memset(&quotas, 0, sizeof quotas);
    quotas.rate_limit = RATE_LIMIT;
    quotas.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    return &quotas;
}

TEST(an_address_stores_a_days_bytes_at_once_and_then_as_the_day_passes) {
    quotas *quotas = new_quotas();
    assert_true(quotas_take(quotas, QUOTA_BYTES, "school", DAILY_BYTES, 1));
    assert_false(quotas_take(quotas, QUOTA_BYTES, "school", 1, 1));
    assert_true(quotas_take(quotas, QUOTA_BYTES, "home", 1, 1));
    assert_false(quotas_have(quotas, QUOTA_BYTES, "school", DAILY_BYTES / 23, 3601));
    assert_true(quotas_take(quotas, QUOTA_BYTES, "school", DAILY_BYTES / 24, 3601));
}

static job_result send_from(job_runner *runner, const char *visitor, const char *text,
                            const char *delivery_id) {
    job sent = {.address = "school"};
    hm_copy(sent.message.player, sizeof sent.message.player, visitor);
    hm_copy(sent.message.delivery_id, sizeof sent.message.delivery_id, delivery_id);
    chat_set_text(&sent.message, text);
    assert_int_equal(batch_run(runner, (job *[]){&sent}, 1), STORE_OK);
    reply_free(&sent.reply);
    return sent.result;
}

static uint64_t draw_in_order(void) {
    static uint64_t drawn;
    return ++drawn;
}

TEST(an_address_with_no_bytes_left_adds_no_row_but_plays_on) {
    table table;
    table_open(&table, knowledge_british()->solver, 1);
    table.world.draw_unguessable = draw_in_order;
    hm_buffer error = HM_BUFFER(STORE_ERROR_SIZE);
    job_runner runner = {.store = store_open(STORE_IN_MEMORY, STORE_WRITER, &error),
                         .worlds = &table.world,
                         .now = 1,
                         .quotas = new_quotas()};
    assert_int_equal(send_from(&runner, "ann", "challenge otter\nheron", ""), JOB_DONE);
    assert_int_equal(send_from(&runner, "ann", "play", ""), JOB_DONE);
    /* It is spent a day ahead, so that none comes back however long the test takes. */
    double tomorrow = clock_seconds() + LIMIT_DAY_SECONDS;
    assert_true(quotas_take(runner.quotas, QUOTA_BYTES, "school", DAILY_BYTES, tomorrow));

    assert_int_equal(send_from(&runner, "ann", "challenge otter\nheron", ""), JOB_TOO_FAST);
    assert_int_equal(send_from(&runner, "ann", "challenge zebra", ""), JOB_TOO_FAST);
    assert_int_equal(send_from(&runner, "bob", "play", ""), JOB_TOO_FAST);
    assert_int_equal(send_from(&runner, "bob", "forget me", "0"), JOB_TOO_FAST);
    assert_int_equal(send_from(&runner, "ann", "e", ""), JOB_DONE);
    store_close(runner.store);
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_stores_a_days_bytes_at_once_and_then_as_the_day_passes),
        cmocka_unit_test(an_address_with_no_bytes_left_adds_no_row_but_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
