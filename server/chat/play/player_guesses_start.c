/* Starts the game in which the player guesses. */
#include "server/chat/play/challenge.h"
#include "server/chat/play/player_guesses.h"

#include <string.h>

void guessing_start(turn *turn, hm_difficulty difficulty, bool is_phrase) {
    turn_clear_game(turn);
    const secrets_pool *pool = secrets_for(turn->world->secrets, difficulty, is_phrase);
    size_t drawn = secrets_draw(pool, turn->player->recent, turn->random);
    hm_game *game = turn->game;
    hm_guessing_start(game, difficulty, pool->texts[drawn], pool->categories[drawn]);
    game->is_phrase = is_phrase;
    const char *kind = strchr(game->start.cells, ' ') ? "phrase" : "word";
    if (difficulty == HM_EVIL)
        turn_say(turn,
                 "Evil: I haven't picked a %s. I'll dodge among those of %s, but never contradict "
                 "myself.",
                 kind, show_lengths(&game->start).text);
    else
        turn_say(turn, "My %s %s has %s.", hm_level_of(difficulty)->name, kind,
                 show_lengths(&game->start).text);
    turn_tip(turn, "Send a letter.");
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

static void explain_unknown(turn *turn) {
    if (strpbrk(turn->argument, "0123456789"))
        turn_say(turn, "No challenge has that code. It may have expired, or been copied wrongly.");
    else
        turn_say(turn, "That's not a level, or the code of a challenge that's still open.");
    turn_tip(turn, "The levels are `play easy`, `play moderate`, `play hard` and `play evil`; add "
                   "`phrase` for a phrase.");
}

void guessing_play(turn *turn) {
    settings wanted;
    if (read_settings(turn->argument, &wanted)) {
        bool has_level = wanted.difficulty != HM_LEVELS;
        guessing_start(turn, has_level ? wanted.difficulty : HM_MODERATE, wanted.is_phrase);
        if (!has_level)
            turn_tip(turn, "Other levels: `play easy`, `play hard`, `play evil`.");
    } else if (!challenge_take_code(turn)) {
        reply_mark(turn->reply, REPLY_CHATTER);
        explain_unknown(turn);
    }
}

void guessing_play_level(turn *turn) {
    turn->argument = text_body(&turn->text);
    if (!hm_game_is_on(turn->game)) {
        guessing_play(turn);
        return;
    }
    reply_mark(turn->reply, REPLY_CHATTER);
    turn_say(turn, "There's a game on. To replace it, send `play` and the level.");
}
