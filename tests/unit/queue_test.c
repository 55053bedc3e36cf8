#include "server/dispatch/queue.h"
#include "tests/unit/support/testing.h"

static job *job_from(job *job, const char *player, const char *room) {
    hm_copy(job->message.player, sizeof job->message.player, player);
    hm_copy(job->message.room, sizeof job->message.room, room);
    return job;
}

TEST(a_job_that_is_not_due_holds_back_only_its_own_conversation) {
    static job jobs[4];
    static queue queue;
    job *batch[COUNT_OF(jobs)];
    queue_add(&queue, job_from(&jobs[0], "ann", "lobby"));
    assert_int_equal(queue_take_batch(&queue, batch, COUNT_OF(batch), 1), 1);
    queue_add(&queue, job_from(&jobs[1], "bob", "lobby"));
    queue_add(&queue, job_from(&jobs[2], "ann", ""));
    jobs[0].not_before = 2;
    queue_put_back(&queue, batch, 1);
    assert_int_equal(queue_take_batch(&queue, batch, COUNT_OF(batch), 1), 1);
    assert_ptr_equal(batch[0], &jobs[2]);

    queue_add(&queue, job_from(&jobs[3], "cy", "lobby"));
    assert_int_equal(queue_take_batch(&queue, batch, COUNT_OF(batch), 2), 3);
    assert_true(batch[0] == &jobs[0] && batch[1] == &jobs[1] && batch[2] == &jobs[3]);
    assert_int_equal(queue.length, 0);
}

TEST(busy_rooms_leave_room_in_the_queue) {
    static const char *const rooms[] = {"a", "b", "c"};
    static job jobs[LIMIT_QUEUED_MESSAGES];
    static queue queue;
    for (size_t room = 0; room < COUNT_OF(rooms); room++) {
        while (queue_has_room(&queue, job_from(&jobs[queue.length], "ann", rooms[room])))
            queue_add(&queue, &jobs[queue.length]);
        assert_int_equal(queue.length,
                         LIMIT_QUEUED_MESSAGES - (LIMIT_QUEUED_MESSAGES >> (room + 1)));
    }
    assert_true(queue_has_room(&queue, job_from(&jobs[queue.length], "bob", "")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_that_is_not_due_holds_back_only_its_own_conversation),
        cmocka_unit_test(busy_rooms_leave_room_in_the_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
