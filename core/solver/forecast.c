/* Predicts a guess's reason and its cost in work, without the expense of making it. */
#include "core/solver/foresight.h"

/* In proportion to the time that each was measured to take. */
enum { WORK_TO_LOOK_UP = 1, WORK_TO_WEIGH_CELL = 1, WORK_TO_FILL_BLANK = 4 };
enum { WORK_TO_READ = 2, WORK_TO_READ_UNTOUCHED = 20, WORK_TO_LOOK_AHEAD = 10 };

hm_reason hm_solver_reason(const hm_solver *solver, const hm_strategy *strategy,
                           const hm_position *position) {
    hm_solver without_spelling = hm_solver_for_letters(solver);
    without_spelling.spelling = NULL;
    return strategy->guess(&without_spelling, position).reason;
}

static size_t work_to_spell(const hm_part *part) {
    size_t work = part->length * WORK_TO_WEIGH_CELL;
    for (size_t cell = 0; cell < part->length; cell++)
        work += part->cells[cell] == HM_BLANK ? WORK_TO_FILL_BLANK : 0;
    return work;
}

size_t hm_solver_work(const hm_solver *solver, const hm_strategy *strategy,
                      const hm_position *position) {
    hm_part parts[HM_PARTS_MAX];
    size_t part_count = hm_dictionary_parts(solver->dictionary, &position->board, parts);
    size_t work = 0;
    for (const hm_part *part = parts; part < parts + part_count; part++) {
        if (!part->has_blank)
            continue;
        work += WORK_TO_LOOK_UP;
        bool is_unknown = !hm_part_any_fits(part, position->guessed);
        if (strategy->weighs_readings ||
            (strategy->falls_back_on_readings && (part_count > 1 || is_unknown)))
            work += WORK_TO_READ +
                    ((size_t)WORK_TO_READ_UNTOUCHED >> hm_letters_count(position->guessed) / 2);
        else if (!solver->skips_naming && position->guessed)
            work += WORK_TO_READ;
        if (strategy->weighs_readings && part_count == 1 &&
            hm_is_worth_looking_ahead(part, position))
            work += WORK_TO_LOOK_AHEAD;
        if (is_unknown)
            work += work_to_spell(part);
    }
    return work;
}

bool hm_solver_pay(const hm_solver *solver, const hm_strategy *strategy,
                   const hm_position *position, size_t *work_left) {
    if (!work_left)
        return true;
    size_t work = hm_solver_work(solver, strategy, position);
    if (work > *work_left)
        return false;
    *work_left -= work;
    return true;
}
