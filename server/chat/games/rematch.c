/* The bot offers a stronger strategy. */
#include "server/chat/games/bot_guesses.h"

const hm_strategy *rematch_strategy(const step *step) {
    const hm_strategy *offered = hm_strategy_named(step->conversation->match.rematch);
    return offered ? offered
                   : hm_strategy_named(step_strategy(step)->is_recommended ? "psychic" : "expert");
}

/* Each strategy's trial has a step's budget, since the expert's may use all of one. */
static bool would_win(const step *step, const char *name, const hm_board *word) {
    const hm_strategy *strategy = hm_strategy_named(name);
    hm_outcome outcome;
    return strategy != step->game->strategy &&
           hm_play_within(step->world->solver, strategy, step->game->lives, word->cells,
                          &(size_t){LIMIT_STEP_WORK}, &outcome) &&
           outcome.won;
}

void rematch_offer(step *step, const hm_board *word) {
    bool expert_wins = !step_strategy(step)->is_recommended && would_win(step, "expert", word);
    if (!expert_wins && !would_win(step, "psychic", word))
        return;
    hm_copy(step->conversation->match.rematch, sizeof step->conversation->match.rematch,
            expert_wins ? "expert" : "psychic");
    step_say(step, "I was playing %s; as the %s I'd have got it. Send `rematch` and I'll prove it.",
             step->game->strategy->name, rematch_strategy(step)->name);
    step_offer_buttons(step, BUTTONS(N_("rematch")));
}

/* It knows what people pick only in English. */
void rematch_mention_psychic(step *step) {
    if (!hm_alphabet_is_english(step->alphabet))
        return;
    if (!step->player->knows_psychic && !step->game->strategy->is_recommended)
        step_say(step, "For a sharper guesser, send `psychic`.");
    step->player->knows_psychic = true;
}
