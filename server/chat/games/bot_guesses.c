#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/people/record.h"
#include "server/chat/people/room.h"
#include "server/chat/people/scores.h"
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
    bool has_other_lives = lives != game->lives;
    game->lives = lives;
    step_moved(step);
    if (has_other_lives)
        game->question = strategy->guess(step->world->solver, &step->position).letter;
}

static void start(step *step, const hm_strategy *strategy, const hm_board *shape, int lives) {
    modes_clear_game(step);
    ask_first(step, strategy, shape, lives);
    step_say_count(step, letters_in_all(shape), "I count %s letter.", "I count %s letters.",
                   step_lengths(step, shape).text);
    if (lives != HM_BOT_LIVES)
        step_say_count(step, (size_t)lives, "I have %d life.", "I have %d lives.", lives);
    step_show_game(step, SHOW_IF_ROOM);
    bot_guesses_say_if_unknown(step, NULL);
    if (step->player->records[HM_BOT_GUESSES].played == 0)
        step_tip(step, "Send the places of each letter, like `1 3`, or `no`.");
    naming_update(step, false);
}

void bot_guesses_start(step *step) {
    step_enter(step, step_world_wanted(step));
    if (!settings_refuses_lives(step))
        start(step, world_strategy(step->world, step->player), &step->command.board,
              settings_lives(step, HM_BOT_LIVES));
}

void bot_guesses_refuse_word(step *step) {
    step->reply->is_private = true;
    step_say(step, "Don't tell me your word, or any of its letters! Send just the blanks:");
    step_add(step, REPLY_TO_COPY, "hangman: %s",
             show_to_type(step->alphabet, &step->command.board).text);
}

static void rematch(step *step) {
    hm_board shape = hm_board_showing(step->position.board.cells, 0);
    step_enter(step, step_world_of_game(step));
    const hm_strategy *strategy = after_loss_rematch_strategy(step);
    step_say(step, "The same word, and this time I'm the %s.", step_strategy(step, strategy));
    start(step, strategy, &shape, step->game->lives);
}

void bot_guesses_choose_strategy(step *step) {
    const hm_strategy *strategy = step->command.strategy;
    hm_game *game = step->game;
    step->player->knows_psychic |= strategy->is_recommended;
    memset(step->player->strategy, 0, sizeof step->player->strategy);
    hm_copy(step->player->strategy, sizeof step->player->strategy, strategy->name);
    step_say(step, "Against you I'll play %s: %s.", step_strategy(step, strategy),
             step_text(step, strategy->summary));
    if (!step_is_playing(step, HM_BOT_GUESSES) || !step_is_in_charge(step))
        return;
    /* A question stays open once the player has begun answering. */
    hm_board shape = game->start;
    if (game->move_count == 0)
        ask_first(step, strategy, &shape, game->lives);
    game->strategy = strategy;
    naming_update(step, false);
}

void bot_guesses_say_if_unknown(step *step, const hm_position *before) {
    const hm_solver *solver = step->world->solver;
    const hm_dictionary *dictionary = hm_solver_dictionary(solver);
    if (step->game->strategy->allows_unknown_words ||
        hm_dictionary_covers(dictionary, &step->position) ||
        (before && !hm_dictionary_covers(dictionary, before)))
        return;
    if (hm_solver_reason(solver, step->game->strategy, &step->position) == HM_MOST_FREQUENT)
        step_say(step, "That's not in my dictionary, so I'll count letters in the nearest words.");
    else
        step_say(step, "That's not in my dictionary, so I'll go by spelling.");
}

void bot_guesses_say_lives(step *step) {
    int lives = step->position.lives;
    step_say_count(step, (size_t)lives, "I have %d life left.", "I have %d lives left.", lives);
}

void bot_guesses_finish(step *step) {
    /* If its starter has been forgotten, the result goes to whoever gave the last answer. */
    modes_adopt_game(step);
    record_add(step);
    scores_add_word(step, 1);
    step->match->named = (hm_board){{0}};
    if (hm_game_result(step->game) == HM_BOT_WON) {
        step_remark(step, REMARK_WIN);
        step_add(step, REPLY_VERDICT, "I win!");
    } else {
        step->match->awaits_word = true;
        step_remark(step, REMARK_LOSS);
        bot_guesses_say_lives(step);
        step_add(step, REPLY_VERDICT, "You win!");
        after_loss_recommend(step);
    }
}

static void show(step *step) {
    step_show_game(step, SHOW_ALL);
    bot_guesses_say_lives(step);
}

/* The open question is the letter's, even while a word is named. */
static void take_yes(step *step) {
    if (room_refuses(step, WHO_STARTED))
        return;
    if (step->match->named.cells[0]) {
        step_say(step, "If you mean that your word is %s, say `that's it`.",
                 step_word(step, step->match->named.cells).text);
        mistakes_ask_for_places(step, step->game->question);
    } else {
        mistakes_ask_where(step);
    }
}

static void give_up(step *step) {
    bool is_in_charge = step_is_in_charge(step);
    hm_game_give_up(step->game);
    step_moved(step);
    if (is_in_charge)
        record_add(step);
    step->match->named = (hm_board){{0}};
    step_say(step, "As you wish.");
    step_add(step, REPLY_VERDICT, "I win!");
    step_tip(step, "Send `again` for another game.");
}

static void leave(step *step) {
    step_say(step, "This replaces the game we were playing.");
}

const mode bot_guesses_mode = {.show = show,
                               .next_step = mistakes_say_next_step,
                               .take_yes = take_yes,
                               .give_up = give_up,
                               .leave = leave,
                               .undo = answers_undo,
                               .again = bot_guesses_invite,
                               .rematch = rematch,
                               .swap = player_guesses_play};
