#include "core/solver/plan.h"
#include "core/hash.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

uint64_t hm_plan_fingerprint(const hm_dictionary *dictionary) {
    const char *const *words = hm_dictionary_words(dictionary);
    size_t count = hm_dictionary_size(dictionary);
    uint64_t fingerprint = count;
    for (size_t i = 0; i < count; i++)
        fingerprint = hm_random_next(&(hm_random){fingerprint ^ hm_hash(words[i])});
    return fingerprint;
}

bool hm_plan_add(hm_plan *plan, const hm_plan_step *step) {
    if (plan->count == plan->capacity) {
        size_t capacity = plan->capacity ? 2 * plan->capacity : FIRST_CAPACITY;
        hm_plan_step *steps = realloc(plan->steps, capacity * sizeof *steps);
        if (!steps)
            return false;
        plan->steps = steps;
        plan->capacity = capacity;
    }
    plan->steps[plan->count++] = *step;
    return true;
}

hm_status hm_plan_keep_if_ok(hm_plan **plan, hm_status status) {
    if (status != HM_OK) {
        hm_plan_free(*plan);
        *plan = NULL;
    }
    return status;
}

int hm_plan_compare_steps(const void *one, const void *other) {
    const hm_plan_step *first = one;
    const hm_plan_step *second = other;
    int order = strcmp(first->board.cells, second->board.cells);
    return order != 0 ? order : (first->missed > second->missed) - (first->missed < second->missed);
}

char hm_plan_letter(const hm_plan *plan, const hm_board *board, hm_letters missed) {
    if (plan->count == 0)
        return '\0';
    hm_plan_step wanted = {.board = *board, .missed = missed};
    const hm_plan_step *step =
        bsearch(&wanted, plan->steps, plan->count, sizeof *plan->steps, hm_plan_compare_steps);
    return step ? step->letter : '\0';
}

void hm_plan_free(hm_plan *plan) {
    if (plan)
        free(plan->steps);
    free(plan);
}
