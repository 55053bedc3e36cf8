#include "server/dispatch/queue.h"
#include "tests/unit/support/testing.h"

static void add(queue *queue, job *job, const char *player, const char *room) {
    hm_copy(job->message.player, sizeof job->message.player, player);
    hm_copy(job->message.room, sizeof job->message.room, room);
    queue_add(queue, job);
}

TEST(a_job_never_overtakes_one_with_its_player_or_room) {
    static job jobs[5];
    queue queue = {0};
    job *batch[COUNT_OF(jobs)];
    add(&queue, &jobs[0], "ann", "");
    add(&queue, &jobs[1], "ann", "lobby");
    add(&queue, &jobs[2], "bob", "lobby");
    add(&queue, &jobs[3], "cy", "");
    assert_int_equal(queue_take_batch(&queue, batch, COUNT_OF(batch)), 2);
    assert_ptr_equal(batch[0], &jobs[0]);
    assert_ptr_equal(batch[1], &jobs[3]);

    add(&queue, &jobs[4], "di", "");
    assert_int_equal(queue_take_batch(&queue, batch, 1), 1);
    assert_ptr_equal(batch[0], &jobs[1]);
    assert_int_equal(queue_take_batch(&queue, batch, COUNT_OF(batch)), 2);
    assert_ptr_equal(batch[0], &jobs[2]);
    assert_ptr_equal(batch[1], &jobs[4]);
    assert_int_equal(queue.length, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_never_overtakes_one_with_its_player_or_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
