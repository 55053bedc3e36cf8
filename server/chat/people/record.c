/*
 * A player can finish games in several conversations, and then undo any of them. A streak cannot be
 * worked out backwards, so the latest results are kept in order, each as "w" or "l" and a mark of
 * its conversation. Taking one back counts the streaks again without it.
 */
#include "server/chat/people/record.h"

#include <inttypes.h>
#include <string.h>

enum { RESULT_LENGTH = 9 };

static void count_streak(int64_t *streak, int64_t *best, bool has_won) {
    *streak = has_won ? *streak + 1 : 0;
    *best = *streak > *best ? *streak : *best;
}

static bool has_won(const step *step) {
    return hm_game_result(step->game) == HM_PLAYER_WON;
}

static void add_result(hm_buffer *out, const step *step) {
    hm_buffer_printf(out, "%c%08" PRIx32, has_won(step) ? 'w' : 'l',
                     (uint32_t)hm_hash(step->rows->conversation_key));
}

static void remove_result(char *result) {
    memmove(result, result + RESULT_LENGTH, strlen(result + RESULT_LENGTH) + 1);
}

/* Adds the game to the history. If that is full, its oldest result is folded into its streaks. */
static void remember(step *step, const store_record *before) {
    store_history *history = &step->player->history;
    if (!history->results[0]) {
        history->streak = before->streak;
        history->best_streak = before->best_streak;
    } else if (strlen(history->results) + RESULT_LENGTH >= sizeof history->results) {
        count_streak(&history->streak, &history->best_streak, history->results[0] == 'w');
        remove_result(history->results);
    }
    size_t length = strlen(history->results);
    hm_buffer rest = hm_buffer_over(history->results + length, sizeof history->results - length);
    add_result(&rest, step);
}

/* `games` is 1 to count the game that has ended, or -1 to take it back. */
static store_record *count_game(step *step, int games) {
    store_record *record = &step->player->records[step->game->mode];
    record->played += games;
    record->won += has_won(step) ? games : 0;
    return record;
}

void record_add(step *step) {
    step->match->record_before = step->player->records[step->game->mode];
    if (step->game->mode == HM_BOT_GUESSES)
        remember(step, &step->match->record_before);
    store_record *record = count_game(step, 1);
    count_streak(&record->streak, &record->best_streak, has_won(step));
}

static char *find_result(step *step) {
    hm_buffer wanted = HM_BUFFER(RESULT_LENGTH + 1);
    add_result(&wanted, step);
    char *last = NULL;
    for (char *at = step->player->history.results; (at = strstr(at, wanted.text)); at++)
        last = at;
    return last;
}

void record_take_back(step *step) {
    store_record *record = count_game(step, -1);
    const store_history *history = &step->player->history;
    const store_record *before = &step->match->record_before;
    char *result = find_result(step);
    if (result) {
        remove_result(result);
        record->streak = history->streak;
        record->best_streak = history->best_streak;
        for (size_t at = 0; at < strlen(history->results); at += RESULT_LENGTH)
            count_streak(&record->streak, &record->best_streak, history->results[at] == 'w');
    } else if (record->played == before->played) {
        /* The result is older than the history, but is still the player's last. */
        record->streak = before->streak;
        record->best_streak = before->best_streak;
    }
    record->streak = record->streak < record->won ? record->streak : record->won;
    record->best_streak = record->best_streak < record->won ? record->best_streak : record->won;
}

#define FIGURES(record)                                                                            \
    (long long)(record).played, (long long)(record).won, (long long)(record).streak,               \
        (long long)(record).best_streak

void record_stats(step *step) {
    const store_record *records = step->player->records;
    step_say_line(step,
                  "Your words against me: played %lld, won %lld, streak %lld, best streak %lld.",
                  FIGURES(records[HM_BOT_GUESSES]));
    step_say_line(step, "Guessing my words: played %lld, won %lld, streak %lld, best streak %lld.",
                  FIGURES(records[HM_PLAYER_GUESSES]));
    if (step->conversation->lasting.daily_day != 0)
        step_say_line(step, "Daily streak: %d. Best: %d.",
                      (int)match_daily_streak(&step->conversation->lasting, step_timezone(step),
                                              step_today(step)),
                      (int)step->conversation->lasting.daily_best);
}
