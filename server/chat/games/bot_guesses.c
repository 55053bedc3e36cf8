/* The moves of the game in which the bot asks for letters. */
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/people/record.h"
#include "server/chat/people/room.h"
#include "server/chat/people/scores.h"
#include "server/chat/view/buttons.h"

#include <string.h>

enum { PLACE_BUTTONS_MAX = 24 };

bool bot_guesses_refuses_bystander(step *step) {
    if (step_is_starters(step))
        return false;
    const char *name = step->conversation->match.starter_name;
    if (name[0])
        step_say(step, "Only %s can answer for this word.", step_name(step, name).text);
    else
        step_say(step, "Only the player who thought of this word can answer for it.");
    return true;
}

static void say_lives(step *step) {
    int lives = hm_game_position(step->game).lives;
    step_say_count(step, (size_t)lives, "I have %d life left.", "I have %d lives left.", lives);
}

/* Where the medium has room, the board comes with the gallows and the misses. */
static void show_position(step *step, bool shows_misses) {
    hm_position position = hm_game_position(step->game);
    hm_letters missed = hm_position_missed(&position);
    if (step->message->wants_picture)
        step_show_picture(step);
    step_show_board(step);
    if (missed && (shows_misses || step->message->wants_picture))
        step_say(step, "Missed: %s.", show_letters(step->alphabet, missed).text);
}

void bot_guesses_finish(step *step) {
    /* If its starter has been forgotten, the result is theirs who gave the last answer. */
    modes_adopt_game(step);
    record_add(step);
    scores_add_word(step, 1);
    step->conversation->match.named = (hm_board){{0}};
    if (hm_game_result(step->game) == HM_BOT_WON) {
        step_remark(step, REMARK_WIN);
        rematch_mention_psychic(step);
        step_say(step, "I win!");
    } else {
        step->conversation->match.awaits_word = true;
        step_remark(step, REMARK_LOSS);
        say_lives(step);
        step_say(step, "You win!");
        rematch_mention_psychic(step);
    }
}

void bot_guesses_say_if_unknown(step *step, const hm_position *before) {
    const hm_solver *solver = step->world->solver;
    hm_position now = hm_game_position(step->game);
    /* Psychic knows more than the dictionary, and always allows for a word that it does not. */
    if (step->game->strategy->allows_unknown_words ||
        hm_dictionary_covers(hm_solver_dictionary(solver), &now) ||
        (before && !hm_dictionary_covers(hm_solver_dictionary(solver), before)))
        return;
    if (hm_solver_reason(solver, step->game->strategy, &now) == HM_MOST_FREQUENT)
        step_say(step, "That's not in my dictionary, so I'll count letters in the nearest words.");
    else
        step_say(step, "That's not in my dictionary, so I'll go by spelling.");
}

static void move(step *step, hm_move_kind kind, const hm_board *board, bool shows_board) {
    hm_position before = hm_game_position(step->game);
    hm_asking_move(step->game, step->world->solver, kind, board);
    int lives = hm_game_position(step->game).lives;
    if (shows_board || step->message->wants_picture)
        show_position(step, false);
    if (!step->game->question) {
        bot_guesses_finish(step);
        return;
    }
    if (kind == HM_ANSWER)
        step_remark(step, lives == before.lives ? REMARK_HIT
                          : lives == 1          ? REMARK_LAST_LIFE
                                                : REMARK_MISS);
    if (kind != HM_ANSWER || lives != before.lives)
        say_lives(step);
    bot_guesses_say_if_unknown(step, &before);
    bot_guesses_update_named(step, kind == HM_ANSWER);
}

static bool accepts(step *step, hm_move_kind kind) {
    hm_fault fault = hm_asking_check(step->game, kind, &step->intent.board);
    if (fault.kind != HM_NO_FAULT)
        bot_guesses_explain_fault(step, kind, &step->intent.board, fault);
    return fault.kind == HM_NO_FAULT;
}

void bot_guesses_answer(step *step) {
    const intent *intent = &step->intent;
    if (!accepts(step, HM_ANSWER))
        return;
    bool is_hit = strchr(intent->board.cells, step->game->question) != NULL;
    if (intent->is_spoken && !is_hit)
        step_say(step, "No %s.", show_letter(step->alphabet, step->game->question).text);
    move(step, HM_ANSWER, &intent->board, intent->is_spoken && is_hit);
}

void bot_guesses_fix(step *step) {
    const hm_board *board = &step->intent.board;
    if (!accepts(step, HM_FIX))
        return;
    step_say_count(step, letters_in_all(board), "Fixed: %s letter.", "Fixed: %s letters.",
                   step_lengths(step, board).text);
    move(step, HM_FIX, board, true);
}

/* The last answer is given afresh, so that the next question is the one that it deserves. */
void bot_guesses_correct(step *step) {
    const intent *intent = &step->intent;
    hm_game *game = step->game;
    if (strcmp(intent->board.cells, hm_game_position(game).board.cells) == 0) {
        step_say(step, "That's how I have %s already.",
                 show_letter(step->alphabet, intent->letter).text);
        return;
    }
    if (!accepts(step, HM_FIX))
        return;
    step_say(step, "I've corrected %s.", show_letter(step->alphabet, intent->letter).text);
    const hm_move *last = &game->moves[game->move_count - 1];
    bool is_last_answer = last->kind == HM_ANSWER && last->letter == intent->letter;
    if (is_last_answer)
        hm_asking_undo(game);
    step->conversation->match.named = (hm_board){{0}};
    move(step, is_last_answer ? HM_ANSWER : HM_FIX, &intent->board, true);
}

static void undo(step *step) {
    store_conversation *conversation = step->conversation;
    if (bot_guesses_refuses_bystander(step))
        return;
    step_enter(step,
               world_of_stored(step->worlds, conversation->match.language, step->game->alphabet));
    hm_game undone = *step->game;
    if (!hm_asking_undo(&undone)) {
        step_recite(step, hm_game_is_on(step->game)
                              ? N_("There's no answer to take back.")
                              : N_("Giving up can't be undone. Send `again` for another game."));
        return;
    }
    for (; conversation->match.confirmed_answers > 1; conversation->match.confirmed_answers--)
        hm_asking_undo(&undone);
    if (!hm_game_is_on(step->game)) {
        record_take_back(step);
        scores_add_word(step, -1);
    }
    conversation->match.told = (hm_board){{0}};
    conversation->match.rematch[0] = '\0';
    *step->game = undone;
    conversation->match.confirmed_answers = 0;
    conversation->match.awaits_word = false;
    step_say(step, "Taken back.");
    show_position(step, false);
    say_lives(step);
    bot_guesses_update_named(step, false);
}

static void show(step *step) {
    show_position(step, true);
    say_lives(step);
}

static void take_yes(step *step) {
    step->intent.letter = step->game->question;
    if (step->conversation->match.named.cells[0])
        bot_guesses_confirm(step);
    else if (!bot_guesses_refuses_bystander(step))
        bot_guesses_ask_where(step);
}

static void give_up(step *step) {
    hm_game_give_up(step->game);
    if (step_is_starters(step))
        record_add(step);
    step->conversation->match.named = (hm_board){{0}};
    step_say(step, "As you wish. I win!");
    step_tip(step, "Send `again` for another game.");
}

static void start_over(step *step) {
    modes_clear_game(step);
    bot_guesses_invite(step);
}

static void leave(step *step) {
    step_say(step, "This replaces the game we were playing.");
}

static void offer_places(step *step) {
    hm_board board = hm_game_position(step->game).board;
    if (letters_in_all(&board) > PLACE_BUTTONS_MAX)
        return;
    hm_buffer group = HM_BUFFER(PLACE_BUTTONS_MAX * 3 + 1);
    size_t place = 0;
    for (const char *cell = board.cells; *cell; cell++) {
        place += hm_is_place(*cell);
        const char number[] = {(char)('0' + place / 10), (char)('0' + place % 10), '\0'};
        if (*cell == HM_BLANK)
            buttons_add(&group, number + (place < 10), number + (place < 10));
    }
    reply_add(step->reply, REPLY_BUTTONS, "%s", group.text);
}

/* A message that is redrawn must always show the board. */
static void close_reply(step *step) {
    if (step->message->is_tap && !reply_has(step->reply, REPLY_BLOCK))
        show_position(step, true);
    step_say(step, "How about %s?", show_letter(step->alphabet, step->game->question).text);
}

static void offer_buttons(step *step) {
    if (step->conversation->match.named.cells[0])
        step_offer_buttons(step, BUTTONS(N_("that's it")));
    offer_places(step);
    step_offer_buttons(step, BUTTONS(N_("No."), N_("undo"), N_("why")));
}

const mode bot_guesses_mode = {.situation = WHEN_BOT_GUESSES,
                               .show = show,
                               .next_step = bot_guesses_next_step,
                               .take_yes = take_yes,
                               .give_up = give_up,
                               .start_over = start_over,
                               .leave = leave,
                               .close_reply = close_reply,
                               .offer_buttons = offer_buttons,
                               .undo = undo,
                               .again = bot_guesses_invite,
                               .rematch = bot_guesses_rematch,
                               .swap = player_guesses_play_default};
