/* Which function plays each command, and each other kind of intent. */
#include "server/chat/verbs.h"
#include "core/array.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/challenges/daily.h"
#include "server/chat/challenges/results.h"
#include "server/chat/games/ask_back.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/define.h"
#include "server/chat/games/insight.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/games/talk.h"
#include "server/chat/games/taps.h"
#include "server/chat/people/record.h"
#include "server/chat/people/room.h"
#include "server/chat/people/scores.h"
#include "server/chat/people/settings.h"

#include <assert.h>
#include <string.h>

static void board(step *step) {
    modes_current(step)->show(step);
}

static void next_step(step *step) {
    modes_current(step)->next_step(step);
}

static void give_up(step *step) {
    (room_protects_game(step) ? room_say_protected : modes_current(step)->give_up)(step);
}

static void start_over(step *step) {
    modes_current(step)->start_over(step);
}

static void undo(step *step) {
    modes_last(step)->undo(step);
}

/* Starts a game that follows on from the last, unless that is still on. */
static void follow_on(step *step, step_function *start) {
    if (room_protects_game(step))
        room_say_protected(step);
    else if (hm_game_is_on(step->game))
        ask_back_command(step,
                         N_("This game is still on. Do you want to leave it, and begin another?"),
                         "begin again");
    else
        start(step);
}

static void again(step *step) {
    const store_conversation *conversation = step->conversation;
    if (hm_game_is_on(step->game) &&
        conversation->match.challenge_place < conversation->match.challenge_size)
        ask_back_command(step, N_("Do you want to give this word up, and so come to the next?"),
                         "give up");
    else
        follow_on(step, modes_last(step)->again);
}

static void rematch(step *step) {
    follow_on(step, modes_last(step)->rematch);
}

static void swap(step *step) {
    if (hm_game_is_on(step->game))
        next_step(step);
    else
        modes_last(step)->swap(step);
}

/* Before any game, it is the guesser's turn. */
static void my_turn(step *step) {
    (step->game->mode == HM_NO_GAME ? player_guesses_play_default : swap)(step);
}

static bool anything(const char *argument) {
    (void)argument;
    return true;
}

/* "Name a word" and "call me later" give no name. */
static bool is_short_name(const char *argument) {
    static const char *const others[] = {"a",    "the", "it", "later", "back",
                                         "when", "if",  "on", "at"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_after(argument, others[i]))
            return false;
    return true;
}

#define DURING_BOTS_GAME(sentence) .only_during = HM_BOT_GUESSES, .otherwise = sentence
#define DURING_PLAYERS_GAME                                                                        \
    .only_during = HM_PLAYER_GUESSES,                                                              \
    .otherwise = N_("That's for when you're guessing my word. Send `play` for a game of that.")

static const command commands[] = {
    {.names = "rules|help|start|commands|how to play", .run = talk_rules},
    {.names = "board", .run = board},
    {.names = "hangman", .run = bot_guesses_invite},
    {.names = "play", .run = player_guesses_play_default},
    {.names = "give up|quit|i give up", .run = give_up, .question = N_("Do you want to give up?")},
    {.names = "undo", .run = undo, .question = N_("Shall I take back your last answer?")},
    {.names = "again|play again|again please|play again please|new game|new|next", .run = again},
    {.names = "begin again", .run = start_over},
    {.names = "rematch", .run = rematch},
    {.names = "swap sides|your turn", .run = swap},
    {.names = "my turn", .run = my_turn},
    {.names = "odds", .run = insight_odds},
    {.names = "why",
     .run = insight_why,
     DURING_BOTS_GAME(N_("Ask me why while I'm guessing your word, and I'll explain my guess."))},
    {.names = "fix",
     .run = bot_guesses_ask_for_board,
     DURING_BOTS_GAME(N_("I'm not guessing a word just now, so there's no board to fix. If your "
                         "last answer was a slip, send `undo` first."))},
    {.names = "that's it", .run = bot_guesses_confirm, DURING_BOTS_GAME(N_("Right you are."))},
    {.names = "that's not it", .run = bot_guesses_deny, DURING_BOTS_GAME(N_("Right you are."))},
    {.names = "tap",
     .run = taps_pick,
     .takes = taps_pick_takes,
     .needs_slash = true,
     DURING_BOTS_GAME(N_("Right you are."))},
    {.names = "confirm places", .run = taps_confirm, DURING_BOTS_GAME(N_("Right you are."))},
    {.names = "ask to give up", .run = taps_ask_to_give_up},
    {.names = "guess", .run = next_step},
    {.names = "hint|clue|hint please|give me a hint",
     .run = player_guesses_hint,
     DURING_PLAYERS_GAME,
     .question = N_("Would you like a hint? A letter costs a life.")},
    {.names = "show category", .run = player_guesses_category, DURING_PLAYERS_GAME},
    {.names = "stats|statistics", .run = record_stats},
    {.names = "top|leaderboard", .run = scores_top},
    {.names = "forget me", .run = record_forget_me},
    {.names = "forget everything", .run = record_forget_everything, .needs_consent = true},
    {.names = "challenge", .run = challenge_set, .takes = anything},
    {.names = "challenges|my challenges", .run = results_list_challenges, .takes = taps_pick_takes},
    {.names = "remove", .run = challenge_remove, .takes = challenge_remove_takes},
    {.names = "delete",
     .run = challenge_remove,
     .takes = challenge_remove_takes,
     .needs_argument = true},
    {.names = "cancel",
     .run = challenge_remove,
     .takes = challenge_remove_takes,
     .needs_argument = true},
    {.names = "results", .run = results_show, .takes = results_takes},
    {.names = "daily|play daily|daily word",
     .run = daily_play,
     .question = N_("Would you like today's word?")},
    {.names = "share", .run = daily_share},
    {.names = "topics|categories", .run = player_guesses_list_topics},
    {.names = "define", .run = define_word, .takes = define_takes},
    {.names = "settings", .run = settings_show},
    {.names = "set", .run = settings_set, .takes = settings_set_takes},
    {.names = "name", .run = settings_give_name, .takes = is_short_name, .needs_address = true},
    {.names = "my name's",
     .run = settings_give_name,
     .takes = is_short_name,
     .needs_address = true},
    {.names = "call me", .run = settings_give_name, .takes = is_short_name, .needs_address = true},
    {.names = "my name is",
     .run = settings_give_name,
     .takes = is_short_name,
     .needs_address = true},
};

/* Each row of the solver's own table of strategies is a command too. */
static const command strategy_command = {.run = bot_guesses_choose_strategy};

static bool is_given(const command *command, const char *text) {
    const char *argument = command->takes ? text_argument(text, command->names) : NULL;
    return (!command->needs_argument && text_is_any(text, command->names)) ||
           (argument && command->takes(argument));
}

const command *command_find(const char *text) {
    /* Most messages are boards, numbers or letters, and every name starts with two letters or "I".
     */
    text = text_skip_punctuation(text);
    if (!hm_is_letter(text[0]) || !(hm_is_letter(text[1]) || text[0] == 'i'))
        return NULL;
    for (const command *command = commands; command < commands + COUNT_OF(commands); command++)
        if (is_given(command, text))
            return command;
    return bot_guesses_strategy_in(text) ? &strategy_command : NULL;
}

static void play_command(step *step) {
    const command *command = command_find(step->intent.name);
    assert(command);
    if (command->only_during != HM_NO_GAME && !step_is_playing(step, command->only_during)) {
        reply_mark(step->reply, REPLY_CHATTER);
        step_recite(step, command->otherwise);
    } else if (step->intent.certainty == DOUBTFUL) {
        ask_back_command(step, command->question ? command->question : N_("Is that a request?"),
                         step->intent.name);
    } else if (command->needs_consent && !step->has_consent) {
        record_forget_me(step);
    } else {
        command->run(step);
    }
}

/* A question about the game is answered by the command that shows the answer. */
static void play_chat(step *step) {
    (talk_knows(step->intent.name) ? talk_answer : play_command)(step);
}

static void take_yes(step *step) {
    modes_current(step)->take_yes(step);
}

static void take_no(step *step) {
    if (step->game->mode == HM_NO_GAME) {
        next_step(step);
        return;
    }
    step_recite(step, hm_game_is_on(step->game) ? N_("All right, let's carry on.")
                                                : N_("All right. Send `again` whenever you like."));
}

static const struct {
    void (*run)(step *step);
    void (*ask_back)(step *step); /* if it is doubtful. With none, it is then not used */
    bool is_for_starter;          /* in a room, only whoever thought of the word may */
} handlers[INTENT_KINDS] = {
    [INTENT_NONE] = {.run = next_step},
    [INTENT_COMMAND] = {play_command, play_command, false},
    [INTENT_CHAT] = {.run = play_chat},
    [INTENT_YES] = {.run = take_yes},
    [INTENT_NO] = {.run = take_no},
    [INTENT_START] = {bot_guesses_start, ask_back_move, false},
    [INTENT_PLAY] = {player_guesses_play, ask_back_move, false},
    [INTENT_CHALLENGE] = {.run = challenge_play},
    [INTENT_ANSWER] = {bot_guesses_answer, ask_back_move, true},
    [INTENT_CORRECT] = {bot_guesses_correct, ask_back_move, true},
    [INTENT_FIX] = {bot_guesses_fix, ask_back_move, true},
    [INTENT_TELL] = {bot_guesses_check_word, bot_guesses_check_word, false},
    [INTENT_LETTERS] = {player_guesses_letters, ask_back_move, false},
    [INTENT_WORD] = {player_guesses_word, ask_back_move, false},
    [INTENT_TOO_LONG] = {.run = talk_too_long},
    [INTENT_WORD_GIVEN_AWAY] = {.run = bot_guesses_refuse_word},
    [INTENT_UNKNOWN_GAME] = {.run = player_guesses_explain_levels},
    [INTENT_NO_PLACE] = {bot_guesses_ask_where, NULL, true},
    [INTENT_NO_SUCH_PLACE] = {bot_guesses_explain_place, NULL, true},
    [INTENT_PLACE_FILLED] = {bot_guesses_explain_place, NULL, true},
    [INTENT_OTHER_LETTER] = {bot_guesses_explain_letter, NULL, true},
    [INTENT_MISS_OR_WORD] = {bot_guesses_ask_miss_or_word, NULL, true},
    [INTENT_NO_BOARD] = {bot_guesses_ask_for_board, NULL, true},
    [INTENT_STRANGER] = {.run = talk_stranger},
    [INTENT_OTHER_LENGTH] = {.run = talk_other_length},
};

void commands_play(step *step) {
    intent *intent = &step->intent;
    if (intent->certainty == DOUBTFUL && !handlers[intent->kind].ask_back)
        *intent = (struct intent){.certainty = CHATTER};
    /* Letters that the bot has not asked for may be the word itself. */
    hm_letters asked = hm_game_position(step->game).guessed | hm_letter(step->game->question);
    if (intent->kind != INTENT_COMMAND && step_is_playing(step, HM_BOT_GUESSES) &&
        (hm_letters_in(intent->board.cells) & ~asked))
        reply_mark(step->reply, REPLY_PRIVATE);
    if (room_refuses_word(step))
        return;
    if (handlers[intent->kind].is_for_starter && bot_guesses_refuses_bystander(step)) {
        /* A bystander's "no" is most likely said to someone else. */
        if (!strchr(intent->board.cells, step->game->question))
            reply_mark(step->reply, REPLY_CHATTER);
    } else if (intent->certainty == DOUBTFUL) {
        handlers[intent->kind].ask_back(step);
    } else {
        handlers[intent->kind].run(step);
    }
}
