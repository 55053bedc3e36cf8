#include "server/dispatch/queue.h"
#include "core/hash.h"

/* A bit for each hash of a key. Keys that collide only wait for a later batch. */
enum { SEEN_BITS = 1 << 17 };

void queue_add(queue *queue, job *job) {
    job->next = NULL;
    if (queue->length++ == 0)
        queue->first = job;
    else
        queue->last->next = job;
    queue->last = job;
}

static bool is_seen(const uint64_t *seen, size_t bit) {
    return seen[bit / 64] >> bit % 64 & 1U;
}

size_t queue_take_batch(queue *queue, job **batch, size_t most) {
    uint64_t seen[SEEN_BITS / 64] = {0};
    size_t count = 0;
    job *last_left = NULL;
    for (job **link = &queue->first; *link && count < most;) {
        job *next = *link;
        size_t player = hm_hash(next->message.player) % SEEN_BITS;
        size_t room = next->message.room[0] ? hm_hash(next->message.room) % SEEN_BITS : player;
        if (is_seen(seen, player) || is_seen(seen, room)) {
            last_left = next;
            link = &next->next;
        } else {
            batch[count++] = next;
            *link = next->next;
            if (next == queue->last)
                queue->last = last_left;
        }
        seen[player / 64] |= UINT64_C(1) << player % 64;
        seen[room / 64] |= UINT64_C(1) << room % 64;
    }
    queue->length -= count;
    return count;
}
