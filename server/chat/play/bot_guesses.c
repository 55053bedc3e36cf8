/* The moves of the game in which the bot asks for letters. */
#include "server/chat/play/bot_guesses.h"
#include "server/chat/read/answer.h"
#include "server/chat/read/boards.h"

#include <string.h>

bool bot_guesses_refuses_bystander(step *step) {
    if (step_is_starters(step))
        return false;
    const char *name = step->conversation->starter_name;
    step_say(step, "Only %s can answer for this word.",
             name[0] ? step_name(name).text : "the player who thought of it");
    return true;
}

static void say_lives(step *step, int lives) {
    step_say(step, "I have %s left.", show_count((size_t)lives, "life", "lives").text);
}

static void say_ending(step *step) {
    step_record_result(step);
    if (hm_game_result(step->game) == HM_BOT_WON) {
        step_remark(step, REMARK_WIN);
        step_say(step, "I win!");
        return;
    }
    step->conversation->awaits_word = true;
    step_remark(step, REMARK_LOSS);
    step_say(step, "I have 0 lives left. You win! What was your word?");
}

static void say_if_word_is_unknown(step *step, const hm_position *before) {
    const hm_dictionary *dictionary = hm_solver_dictionary(step->world->solver);
    hm_position now = hm_game_position(step->game);
    if (!hm_dictionary_covers(dictionary, &now) &&
        (!before || hm_dictionary_covers(dictionary, before)))
        step_say(step, "That's not in my dictionary, so I'll go by spelling.");
}

void bot_guesses_start(step *step, const hm_strategy *strategy, const hm_board *shape) {
    step_clear_game(step);
    hm_asking_start(step->game, step->world->solver, strategy, shape);
    step_say(step, "I count %s.", show_lengths(shape).text);
    say_if_word_is_unknown(step, NULL);
    if (step->player->records[HM_BOT_GUESSES].played == 0)
        step_tip(step, "Send the places of each letter, like `1 3`, or `no`.");
}

static void move(step *step, hm_move_kind kind, const hm_board *board, bool shows_board) {
    hm_position before = hm_game_position(step->game);
    hm_asking_move(step->game, step->world->solver, kind, board);
    hm_position after = hm_game_position(step->game);
    if (shows_board)
        step_show_board(step);
    if (!hm_game_is_on(step->game)) {
        say_ending(step);
        return;
    }
    if (kind == HM_ANSWER && after.lives == before.lives) {
        step_remark(step, REMARK_HIT);
    } else {
        if (kind == HM_ANSWER)
            step_remark(step, after.lives == 1 ? REMARK_LAST_LIFE : REMARK_MISS);
        say_lives(step, after.lives);
    }
    say_if_word_is_unknown(step, &before);
}

bool bot_guesses_take_answer(step *step) {
    if (!step_is_playing(step, HM_BOT_GUESSES) || !step_is_starters(step))
        return false;
    answer answer = answer_read(&step->text, step->game);
    if (!answer_is_valid(&answer))
        return false;
    move(step, HM_ANSWER, &answer.board, answer.kind == ANSWER_PLACES);
    return true;
}

static board_reading read_fix(const step *step, hm_board *board) {
    hm_board known = hm_game_position(step->game).board;
    if (!strchr(step->argument, HM_BLANK) && board_read_as(step->argument, &known, board))
        return BOARD_READ;
    /* A length cannot say where the letters that are already shown belong. */
    board_reading as_lengths = board_read_lengths(step->argument, board);
    if (as_lengths != BOARD_UNREADABLE)
        return hm_letters_in(known.cells) ? BOARD_UNREADABLE : as_lengths;
    return board_read(step->argument, board);
}

void bot_guesses_fix(step *step) {
    if (!step_is_playing(step, HM_BOT_GUESSES)) {
        reply_mark(step->reply, REPLY_CHATTER);
        step_say(step, "I'm not guessing a word just now, so there's no board to fix.");
        if (step->game->mode == HM_BOT_GUESSES)
            step_say(step, "If your last answer was a slip, send `undo` first.");
        return;
    }
    if (bot_guesses_refuses_bystander(step))
        return;
    hm_board board;
    board_reading reading = read_fix(step, &board);
    if (reading == BOARD_TOO_LONG) {
        step_say(step, "That's too long: a board holds up to %d characters.", HM_BOARD_MAX);
        return;
    }
    if (reading == BOARD_UNREADABLE) {
        step_say(step, "Send `fix` and then the whole board as it should be. I have:");
        step_show_board(step);
        return;
    }
    hm_fault fault = hm_asking_check(step->game, HM_FIX, &board);
    if (fault.kind != HM_NO_FAULT) {
        bot_guesses_explain_fault(step, HM_FIX, &board, fault);
        return;
    }
    step_say(step, "Fixed: %s.", show_lengths(&board).text);
    move(step, HM_FIX, &board, true);
}

void bot_guesses_undo(step *step) {
    hm_game *game = step->game;
    if (game->mode == HM_PLAYER_GUESSES) {
        step_say(step, "There's no undo when you're the one guessing.");
        return;
    }
    if (game->mode == HM_BOT_GUESSES && bot_guesses_refuses_bystander(step))
        return;
    hm_game undone = *game;
    if (game->mode != HM_BOT_GUESSES || !hm_asking_undo(&undone)) {
        step_say(step, hm_game_is_on(game) || game->mode == HM_NO_GAME
                           ? "There's no answer to take back."
                           : "Giving up can't be undone. Send `again` for another game.");
        return;
    }
    if (!hm_game_is_on(game))
        step_unrecord_result(step);
    *game = undone;
    step_say(step, "Taken back.");
    step_show_board(step);
    say_lives(step, hm_game_position(game).lives);
}

void bot_guesses_close_reply(step *step) {
    step_say(step, "How about %c?", show_letter(step->game->question));
}
