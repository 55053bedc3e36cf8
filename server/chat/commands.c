/* The table of commands, and those that belong to neither game. */
#include "server/chat/commands.h"
#include "core/array.h"
#include "server/chat/play/bot_guesses.h"
#include "server/chat/play/challenge.h"
#include "server/chat/play/insight.h"
#include "server/chat/play/player_guesses.h"

#include <inttypes.h>
#include <string.h>

/* No reply suggests "help", "quit", "start" or "yes": SMS carriers act on those themselves. */
static void help(step *step) {
    step_say(step,
             "Let's play hangman. To have me guess your word, with %d lives, send its blanks: "
             "`hangman: _____`. "
             "Answer each letter with its places (`2 5`), the board (`_E__E`) or `no`. After a "
             "slip, `undo`.",
             HM_BOT_LIVES);
    step_say_line(step, "To guess mine, send `play`, `play easy`, `play hard` or `play evil`. Then "
                        "a letter, `hint`, or `guess` and the answer.");
    hm_buffer strategies = HM_BUFFER(128);
    for (size_t i = 0; i < hm_strategy_count(); i++)
        hm_buffer_printf(&strategies, "%s`%s`", i ? ", " : "", hm_strategy_at(i)->name);
    step_say_line(step, "Also: `board`, `why`, `odds`, `give up`, `again`, `stats`.");
    step_tip(step,
             "And `play phrase`, `fix` with the right board, `challenge` with a word for a friend, "
             "%s`forget me`. My strategies: %s.",
             step->message->room[0] ? "`top`, " : "", strategies.text);
}

static void say_no_game(step *step) {
    step_say(step, "There's no game on.");
    bot_guesses_invite(step);
}

static void board(step *step) {
    if (!hm_game_is_on(step->game)) {
        say_no_game(step);
        return;
    }
    /* When the player guesses, every reply shows the board. */
    if (step->game->mode == HM_PLAYER_GUESSES)
        return;
    hm_position position = hm_game_position(step->game);
    hm_letters missed = hm_position_missed(&position);
    step_show_board(step);
    if (missed)
        step_say(step, "Missed: %s.", show_letters(missed).text);
    step_say(step, "I have %s left.", show_count((size_t)position.lives, "life", "lives").text);
}

static void give_up(step *step) {
    if (!hm_game_is_on(step->game)) {
        say_no_game(step);
    } else if (step->game->mode == HM_PLAYER_GUESSES) {
        hm_game_give_up(step->game);
        step_say_who(step, "gave up");
        step_say(step, "As you wish.");
        player_guesses_finish(step);
    } else if (!bot_guesses_refuses_bystander(step)) {
        hm_game_give_up(step->game);
        step_record_result(step);
        step_say(step, "As you wish. I win!");
        step_tip(step, "Send `again` for another game.");
    }
}

static void again(step *step) {
    if (hm_game_is_on(step->game))
        step_say(step, "This game is still on. To leave it, send `give up`, or begin another with "
                       "`play` or something like `hangman 5`.");
    else if (step->game->mode == HM_PLAYER_GUESSES)
        player_guesses_start(step, step->game->difficulty, step->game->is_phrase);
    else
        bot_guesses_invite(step);
}

static void say_record(step *step, const char *title, const store_record *record) {
    step_say_line(step,
                  "%s: played %" PRId64 ", won %" PRId64 ", streak %" PRId64
                  ", best streak %" PRId64 ".",
                  title, record->played, record->won, record->streak, record->best_streak);
}

static void stats(step *step) {
    say_record(step, "Your words against me", &step->player->records[HM_BOT_GUESSES]);
    say_record(step, "Guessing my words", &step->player->records[HM_PLAYER_GUESSES]);
}

static void prepare_top(const char *argument, store_rows *rows) {
    (void)argument;
    rows->wants.leaders = true;
}

static void top(step *step) {
    const store_rows *rows = step->rows;
    if (!step->message->room[0])
        step_say(step, "Only rooms have a leaderboard. Send `stats` for your own record.");
    else if (rows->leader_count == 0)
        step_say(step, "Nobody has finished a game here yet.");
    for (size_t i = 0; i < rows->leader_count; i++)
        step_say_line(step, "%zu. %s won %" PRId64 " of %" PRId64 ".", i + 1,
                      step_name(rows->leaders[i].name).text, rows->leaders[i].won,
                      rows->leaders[i].played);
}

/* If this message were delivered again unrecognised, it would wipe the player's next game. */
static void prepare_forget_me(const char *argument, store_rows *rows) {
    (void)argument;
    rows->wants.anonymous_delivery = true;
}

static void forget_me(step *step) {
    step->rows->forget_player = true;
    *step->player = (store_player){0};
    if (step_is_starters(step))
        *step->conversation = (store_conversation){0};
    step_say(step, "Done. I've forgotten you, your games and your scores.");
}

static const hm_strategy *strategy_in(const char *text) {
    for (size_t i = 0; i < hm_strategy_count(); i++)
        if (text_is(text, hm_strategy_at(i)->name))
            return hm_strategy_at(i);
    return NULL;
}

static void choose_strategy(step *step) {
    const hm_strategy *strategy = strategy_in(text_body(&step->text));
    hm_game *game = step->game;
    step->player->strategy = strategy;
    step_say(step, "Against you I'll play %s: %s.", strategy->name, strategy->summary);
    if (!step_is_playing(step, HM_BOT_GUESSES) || !step_is_starters(step))
        return;
    /* A question stays open once the player has begun answering. */
    hm_board shape = game->start;
    if (game->move_count == 0)
        hm_asking_start(game, step->world->solver, strategy, &shape);
    game->strategy = strategy;
}

static const command commands[] = {
    {.names = "help|rules|start|commands|how to play", .run = help},
    {.names = "board", .run = board},
    {.names = "why", .run = insight_why},
    {.names = "odds", .run = insight_odds},
    {.names = "undo", .run = bot_guesses_undo},
    {.names = "give up|quit|i give up", .run = give_up},
    {.names = "again|play again|again please|play again please|new game|new", .run = again},
    {.names = "rematch", .run = bot_guesses_rematch},
    {.names = "stats|statistics", .run = stats},
    {.names = "top|leaderboard", .run = top, .prepare = prepare_top},
    {.names = "forget me", .run = forget_me, .prepare = prepare_forget_me},
    {.names = "hint|clue|hint please|give me a hint", .run = player_guesses_hint},
    {.names = "easy|moderate|medium|hard|evil|easy phrase|moderate phrase|hard phrase",
     .run = player_guesses_play_level},
    {.names = "fix", .run = bot_guesses_fix, .takes_argument = true},
    {.names = "guess", .run = player_guesses_guess, .takes_argument = true},
    {.names = "play",
     .run = player_guesses_play,
     .takes_argument = true,
     .prepare = challenge_prepare_play},
    {.names = "challenge",
     .run = challenge_create,
     .takes_argument = true,
     .prepare = challenge_prepare_create},
};

/* Each row of the solver's own table of strategies is a command too. */
static const command strategy_command = {.run = choose_strategy};

/* An argument is set off from the name, so that "FIX__" stays a board. */
static const char *argument_in(const char *text, const char *name) {
    const char *rest = text_after(text, name);
    if (!rest || (*rest != ' ' && *rest != ':' && rest[strspn(rest, ".?!'\"")] != '\0'))
        return NULL;
    return *rest == ' ' || *rest == ':' ? rest + strspn(rest, ": ") : "";
}

const command *command_find(const char *text, const char **argument) {
    for (const command *command = commands; command < commands + COUNT_OF(commands); command++) {
        *argument = command->takes_argument ? argument_in(text, command->names) : "";
        if (command->takes_argument ? *argument != NULL : text_is_any(text, command->names))
            return command;
    }
    *argument = "";
    return strategy_in(text) ? &strategy_command : NULL;
}
