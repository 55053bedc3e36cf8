#include "server/chat/play/turn.h"

#include <string.h>

void turn_remark(turn *turn, remark_kind kind) {
    const char *remark =
        remarks_draw(turn->world->remarks, kind, turn->random, &turn->conversation->last_remark);
    if (remark)
        reply_add(turn->reply, REPLY_REMARK, "%s", remark);
}

void turn_show_board(turn *turn) {
    hm_position position = hm_game_position(turn->game);
    reply_add(turn->reply, REPLY_BLOCK, "%s", show_spaced(&position.board).text);
}

static shown verbatim(const char *text) {
    shown result;
    hm_buffer out = hm_buffer_over(result.text, sizeof result.text);
    hm_buffer_printf(&out, REPLY_VERBATIM "%s" REPLY_VERBATIM, text);
    return result;
}

shown turn_word(const char *word) {
    /* Letters, spaces and apostrophes mean nothing to any medium. */
    bool is_plain = word[strspn(word, "abcdefghijklmnopqrstuvwxyz '")] == '\0';
    return is_plain ? show_capitals(word) : verbatim(show_capitals(word).text);
}

shown turn_name(const char *name) {
    return name[0] ? verbatim(name) : (shown){"Someone"};
}

void turn_say_who(turn *turn, const char *deed) {
    if (turn->message->room[0])
        turn_say(turn, "%s %s.", turn_name(turn->message->name).text, deed);
}

void turn_explain_start(turn *turn) {
    turn_say(turn, "Think of a word and send me a blank for each letter, like `hangman: _____`, or "
                   "its length, like `hangman 5`.");
}

bool turn_is_playing(const turn *turn, hm_mode mode) {
    return turn->game->mode == mode && hm_game_is_on(turn->game);
}

bool turn_is_starters(const turn *turn) {
    return !turn->message->room[0] ||
           strcmp(turn->conversation->starter, turn->message->player) == 0;
}

const hm_strategy *turn_strategy(const turn *turn) {
    return turn->player->strategy ? turn->player->strategy : turn->world->strategy;
}

void turn_clear_game(turn *turn) {
    hm_position position = hm_game_position(turn->game);
    if (hm_game_is_on(turn->game))
        turn_say_who(turn, "started a new game");
    if (turn_is_playing(turn, HM_PLAYER_GUESSES) &&
        (position.guessed || position.lives < turn->game->lives)) {
        hm_game_give_up(turn->game);
        turn_record_result(turn);
        turn_say(turn, "This replaces the game we were playing, which counts as a loss.");
    } else if (hm_game_is_on(turn->game)) {
        turn_say(turn, "This replaces the game we were playing.");
    }
    store_conversation *conversation = turn->conversation;
    *conversation =
        (store_conversation){.turn = conversation->turn, .last_remark = conversation->last_remark};
    if (turn->message->room[0]) {
        hm_copy(conversation->starter, sizeof conversation->starter, turn->message->player);
        hm_copy(conversation->starter_name, sizeof conversation->starter_name, turn->message->name);
    }
}

/* `games` is 1 to count the game that has ended, or -1 to take it back. */
static void change_score(turn *turn, int games) {
    store_score *change = &turn->rows->score_change;
    if (!turn->message->room[0])
        return;
    hm_copy(change->name, sizeof change->name, turn->message->name);
    change->played += games;
    change->won += hm_game_result(turn->game) == HM_PLAYER_WON ? games : 0;
}

void turn_record_result(turn *turn) {
    store_record *record =
        turn->game->mode == HM_BOT_GUESSES ? &turn->player->setting : &turn->player->guessing;
    bool has_won = hm_game_result(turn->game) == HM_PLAYER_WON;
    turn->conversation->record_before = *record;
    change_score(turn, 1);
    record->played++;
    record->won += has_won;
    record->streak = has_won ? record->streak + 1 : 0;
    if (record->streak > record->best_streak)
        record->best_streak = record->streak;
}

void turn_unrecord_result(turn *turn) {
    store_record *record = &turn->player->setting;
    const store_record *before = &turn->conversation->record_before;
    change_score(turn, -1);
    record->played--;
    record->won -= hm_game_result(turn->game) == HM_PLAYER_WON;
    /* If the player has finished a game elsewhere since, the streaks are that game's. */
    if (record->played == before->played) {
        record->streak = before->streak;
        record->best_streak = before->best_streak;
    }
}
