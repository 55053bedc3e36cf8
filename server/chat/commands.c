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
static void help(turn *turn) {
    turn_say(turn,
             "Let's play hangman. To have me guess your word, with %d lives, send its blanks: "
             "`hangman: _____`. "
             "Answer each letter with its places (`2 5`), the board (`_E__E`) or `no`. After a "
             "slip, `undo`.",
             HM_BOT_LIVES);
    turn_say_line(turn, "To guess mine, send `play`, `play easy`, `play hard` or `play evil`. Then "
                        "a letter, `hint`, or `guess` and the answer.");
    hm_buffer strategies = HM_BUFFER(128);
    for (size_t i = 0; i < hm_strategy_count(); i++)
        hm_buffer_printf(&strategies, "%s`%s`", i ? ", " : "", hm_strategy_at(i)->name);
    turn_say_line(turn, "Also: `board`, `why`, `odds`, `give up`, `again`, `stats`.");
    turn_tip(turn,
             "And `play phrase`, `fix` with the right board, `challenge` with a word for a friend, "
             "%s`forget me`. My strategies: %s.",
             turn->message->room[0] ? "`top`, " : "", strategies.text);
}

static void say_no_game(turn *turn) {
    turn_say(turn, "There's no game on.");
    asking_invite(turn);
}

static void board(turn *turn) {
    if (!hm_game_is_on(turn->game)) {
        say_no_game(turn);
        return;
    }
    /* When the player guesses, every reply shows the board. */
    if (turn->game->mode == HM_PLAYER_GUESSES)
        return;
    hm_position position = hm_game_position(turn->game);
    hm_letters missed = hm_position_missed(&position);
    turn_show_board(turn);
    if (missed)
        turn_say(turn, "Missed: %s.", show_letters(missed).text);
    turn_say(turn, "I have %s left.", show_count((size_t)position.lives, "life", "lives").text);
}

static void give_up(turn *turn) {
    if (!hm_game_is_on(turn->game)) {
        say_no_game(turn);
    } else if (turn->game->mode == HM_PLAYER_GUESSES) {
        hm_game_give_up(turn->game);
        turn_say_who(turn, "gave up");
        turn_say(turn, "As you wish.");
        guessing_finish(turn);
    } else if (!asking_refuses_bystander(turn)) {
        hm_game_give_up(turn->game);
        turn_record_result(turn);
        turn_say(turn, "As you wish. I win!");
        turn_tip(turn, "Send `again` for another game.");
    }
}

static void again(turn *turn) {
    if (hm_game_is_on(turn->game))
        turn_say(turn, "This game is still on. To leave it, send `give up`, or begin another with "
                       "`play` or something like `hangman 5`.");
    else if (turn->game->mode == HM_PLAYER_GUESSES)
        guessing_start(turn, turn->game->difficulty, turn->game->is_phrase);
    else
        asking_invite(turn);
}

static void say_record(turn *turn, const char *title, const store_record *record) {
    turn_say_line(turn,
                  "%s: played %" PRId64 ", won %" PRId64 ", streak %" PRId64
                  ", best streak %" PRId64 ".",
                  title, record->played, record->won, record->streak, record->best_streak);
}

static void stats(turn *turn) {
    say_record(turn, "Your words against me", &turn->player->setting);
    say_record(turn, "Guessing my words", &turn->player->guessing);
}

static void prepare_top(const char *argument, store_rows *rows) {
    (void)argument;
    rows->wants.leaders = true;
}

static void top(turn *turn) {
    const store_rows *rows = turn->rows;
    if (!turn->message->room[0])
        turn_say(turn, "Only rooms have a leaderboard. Send `stats` for your own record.");
    else if (rows->leader_count == 0)
        turn_say(turn, "Nobody has finished a game here yet.");
    for (size_t i = 0; i < rows->leader_count; i++)
        turn_say_line(turn, "%zu. %s won %" PRId64 " of %" PRId64 ".", i + 1,
                      turn_name(rows->leaders[i].name).text, rows->leaders[i].won,
                      rows->leaders[i].played);
}

/* If this message were delivered again unrecognised, it would wipe the player's next game. */
static void prepare_forget_me(const char *argument, store_rows *rows) {
    (void)argument;
    rows->wants.anonymous_delivery = true;
}

static void forget_me(turn *turn) {
    turn->rows->forget_player = true;
    *turn->player = (store_player){0};
    if (turn_is_starters(turn))
        *turn->conversation = (store_conversation){0};
    turn_say(turn, "Done. I've forgotten you, your games and your scores.");
}

static const hm_strategy *strategy_in(const char *text) {
    for (size_t i = 0; i < hm_strategy_count(); i++)
        if (text_is(text, hm_strategy_at(i)->name))
            return hm_strategy_at(i);
    return NULL;
}

static void choose_strategy(turn *turn) {
    const hm_strategy *strategy = strategy_in(text_body(&turn->text));
    hm_game *game = turn->game;
    turn->player->strategy = strategy;
    turn_say(turn, "Against you I'll play %s: %s.", strategy->name, strategy->summary);
    if (!turn_is_playing(turn, HM_BOT_GUESSES) || !turn_is_starters(turn))
        return;
    /* A question stays open once the player has begun answering. */
    hm_board shape = game->start;
    if (game->move_count == 0)
        hm_asking_start(game, turn->world->solver, strategy, &shape);
    game->strategy = strategy;
}

static const command commands[] = {
    {.names = "help|rules|start|commands|how to play", .run = help},
    {.names = "board", .run = board},
    {.names = "why", .run = insight_why},
    {.names = "odds", .run = insight_odds},
    {.names = "undo", .run = asking_undo},
    {.names = "give up|quit|i give up", .run = give_up},
    {.names = "again|play again|again please|play again please|new game|new", .run = again},
    {.names = "rematch", .run = asking_rematch},
    {.names = "stats|statistics", .run = stats},
    {.names = "top|leaderboard", .run = top, .prepare = prepare_top},
    {.names = "forget me", .run = forget_me, .prepare = prepare_forget_me},
    {.names = "hint|clue|hint please|give me a hint", .run = guessing_hint},
    {.names = "easy|moderate|medium|hard|evil|easy phrase|moderate phrase|hard phrase",
     .run = guessing_play_level},
    {.names = "fix", .run = asking_fix, .takes_argument = true},
    {.names = "guess", .run = guessing_guess, .takes_argument = true},
    {.names = "play",
     .run = guessing_play,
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
