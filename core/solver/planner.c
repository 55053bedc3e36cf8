/*
 * Makes a plan, a shape at a time, in two passes.
 *
 * The first finds the least loss. It widens the search a letter at a time, so that a shape whose
 * budget runs out has still been searched evenly. The second walks down the positions that will
 * be played. At each it takes the letter with the fewest misses among those that lose no more,
 * and writes it down if greedy would choose another.
 */
#include "core/solver/plan.h"
#include "core/solver/rollout.h"
#include "core/solver/search.h"

#include <assert.h>
#include <stdlib.h>

/* A small dictionary is given the budget of one with this many more words. */
enum { BONUS_WORDS = 2000 };

typedef struct {
    const hm_dictionary *dictionary;
    const hm_plan_options *options;
    hm_plan *plan;
    uint64_t budget; /* the work that is left */
    size_t words_left;
} planner;

static void widen(hm_search *search, const hm_group *all, int breadth) {
    while (search->breadth < breadth && hm_search_has_time(search)) {
        search->breadth++;
        hm_search_loss(search, all);
    }
}

/*
 * Among the letters that lose no more than the search's choice, picks that with the fewest misses.
 */
static char choose_letter(hm_search *search, const hm_group *group) {
    if (!hm_search_has_time(search) || hm_group_safe_letter(group))
        return hm_search_best_letter(search, group);
    hm_loss allowed = hm_search_loss(search, group);
    char searched = hm_search_best_letter(search, group);

    hm_option options[HM_LETTERS_MAX];
    size_t count = hm_group_options(group, options);
    char chosen = searched;
    uint64_t fewest = UINT64_MAX;
    for (size_t i = 0; i < count && options[i].misses < fewest && hm_search_has_time(search); i++) {
        char letter = options[i].letter;
        uint64_t misses = hm_rollout_misses(&search->pool, group, letter, fewest);
        if (misses >= fewest)
            continue;
        if (letter == searched ||
            hm_search_loss_after(search, group, letter, allowed + 1) <= allowed) {
            chosen = letter;
            fewest = misses;
        }
    }
    return chosen;
}

/* Adds the steps for a group and all that it leads to. Returns false if memory runs out. */
static bool add_steps(hm_plan *plan, hm_search *search, const hm_group *group) {
    if (group->count == 1 || group->lives == 0)
        return true;
    char letter = choose_letter(search, group);
    if (letter != hm_group_likeliest_letter(group)) {
        const hm_candidate *word = group->words[0];
        hm_plan_step step = {.board = hm_board_showing(word->text, group->guessed),
                             .missed = group->guessed & ~word->letters,
                             .letter = letter};
        if (!hm_plan_add(plan, &step))
            return false;
    }
    hm_split split = hm_group_split(&search->pool, group, letter);
    for (hm_group next; hm_split_next(&split, &next);)
        if (!add_steps(plan, search, &next))
            return false;
    return !search->is_out_of_memory;
}

/* Returns false if memory runs out. */
static bool plan_shape(planner *planner, const hm_shape *shape) {
    const hm_plan_options *options = planner->options;
    uint64_t share = planner->budget / planner->words_left * shape->count;
    /* A quarter is kept back for the second pass. */
    hm_search search = {.deadline = share / 4 * 3};
    bool is_done = hm_pool_fill(&search.pool, planner->dictionary->words + shape->first,
                                shape->count, options->everyday);
    if (is_done) {
        hm_group all = {search.pool.order, shape->count, .lives = options->lives};
        widen(&search, &all, options->breadth);
        search.deadline = share;
        is_done = add_steps(planner->plan, &search, &all);
    }
    planner->budget -= search.pool.work < share ? search.pool.work : share;
    planner->words_left -= shape->count;
    hm_pool_free(&search.pool);
    hm_memo_free(&search.memo);
    return is_done;
}

/* For reporting progress: a word takes roughly half as long for each cell that it has. */
static size_t difficulty_of(const hm_shape *shape) {
    return 1 + (shape->length < 32 ? shape->count >> shape->length : 0);
}

/* Long words are easy, so they go first and leave most of their budget to the short ones. */
static hm_status plan_shapes(planner *planner, const hm_progress *progress) {
    const hm_dictionary *dictionary = planner->dictionary;
    size_t done = 0;
    size_t total = 0;
    for (size_t i = 0; i < dictionary->shape_count; i++)
        total += difficulty_of(&dictionary->shapes[i]);
    for (size_t length = HM_BOARD_MAX; length > 0; length--) {
        for (size_t i = 0; i < dictionary->shape_count; i++) {
            if (dictionary->shapes[i].length != length)
                continue;
            if (!plan_shape(planner, &dictionary->shapes[i]))
                return HM_NO_MEMORY;
            done += difficulty_of(&dictionary->shapes[i]);
            if (progress && !progress->report(progress->context, done, total))
                return HM_CANCELLED;
        }
    }
    return HM_OK;
}

hm_status hm_plan_search(hm_plan **plan, const hm_dictionary *dictionary,
                         const hm_plan_options *options, const hm_progress *progress) {
    assert(options->lives >= 1 && options->lives <= HM_ALPHABET);
    assert(options->breadth >= 1 && options->breadth <= HM_ALPHABET);
    hm_plan *made = *plan = calloc(1, sizeof *made);
    if (!made)
        return HM_NO_MEMORY;
    made->fingerprint = hm_plan_fingerprint(dictionary);
    made->alphabet = dictionary->alphabet;
    made->lives = options->lives;

    uint64_t budget = (uint64_t)options->effort * (dictionary->count + BONUS_WORDS);
    planner planner = {dictionary, options, made, budget ? budget : UINT64_MAX, dictionary->count};
    hm_status status = plan_shapes(&planner, progress);
    if (made->count > 0)
        qsort(made->steps, made->count, sizeof *made->steps, hm_plan_compare_steps);
    return hm_plan_keep_if_ok(plan, status);
}
