#include "server/chat/challenges/daily.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/codes.h"

#include <string.h>
#include <time.h>

int64_t daily_streak(const store_conversation *conversation, int64_t now) {
    const store_lasting *lasting = &conversation->lasting;
    return lasting->daily_day >= now / LIMIT_DAY_SECONDS - 1 ? lasting->daily_streak : 0;
}

/* A square for each guess. By SMS, where one emoji would halve the room, they are signs. */
static void add_guesses(hm_buffer *line, const hm_game *game, bool is_plain) {
    for (size_t i = 0; i < game->move_count; i++) {
        bool has_cost =
            hm_game_position_after(game, i + 1).lives < hm_game_position_after(game, i).lives;
        if (has_cost)
            hm_buffer_add(line, is_plain ? "-" : "🟥");
        else if (game->moves[i].kind == HM_LETTER || game->moves[i].kind == HM_WORD)
            hm_buffer_add(line, is_plain ? "+" : "🟩");
    }
    bool has_won = hm_game_result(game) == HM_PLAYER_WON;
    hm_buffer_add(line, is_plain ? (has_won ? " :)" : " :(") : has_won ? "🎉" : "🥀");
}

static void give_line(step *step, const char *code, const hm_game *game) {
    time_t midnight = code_day(code) * LIMIT_DAY_SECONDS;
    struct tm date = {0};
    gmtime_r(&midnight, &date);
    hm_buffer line = HM_BUFFER(4 * HM_MOVES_MAX + 64);
    hm_buffer_printf(&line, "Hangbot %04d-%02d-%02d ", date.tm_year + 1900, date.tm_mon + 1,
                     date.tm_mday);
    add_guesses(&line, game, step->message->is_brief);
    step_say_line(step, "Daily streak: %d. To share:",
                  (int)daily_streak(step->conversation, step->rows->now));
    reply_add(step->reply, REPLY_QUOTE, "%s", line.text);
    step_give_details(step, "share", cJSON_CreateString(line.text));
}

void daily_finish(step *step) {
    store_lasting *lasting = &step->conversation->lasting;
    int64_t day = code_day(step->conversation->match.challenge);
    int64_t before = lasting->daily_day == day - 1 ? lasting->daily_streak : 0;
    if (day > lasting->daily_day) {
        lasting->daily_streak = hm_game_result(step->game) == HM_PLAYER_WON ? before + 1 : 0;
        lasting->daily_day = day;
    }
    give_line(step, step->conversation->match.challenge, step->game);
}

static void refuse_second_try(step *step) {
    const store_extras *extras = step->extras;
    step_say(step, "You've had today's word. There's a new one at midnight UTC.");
    if (extras->attempt.place == 0)
        return;
    hm_game game = extras->attempt.game;
    game.mode = HM_PLAYER_GUESSES;
    game.lives = extras->challenge.lives;
    game.start = extras->secrets[0].secret;
    give_line(step, extras->challenge.code, &game);
}

static void draw(step *step, const char *code) {
    store_challenge *challenge = &step->extras->challenge;
    *challenge = (store_challenge){.level = HM_MODERATE, .lives = hm_level_of(HM_MODERATE)->lives};
    hm_copy(challenge->code, sizeof challenge->code, code);
    const secrets_pool *pool = secrets_for(step->world->secrets, HM_MODERATE, false);
    challenge_add_drawn(step, pool->entries[step->world->draw_unguessable() % pool->count]);
}

void daily_play(step *step) {
    char code[STORE_CODE_SIZE];
    code_write_daily(code, step);
    bool is_drawn = challenge_load(step, code, 0);
    if (step->is_short)
        return;
    if (!is_drawn)
        draw(step, code);
    if (challenge_is_unfinished(step->extras->result.marks[0]))
        challenge_open(step);
    else
        refuse_second_try(step);
}

void daily_share(step *step) {
    if (code_is_daily(step->conversation->match.challenge) && !hm_game_is_on(step->game))
        give_line(step, step->conversation->match.challenge, step->game);
    else
        step_say(step,
                 "To give a friend a word of your own, send `challenge` and the word. For one "
                 "that you can both play, send `race`.");
}
