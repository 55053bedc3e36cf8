/* Starts the game in which the player guesses. */
#include "server/chat/play/challenge.h"
#include "server/chat/play/modes.h"
#include "server/chat/play/player_guesses.h"

#include <string.h>

static void announce(step *step) {
    const hm_game *game = step->game;
    const char *level = step_text(step, hm_level_of(game->difficulty)->name);
    shown lengths = step_lengths(step, &game->start);
    size_t count = letters_in_all(&game->start);
    bool is_phrase = strchr(game->start.cells, ' ') != NULL;
    if (game->difficulty == HM_EVIL) {
        step_recite(step, is_phrase ? N_("Evil: I haven't picked a phrase.")
                                    : N_("Evil: I haven't picked a word."));
        step_say_count(
            step, count, "I'll dodge among those of %s letter, but never contradict myself.",
            "I'll dodge among those of %s letters, but never contradict myself.", lengths.text);
    } else if (is_phrase) {
        step_say(step, "My %s phrase has %s letters.", level, lengths.text);
    } else {
        step_say_count(step, count, "My %s word has %s letter.", "My %s word has %s letters.",
                       level, lengths.text);
    }
    step_tip(step, "Send a letter.");
}

static void start(step *step, hm_difficulty difficulty, bool is_phrase) {
    modes_clear_game(step);
    const secrets_pool *pool = secrets_for(step->world->secrets, difficulty, is_phrase);
    size_t drawn = secrets_draw(pool, step->player->recent, step->random);
    hm_guessing_start(step->game, difficulty, pool->texts[drawn], pool->categories[drawn]);
    step->game->is_phrase = is_phrase;
    announce(step);
}

void player_guesses_settle_level(step *step) {
    intent *intent = &step->intent;
    if (intent->level != HM_LEVELS)
        return;
    bool is_relative = intent->number != 0 && step->game->mode == HM_PLAYER_GUESSES;
    long level = (is_relative ? step->game->difficulty : HM_MODERATE) + intent->number;
    intent->level = level < HM_EASY ? HM_EASY : level > HM_EVIL ? HM_EVIL : (hm_difficulty)level;
    intent->is_phrase |= is_relative && step->game->is_phrase;
}

void player_guesses_play(step *step) {
    bool has_level = step->intent.level != HM_LEVELS || step->intent.number != 0;
    player_guesses_settle_level(step);
    start(step, step->intent.level, step->intent.is_phrase);
    if (!has_level)
        step_tip(step, "Other levels: `play easy`, `play hard`, `play evil`.");
}

void player_guesses_play_default(step *step) {
    step->intent = (intent){.kind = INTENT_PLAY, .level = HM_LEVELS};
    player_guesses_play(step);
}

void player_guesses_again(step *step) {
    start(step, step->game->difficulty, step->game->is_phrase);
}

void player_guesses_explain_levels(step *step) {
    if (challenge_is_unknown(step))
        step_say(step, "No challenge has that code. It may have expired, or been copied wrongly.");
    else
        step_say(step, "That's not a level, or the code of a challenge that's still open.");
    step_tip(step, "The levels are `play easy`, `play moderate`, `play hard` and `play evil`; add "
                   "`phrase` for a phrase.");
}
