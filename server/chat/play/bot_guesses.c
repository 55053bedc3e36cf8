/* The moves of the game in which the bot asks for letters. */
#include "server/chat/play/bot_guesses.h"
#include "server/chat/read/answer.h"
#include "server/chat/read/boards.h"

#include <string.h>

bool asking_refuses_bystander(turn *turn) {
    if (turn_is_starters(turn))
        return false;
    const char *name = turn->conversation->starter_name;
    turn_say(turn, "Only %s can answer for this word.",
             name[0] ? turn_name(name).text : "the player who thought of it");
    return true;
}

static void say_lives(turn *turn, int lives) {
    turn_say(turn, "I have %s left.", show_count((size_t)lives, "life", "lives").text);
}

static void say_ending(turn *turn) {
    turn_record_result(turn);
    if (hm_game_result(turn->game) == HM_BOT_WON) {
        turn_remark(turn, REMARK_WIN);
        turn_say(turn, "I win!");
        return;
    }
    turn->conversation->awaits_word = true;
    turn_remark(turn, REMARK_LOSS);
    turn_say(turn, "I have 0 lives left. You win! What was your word?");
}

static void say_if_word_is_unknown(turn *turn, const hm_position *before) {
    const hm_dictionary *dictionary = hm_solver_dictionary(turn->world->solver);
    hm_position now = hm_game_position(turn->game);
    if (!hm_dictionary_covers(dictionary, &now) &&
        (!before || hm_dictionary_covers(dictionary, before)))
        turn_say(turn, "That's not in my dictionary, so I'll go by spelling.");
}

void asking_start(turn *turn, const hm_strategy *strategy, const hm_board *shape) {
    turn_clear_game(turn);
    hm_asking_start(turn->game, turn->world->solver, strategy, shape);
    turn_say(turn, "I count %s.", show_lengths(shape).text);
    say_if_word_is_unknown(turn, NULL);
    if (turn->player->setting.played == 0)
        turn_tip(turn, "Send the places of each letter, like `1 3`, or `no`.");
}

static void move(turn *turn, hm_move_kind kind, const hm_board *board, bool shows_board) {
    hm_position before = hm_game_position(turn->game);
    hm_asking_move(turn->game, turn->world->solver, kind, board);
    hm_position after = hm_game_position(turn->game);
    if (shows_board)
        turn_show_board(turn);
    if (!hm_game_is_on(turn->game)) {
        say_ending(turn);
        return;
    }
    if (kind == HM_ANSWER && after.lives == before.lives) {
        turn_remark(turn, REMARK_HIT);
    } else {
        if (kind == HM_ANSWER)
            turn_remark(turn, after.lives == 1 ? REMARK_LAST_LIFE : REMARK_MISS);
        say_lives(turn, after.lives);
    }
    say_if_word_is_unknown(turn, &before);
}

bool asking_take_answer(turn *turn) {
    if (!turn_is_playing(turn, HM_BOT_GUESSES) || !turn_is_starters(turn))
        return false;
    answer answer = answer_read(&turn->text, turn->game);
    if (!answer_is_valid(&answer))
        return false;
    move(turn, HM_ANSWER, &answer.board, answer.kind == ANSWER_PLACES);
    return true;
}

static board_reading read_fix(const turn *turn, hm_board *board) {
    hm_board known = hm_game_position(turn->game).board;
    if (!strchr(turn->argument, HM_BLANK) && board_read_as(turn->argument, &known, board))
        return BOARD_READ;
    /* A length cannot say where the letters that are already shown belong. */
    board_reading as_lengths = board_read_lengths(turn->argument, board);
    if (as_lengths != BOARD_UNREADABLE)
        return hm_letters_in(known.cells) ? BOARD_UNREADABLE : as_lengths;
    return board_read(turn->argument, board);
}

void asking_fix(turn *turn) {
    if (!turn_is_playing(turn, HM_BOT_GUESSES)) {
        reply_mark(turn->reply, REPLY_CHATTER);
        turn_say(turn, "I'm not guessing a word just now, so there's no board to fix.");
        if (turn->game->mode == HM_BOT_GUESSES)
            turn_say(turn, "If your last answer was a slip, send `undo` first.");
        return;
    }
    if (asking_refuses_bystander(turn))
        return;
    hm_board board;
    board_reading reading = read_fix(turn, &board);
    if (reading == BOARD_TOO_LONG) {
        turn_say(turn, "That's too long: a board holds up to %d characters.", HM_BOARD_MAX);
        return;
    }
    if (reading == BOARD_UNREADABLE) {
        turn_say(turn, "Send `fix` and then the whole board as it should be. I have:");
        turn_show_board(turn);
        return;
    }
    hm_fault fault = hm_asking_check(turn->game, HM_FIX, &board);
    if (fault.kind != HM_NO_FAULT) {
        asking_explain_fault(turn, HM_FIX, &board, fault);
        return;
    }
    turn_say(turn, "Fixed: %s.", show_lengths(&board).text);
    move(turn, HM_FIX, &board, true);
}

void asking_undo(turn *turn) {
    hm_game *game = turn->game;
    if (game->mode == HM_PLAYER_GUESSES) {
        turn_say(turn, "There's no undo when you're the one guessing.");
        return;
    }
    if (game->mode == HM_BOT_GUESSES && asking_refuses_bystander(turn))
        return;
    hm_game undone = *game;
    if (game->mode != HM_BOT_GUESSES || !hm_asking_undo(&undone)) {
        turn_say(turn, hm_game_is_on(game) || game->mode == HM_NO_GAME
                           ? "There's no answer to take back."
                           : "Giving up can't be undone. Send `again` for another game.");
        return;
    }
    if (!hm_game_is_on(game))
        turn_unrecord_result(turn);
    *game = undone;
    turn_say(turn, "Taken back.");
    turn_show_board(turn);
    say_lives(turn, hm_game_position(game).lives);
}

void asking_close_reply(turn *turn) {
    turn_say(turn, "How about %c?", show_letter(turn->game->question));
}
