#include "core/solver/rollout.h"

bool hm_loss_is_known(const hm_group *group, hm_loss *loss) {
    *loss = 0;
    /* Every miss rules out a word, and the last word left needs no miss. */
    if (group->lives > 0)
        return group->count <= (size_t)group->lives;
    for (size_t i = 0; i < group->count; i++)
        *loss += group->words[i]->weight;
    return true;
}

hm_loss hm_rollout_loss(hm_pool *pool, const hm_group *group, char letter, hm_loss limit) {
    hm_loss total = 0;
    hm_split split = hm_group_split(pool, group, letter);
    for (hm_group next; total < limit && hm_split_next(&split, &next);) {
        hm_loss loss = 0;
        if (!hm_loss_is_known(&next, &loss))
            loss = hm_rollout_loss(pool, &next, hm_group_likeliest_letter(&next), limit - total);
        total += loss;
    }
    return total;
}

uint64_t hm_rollout_misses(hm_pool *pool, const hm_group *group, char letter, uint64_t limit) {
    uint64_t total = 0;
    hm_split split = hm_group_split(pool, group, letter);
    for (hm_group next; total < limit && hm_split_next(&split, &next);) {
        if (next.lives < group->lives)
            total += next.count;
        if (next.count > 1 && next.lives > 0 && total < limit)
            total +=
                hm_rollout_misses(pool, &next, hm_group_likeliest_letter(&next), limit - total);
    }
    return total;
}
