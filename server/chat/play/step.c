#include "server/chat/play/step.h"

#include <string.h>

void step_remark(step *step, remark_kind kind) {
    const char *remark =
        remarks_draw(step->world->remarks, kind, step->random, &step->conversation->last_remark);
    if (remark)
        reply_add(step->reply, REPLY_REMARK, "%s", remark);
}

void step_show_board(step *step) {
    hm_position position = hm_game_position(step->game);
    reply_add(step->reply, REPLY_BLOCK, "%s", show_spaced(&position.board).text);
}

static shown verbatim(const char *text) {
    shown result;
    hm_buffer out = hm_buffer_over(result.text, sizeof result.text);
    hm_buffer_printf(&out, REPLY_VERBATIM "%s" REPLY_VERBATIM, text);
    return result;
}

shown step_word(const char *word) {
    /* Letters, spaces and apostrophes mean nothing to any medium. */
    bool is_plain = word[strspn(word, "abcdefghijklmnopqrstuvwxyz '")] == '\0';
    return is_plain ? show_capitals(word) : verbatim(show_capitals(word).text);
}

shown step_name(const char *name) {
    return name[0] ? verbatim(name) : (shown){"Someone"};
}

void step_say_who(step *step, const char *deed) {
    if (step->message->room[0])
        step_say(step, "%s %s.", step_name(step->message->name).text, deed);
}

void step_explain_start(step *step) {
    step_say(step, "Think of a word and send me a blank for each letter, like `hangman: _____`, or "
                   "its length, like `hangman 5`.");
}

bool step_is_playing(const step *step, hm_mode mode) {
    return step->game->mode == mode && hm_game_is_on(step->game);
}

bool step_is_starters(const step *step) {
    return !step->message->room[0] ||
           strcmp(step->conversation->starter, step->message->player) == 0;
}

const hm_strategy *step_strategy(const step *step) {
    return step->player->strategy ? step->player->strategy : step->world->strategy;
}

void step_clear_game(step *step) {
    hm_position position = hm_game_position(step->game);
    if (hm_game_is_on(step->game))
        step_say_who(step, "started a new game");
    if (step_is_playing(step, HM_PLAYER_GUESSES) &&
        (position.guessed || position.lives < step->game->lives)) {
        hm_game_give_up(step->game);
        step_record_result(step);
        step_say(step, "This replaces the game we were playing, which counts as a loss.");
    } else if (hm_game_is_on(step->game)) {
        step_say(step, "This replaces the game we were playing.");
    }
    store_conversation *conversation = step->conversation;
    *conversation =
        (store_conversation){.turn = conversation->turn, .last_remark = conversation->last_remark};
    if (step->message->room[0]) {
        hm_copy(conversation->starter, sizeof conversation->starter, step->message->player);
        hm_copy(conversation->starter_name, sizeof conversation->starter_name, step->message->name);
    }
}

/* `games` is 1 to count the game that has ended, or -1 to take it back. */
static void change_score(step *step, int games) {
    store_score *change = &step->rows->score_change;
    if (!step->message->room[0])
        return;
    hm_copy(change->name, sizeof change->name, step->message->name);
    change->played += games;
    change->won += hm_game_result(step->game) == HM_PLAYER_WON ? games : 0;
}

void step_record_result(step *step) {
    store_record *record = step->game->mode == HM_BOT_GUESSES
                               ? &step->player->records[HM_BOT_GUESSES]
                               : &step->player->records[HM_PLAYER_GUESSES];
    bool has_won = hm_game_result(step->game) == HM_PLAYER_WON;
    step->conversation->record_before = *record;
    change_score(step, 1);
    record->played++;
    record->won += has_won;
    record->streak = has_won ? record->streak + 1 : 0;
    if (record->streak > record->best_streak)
        record->best_streak = record->streak;
}

void step_unrecord_result(step *step) {
    store_record *record = &step->player->records[HM_BOT_GUESSES];
    const store_record *before = &step->conversation->record_before;
    change_score(step, -1);
    record->played--;
    record->won -= hm_game_result(step->game) == HM_PLAYER_WON;
    /* If the player has finished a game elsewhere since, the streaks are that game's. */
    if (record->played == before->played) {
        record->streak = before->streak;
        record->best_streak = before->best_streak;
    }
}
