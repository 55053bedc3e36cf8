#include "server/chat/challenges/daily.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/codes.h"
#include "server/chat/view/tables.h"

void daily_finish(step *step) {
    store_lasting *lasting = &step->conversation->lasting;
    int64_t day = code_day(step->match->challenge);
    int64_t before = match_daily_streak(lasting, step_timezone(step), day);
    if (day > lasting->daily_day) {
        lasting->daily_streak = hm_game_result(step->game) == HM_PLAYER_WON ? before + 1 : 0;
        lasting->daily_day = day;
        int64_t end = timezone_day_end(step_timezone(step), day);
        lasting->daily_time = step->rows->now < end ? step->rows->now : end;
        if (lasting->daily_streak > lasting->daily_best)
            lasting->daily_best = lasting->daily_streak;
    }
    tables_draw_share_line(step, step->match->challenge, step->game);
}

static void refuse_second_try(step *step) {
    const store_extras *extras = step->extras;
    hm_buffer zone = HM_BUFFER(sizeof(store_setting_value));
    timezone_write(&zone, step_timezone(step));
    step_say(step, "You've had today's word. There's a new one at midnight %s.", zone.text);
    if (step_timezone(step) == 0 && !step->conversation->lasting.settings[STORE_SET_TIMEZONE][0])
        step_tip(step, "For your own midnight, send `set timezone`.");
    if (extras->attempt.place == 0)
        return;
    hm_game game = extras->attempt.game;
    game.mode = HM_PLAYER_GUESSES;
    game.lives = extras->challenge.lives;
    game.start = extras->secrets[0].secret;
    tables_draw_share_line(step, extras->challenge.code, &game);
}

static void draw(step *step, const char *code) {
    store_challenge *challenge = &step->extras->challenge;
    *challenge = (store_challenge){.level = HM_MODERATE, .lives = hm_level_of(HM_MODERATE)->lives};
    hm_copy(challenge->code, sizeof challenge->code, code);
    const secrets_pool *pool = secrets_for(step->world->secrets, HM_MODERATE, false);
    challenge_add_drawn(step, pool->entries[step->world->draw_unguessable() % pool->count]);
}

store_wants daily_needs(const step *step) {
    store_wants wants = {0};
    code_write_daily(wants.challenge, step->world,
                     step->is_in_room ? step->rows->conversation_key : "", step_today(step));
    return wants;
}

void daily_play(step *step) {
    if (!challenge_is_loaded(step))
        draw(step, step->extras->wants.challenge);
    if (challenge_is_unfinished(step->extras->result.marks[0]))
        challenge_open(step);
    else
        refuse_second_try(step);
}

void daily_share(step *step) {
    if (code_is_daily(step->match->challenge) && !step->is_on)
        tables_draw_share_line(step, step->match->challenge, step->game);
    else
        step_say(step,
                 "To give a friend a word of your own, send `challenge` and the word. For one "
                 "that you can both play, send `race`.");
}
