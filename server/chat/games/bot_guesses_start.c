/* Starts the game in which the bot asks for letters. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/modes.h"
#include "server/chat/people/settings.h"

#include <string.h>

void bot_guesses_invite(step *step) {
    if (step_is_playing(step, HM_BOT_GUESSES)) {
        step_say(step, "For a new word, send `hangman` and its length, like `hangman 5`.");
        return;
    }
    step_say(step, "Think of a word, and tell me how many letters it has, like `hangman 5`.");
    step_tip(step, "Its blanks will do too: `hangman: _____`.");
    step_prompt(step, STORE_ASKED_LENGTH, "");
}

static void ask_first(step *step, const hm_strategy *strategy, const hm_board *shape, int lives) {
    hm_game *game = step->game;
    hm_asking_start(game, step->world->solver, strategy, shape);
    if (lives == game->lives)
        return;
    game->lives = lives;
    hm_position position = hm_game_position(game);
    game->question = strategy->guess(step->world->solver, &position).letter;
}

static void start(step *step, const hm_strategy *strategy, const hm_board *shape, int lives) {
    modes_clear_game(step);
    ask_first(step, strategy, shape, lives);
    step_say_count(step, letters_in_all(shape), "I count %s letter.", "I count %s letters.",
                   step_lengths(step, shape).text);
    if (lives != HM_BOT_LIVES)
        step_say_count(step, (size_t)lives, "I have %d life.", "I have %d lives.", lives);
    if (step->message->wants_picture)
        step_show_board(step);
    bot_guesses_say_if_unknown(step, NULL);
    if (step->player->records[HM_BOT_GUESSES].played == 0)
        step_tip(step, "Send the places of each letter, like `1 3`, or `no`.");
    bot_guesses_update_named(step, false);
}

void bot_guesses_start(step *step) {
    if (settings_refuses_lives(step))
        return;
    if (step->intent.gives_word_away)
        step_say(step, "Don't tell me your word! I'll forget I saw it.");
    start(step, step_strategy(step), &step->intent.board, settings_lives(step, HM_BOT_LIVES));
}

void bot_guesses_rematch(step *step) {
    hm_board shape = hm_board_showing(hm_game_position(step->game).board.cells, 0);
    step_enter(step, world_of_stored(step->worlds, step->conversation->match.language,
                                     step->game->alphabet));
    step_say(step, "The same word, and this time I'm the %s.", rematch_strategy(step)->name);
    start(step, rematch_strategy(step), &shape, step->game->lives);
}

const hm_strategy *bot_guesses_strategy_in(const char *text) {
    for (size_t i = 0; i < hm_strategy_count(); i++)
        if (text_is(text, hm_strategy_at(i)->name))
            return hm_strategy_at(i);
    return NULL;
}

void bot_guesses_choose_strategy(step *step) {
    const hm_strategy *strategy = bot_guesses_strategy_in(step->intent.name);
    hm_game *game = step->game;
    step->player->knows_psychic |= strategy->is_recommended;
    memset(step->player->strategy, 0, sizeof step->player->strategy);
    hm_copy(step->player->strategy, sizeof step->player->strategy, strategy->name);
    step_say(step, "Against you I'll play %s: %s.", strategy->name,
             step_text(step, strategy->summary));
    if (!step_is_playing(step, HM_BOT_GUESSES) || !step_is_starters(step))
        return;
    /* A question stays open once the player has begun answering. */
    hm_board shape = game->start;
    if (game->move_count == 0)
        ask_first(step, strategy, &shape, game->lives);
    game->strategy = strategy;
    bot_guesses_update_named(step, false);
}

void bot_guesses_refuse_word(step *step) {
    reply_mark(step->reply, REPLY_PRIVATE);
    step_say(step, "Don't tell me your word, or any of its letters! Send just the blanks:");
    step_add(step, REPLY_TO_COPY, "hangman: %s",
             show_to_type(step->alphabet, &step->intent.board).text);
}
