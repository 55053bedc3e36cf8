#include "server/chat/play/budget.h"

bool budget_spend(step *step, size_t work) {
    if (work > LIMIT_STEP_WORK - step->work_done)
        return false;
    step->work_done += work;
    return true;
}

bool budget_play(step *step, const hm_strategy *strategy, const char *word, hm_outcome *outcome) {
    size_t left = LIMIT_STEP_WORK - step->work_done;
    bool is_played =
        hm_play_within(step->world->solver, strategy, HM_BOT_LIVES, word, &left, outcome);
    step->work_done = LIMIT_STEP_WORK - left;
    return is_played;
}
