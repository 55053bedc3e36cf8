#include "server/dispatch/queue.h"
#include "core/hash.h"

/* Conversations that collide only share a limit, or wait a moment for each other. */
static size_t bucket_of(const job *job) {
    return hm_hash(job_conversation(job)) % QUEUE_BUCKETS;
}

bool queue_has_room(const queue *queue, const job *job) {
    return queue->length + queue->lengths[bucket_of(job)] < LIMIT_QUEUED_MESSAGES;
}

void queue_add(queue *queue, job *job) {
    job->next = NULL;
    if (queue->length++ == 0)
        queue->first = job;
    else
        queue->last->next = job;
    queue->last = job;
    queue->lengths[bucket_of(job)]++;
}

size_t queue_take_batch(queue *queue, job **batch, size_t most, double now) {
    uint64_t held[QUEUE_BUCKETS / 64] = {0};
    size_t count = 0;
    job *last_left = NULL;
    for (job **link = &queue->first; *link && count < most;) {
        job *next = *link;
        size_t bucket = bucket_of(next);
        held[bucket / 64] |= (uint64_t)(next->not_before > now) << bucket % 64;
        if (held[bucket / 64] >> bucket % 64 & 1U) {
            last_left = next;
            link = &next->next;
        } else {
            batch[count++] = next;
            queue->lengths[bucket]--;
            *link = next->next;
            if (next == queue->last)
                queue->last = last_left;
        }
    }
    queue->length -= count;
    return count;
}

void queue_put_back(queue *queue, job *const *jobs, size_t count) {
    while (count-- > 0) {
        job *job = jobs[count];
        job->next = queue->first;
        queue->first = job;
        if (queue->length++ == 0)
            queue->last = job;
        queue->lengths[bucket_of(job)]++;
    }
}
