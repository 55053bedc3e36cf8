/* Starts the game in which the player guesses. */
#include "server/chat/play/challenge.h"
#include "server/chat/play/player_guesses.h"

#include <string.h>

void player_guesses_start(step *step, hm_difficulty difficulty, bool is_phrase) {
    step_clear_game(step);
    const secrets_pool *pool = secrets_for(step->world->secrets, difficulty, is_phrase);
    size_t drawn = secrets_draw(pool, step->player->recent, step->random);
    hm_game *game = step->game;
    hm_guessing_start(game, difficulty, pool->texts[drawn], pool->categories[drawn]);
    game->is_phrase = is_phrase;
    const char *kind = strchr(game->start.cells, ' ') ? "phrase" : "word";
    if (difficulty == HM_EVIL)
        step_say(step,
                 "Evil: I haven't picked a %s. I'll dodge among those of %s, but never contradict "
                 "myself.",
                 kind, show_lengths(&game->start).text);
    else
        step_say(step, "My %s %s has %s.", hm_level_of(difficulty)->name, kind,
                 show_lengths(&game->start).text);
    step_tip(step, "Send a letter.");
}

typedef struct {
    hm_difficulty difficulty; /* HM_LEVELS if none is named */
    bool is_phrase;
} settings;

static bool read_settings(const char *text, settings *wanted) {
    *wanted = (settings){.difficulty = HM_LEVELS};
    for (text_token token; text_next_token(&text, &token);) {
        hm_difficulty named =
            text_is(token.word, "medium") ? HM_MODERATE : hm_difficulty_named(token.word);
        if (named != HM_LEVELS)
            wanted->difficulty = named;
        else if (text_is_any(token.word, "phrase|phrases"))
            wanted->is_phrase = true;
        else if (!text_is_any(token.word, "a|an|word|game|level|mode|hangman|please"))
            return false;
    }
    return true;
}

static void explain_unknown(step *step) {
    if (strpbrk(step->argument, "0123456789"))
        step_say(step, "No challenge has that code. It may have expired, or been copied wrongly.");
    else
        step_say(step, "That's not a level, or the code of a challenge that's still open.");
    step_tip(step, "The levels are `play easy`, `play moderate`, `play hard` and `play evil`; add "
                   "`phrase` for a phrase.");
}

void player_guesses_play(step *step) {
    settings wanted;
    if (read_settings(step->argument, &wanted)) {
        bool has_level = wanted.difficulty != HM_LEVELS;
        player_guesses_start(step, has_level ? wanted.difficulty : HM_MODERATE, wanted.is_phrase);
        if (!has_level)
            step_tip(step, "Other levels: `play easy`, `play hard`, `play evil`.");
    } else if (!challenge_take_code(step)) {
        reply_mark(step->reply, REPLY_CHATTER);
        explain_unknown(step);
    }
}

void player_guesses_play_level(step *step) {
    step->argument = text_body(&step->text);
    if (!hm_game_is_on(step->game)) {
        player_guesses_play(step);
        return;
    }
    reply_mark(step->reply, REPLY_CHATTER);
    step_say(step, "There's a game on. To replace it, send `play` and the level.");
}
