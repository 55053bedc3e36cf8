/*
 * A group's loss is the least, over letters, of the summed losses of the groups that the letter
 * leaves. Only the few letters with the best rollouts are searched, and nearly the whole tree is
 * cut because greedy already loses nothing there.
 *
 * The search can be stopped at any moment. A group that is not in the memo is played by greedy,
 * and a finding is only ever replaced by a better one. So following hm_search_best_letter never
 * loses more than any figure that the search has given.
 */
#include "core/solver/search.h"
#include "core/solver/rollout.h"

bool hm_search_has_time(const hm_search *search) {
    return search->pool.work < search->deadline && !search->is_out_of_memory;
}

/*
 * Lists the `breadth` letters whose rollouts lose least, ties in greedy's order. Only about twice
 * that many of the likeliest are rolled out: the rarer ones double the work and seldom win.
 */
static size_t shortlist(hm_search *search, const hm_group *group,
                        hm_finding best[HM_LETTERS_MAX + 1]) {
    hm_option options[HM_LETTERS_MAX];
    size_t option_count = hm_group_options(group, options);
    size_t breadth = (size_t)search->breadth;
    if (option_count > 2 * breadth + 1)
        option_count = 2 * breadth + 1;
    size_t count = 0;
    for (size_t i = 0; i < option_count && hm_search_has_time(search); i++) {
        hm_loss limit = count > 0 && count == breadth ? best[count - 1].loss : UINT64_MAX;
        hm_loss loss = hm_rollout_loss(&search->pool, group, options[i].letter, limit);
        size_t at = count;
        for (; at > 0 && best[at - 1].loss > loss; at--)
            best[at] = best[at - 1];
        best[at] = (hm_finding){.loss = loss, .letter = options[i].letter};
        count += count < breadth;
        if (loss == 0)
            break;
    }
    return count;
}

static hm_finding improve(hm_search *search, const hm_group *group, hm_finding known) {
    hm_finding tries[HM_LETTERS_MAX + 1];
    size_t count = shortlist(search, group, tries);
    for (size_t i = 0; i < count && known.loss > 0; i++) {
        hm_loss loss = hm_search_loss_after(search, group, tries[i].letter, known.loss);
        if (loss < known.loss)
            known = (hm_finding){.loss = loss, .letter = tries[i].letter};
    }
    known.breadth = (uint8_t)search->breadth;
    return known;
}

hm_loss hm_search_loss(hm_search *search, const hm_group *group) {
    hm_loss plain = 0;
    if (hm_loss_is_known(group, &plain))
        return plain;
    char safe = hm_group_safe_letter(group);
    if (safe)
        return hm_search_loss_after(search, group, safe, UINT64_MAX);

    uint64_t key = hm_memo_key(group);
    hm_finding known = hm_memo_get(&search->memo, key);
    if (!known.letter) {
        known.letter = hm_group_likeliest_letter(group);
        known.loss = hm_rollout_loss(&search->pool, group, known.letter, UINT64_MAX);
    }
    if (known.loss > 0 && known.breadth < search->breadth && hm_search_has_time(search)) {
        known = improve(search, group, known);
        search->is_out_of_memory |= !hm_memo_put(&search->memo, key, known);
    }
    return known.loss;
}

hm_loss hm_search_loss_after(hm_search *search, const hm_group *group, char letter, hm_loss limit) {
    hm_loss total = 0;
    hm_split split = hm_group_split(&search->pool, group, letter);
    for (hm_group next; total < limit && hm_split_next(&split, &next);)
        total += hm_search_loss(search, &next);
    return total;
}

char hm_search_best_letter(const hm_search *search, const hm_group *group) {
    char found = hm_memo_get(&search->memo, hm_memo_key(group)).letter;
    return found && !hm_group_safe_letter(group) ? found : hm_group_likeliest_letter(group);
}
