#include "server/chat/view/tables.h"
#include "server/chat/codes.h"
#include "server/chat/view/json.h"

#include <time.h>

/* The bytes that a reply may spend on each list, usually and in a brief medium. */
enum { PLAYERS_BYTES = 1200, WORDS_BYTES = 400, TOPICS_BYTES = 600 };
enum { BRIEF_PLAYERS_BYTES = 160, BRIEF_WORDS_BYTES = 120, BRIEF_TOPICS_BYTES = 220 };
enum { MARKS_SHOWN_MAX = 25, CHALLENGES_SHOWN_MAX = 20 };

/* Takes over the JSON, and gives it beside the reply. */
static void give_details(step *step, const char *name, cJSON *json) {
    reply *reply = step->reply;
    char *text = cJSON_PrintUnformatted(json);
    hm_buffer_add(&reply->details, text ? text : "");
    reply->details_name = text && !reply->details.overflowed ? name : NULL;
    cJSON_free(text);
    cJSON_Delete(json);
}

static bool shows_marks(const step *step) {
    int64_t size = step->extras->challenge.size;
    return size > 1 && size <= MARKS_SHOWN_MAX && !step->medium->is_brief;
}

static shown show_marks(const char *marks) {
    shown result;
    hm_buffer out = hm_buffer_over(result.text, sizeof result.text);
    for (; *marks; marks++) {
        hm_buffer_add(&out, out.length ? " " : "");
        if (*marks >= STORE_MARK_SOLVED)
            hm_buffer_printf(&out, "%d", *marks - STORE_MARK_SOLVED);
        else
            hm_buffer_add(&out, *marks >= STORE_MARK_LOST ? "x" : ".");
    }
    return result;
}

static void say_result(step *step, const char *who, const char *marks) {
    store_total total = store_total_of(marks);
    size_t misses = (size_t)total.misses;
    if (total.played == 0)
        step_say_line(step, "%s: has begun.", who);
    else if (total.played < step->extras->challenge.size)
        step_add_count(step, REPLY_LINE, misses, "%s: %d of %d done, %d solved, %zu miss.",
                       "%s: %d of %d done, %d solved, %zu misses.", who, (int)total.played,
                       (int)step->extras->challenge.size, (int)total.solved, misses);
    else if (step->extras->challenge.size > 1)
        step_add_count(step, REPLY_LINE, misses, "%s: solved %d of %d, %zu miss.",
                       "%s: solved %d of %d, %zu misses.", who, (int)total.solved,
                       (int)total.played, misses);
    else if (total.solved)
        step_add_count(step, REPLY_LINE, misses, "%s: solved, %zu miss.", "%s: solved, %zu misses.",
                       who, misses);
    else
        step_say_line(step, "%s: not solved.", who);
    if (shows_marks(step))
        reply_add(step->reply, REPLY_SENTENCE, "(%s)", show_marks(marks).text);
}

static bool shows_rows(const step *step) {
    return store_is_setters(&step->extras->challenge) && !step->medium->is_brief;
}

/* For the setter: when it was played, by their clock, and the id that removes it. */
static void say_row(step *step, const store_result *result) {
    time_t local = result->played_at + (time_t)step_timezone(step) * 60;
    struct tm date;
    char when[sizeof "2000-01-01 00:00"];
    if (result->played_at && gmtime_r(&local, &date) && strftime(when, sizeof when, "%F %R", &date))
        reply_add(step->reply, REPLY_SENTENCE, "%s.", when);
    step_say(step, "ID %d.", (int)result->id);
}

/* Returns the rank of the first player that there was no room for. */
static long say_standings(step *step, long rank) {
    const store_extras *extras = step->extras;
    size_t end = step->reply->used + (step->medium->is_brief ? BRIEF_PLAYERS_BYTES : PLAYERS_BYTES);
    for (size_t i = 0; i < extras->standing_count && step->reply->used < end; i++) {
        const store_result *result = &extras->standings[i];
        hm_buffer who = HM_BUFFER(sizeof(shown) + 16);
        hm_buffer_printf(&who, "%ld. %s", rank++, step_others_name(step, result->name).text);
        if (!result->marks[0])
            continue;
        if (result->name[0] && result->namesakes > 0)
            hm_buffer_printf(&who, " (%d)", result->namesakes + 1);
        say_result(step, who.text, result->marks);
        if (shows_rows(step))
            say_row(step, result);
    }
    return rank;
}

/* Anyone may play the daily word, so its players are counted and never named. */
static void say_daily_figures(step *step, int64_t own_rank) {
    const store_extras *extras = step->extras;
    json_others others = json_count_others(extras);
    if (extras->result.marks[0] >= STORE_MARK_LOST)
        say_result(step, step_text(step, N_("You")), extras->result.marks);
    if (own_rank > 0)
        step_say_line(step, "Your rank: %d.", (int)own_rank);
    if (others.solved > 0)
        step_say_line(step,
                      "Of the others, %d of %d solved it. Their usual number of misses was %d.",
                      (int)others.solved, (int)others.players, (int)others.median_misses);
    else if (others.players > 0)
        step_say_line(step, "None of the others has solved it.");
}

/* Leaves only the sender in the standings, and returns their rank, or 0. Ties share a rank. */
static long keep_own_standing(store_extras *extras) {
    long rank = (long)extras->own_rank;
    const store_total *totals = extras->totals;
    while (rank > 1 && totals[rank - 2].solved == totals[rank - 1].solved &&
           totals[rank - 2].misses == totals[rank - 1].misses)
        rank--;
    extras->standing_count = rank > 0;
    extras->standings[0] = extras->result;
    extras->standings[0].is_own = true;
    return rank;
}

static void say_secrets(step *step) {
    const store_extras *extras = step->extras;
    size_t most = step->medium->is_brief ? BRIEF_WORDS_BYTES : WORDS_BYTES;
    hm_buffer list = HM_BUFFER(WORDS_BYTES + 2 * sizeof(shown));
    for (int i = 0; i < extras->challenge.size && list.length <= most; i++) {
        const char *secret = extras->secrets[i].secret.cells;
        if (secret[0] && extras->challenge.size > 1)
            hm_buffer_printf(&list, "%s%d ", list.length ? ", " : "", i + 1);
        hm_buffer_add(
            &list,
            show_secret(extras->challenge.alphabet, secret, extras->secrets[i].spelling).text);
        if (list.length > most && i + 1 < extras->challenge.size)
            hm_buffer_add(&list, ", ..");
    }
    if (list.length > 0)
        step_add_count(step, REPLY_LINE, (size_t)extras->challenge.size, "The word: %s.",
                       "The words: %s.", list.text);
}

void tables_draw_results(step *step, const char *title) {
    store_extras *extras = step->extras;
    const char *code = extras->challenge.code;
    bool is_nameless = code_is_daily(code) && !step->is_in_room;
    if (extras->challenge.title[0])
        reply_add(step->reply, REPLY_SENTENCE, "%s.", show_prose(extras->challenge.title).text);
    if (extras->player_count == 0)
        step_say(step, "Nobody has finished a word of it yet.");
    else if (extras->player_count == STORE_RANKS_MAX)
        step_say(step, "Of its many players, I rank the best %s.",
                 step_count(step, STORE_RANKS_MAX).text);
    else
        step_say_count(step, (size_t)extras->player_count,
                       "%d player so far:", "%d players so far:", (int)extras->player_count);
    long first_rank = is_nameless ? keep_own_standing(extras) : (long)extras->wants.first_rank;
    long next_rank = STORE_RANKS_MAX + 1;
    if (is_nameless)
        say_daily_figures(step, first_rank);
    else
        next_rank = say_standings(step, first_rank);
    extras->keeps_ranking = next_rank <= extras->player_count;
    char bot_marks[STORE_SECRETS_MAX + 1] = "";
    for (int64_t i = 0; i < extras->challenge.size; i++)
        bot_marks[i] = extras->secrets[i].bot_mark;
    if (store_total_of(bot_marks).played > 0)
        say_result(step, step_text(step, N_("Me, the bot")), bot_marks);
    say_secrets(step);
    if (shows_marks(step))
        step_say_line(
            step,
            "In brackets are each word's misses, with x if it was lost and a dot if not played.");
    if (shows_rows(step) && extras->player_count > 0)
        step_say_line(step,
                      "To remove a result, send `remove %s row` and its ID, which is not a rank.",
                      show_code(code).text);
    if (extras->keeps_ranking)
        step_say_line(step, "For more, send `results %s %ld`.",
                      code_is_daily(code) ? "daily" : show_code(code).text, next_rank);
    if (!step->medium->has_json)
        return;
    cJSON *json =
        json_of_results(extras, &step->world->blocklist, bot_marks, first_rank, is_nameless);
    json_add_text(json, "title", title);
    give_details(step, "results", json);
}

void tables_draw_challenges(step *step, size_t first) {
    const store_extras *extras = step->extras;
    first = first < 1 || first > extras->own_count ? 0 : first - 1;
    size_t end = first;
    /* Long titles fill a reply sooner. */
    while (end < extras->own_count && end < first + CHALLENGES_SHOWN_MAX &&
           step->reply->used < LIMIT_REPLY_BYTES * 3 / 4) {
        const store_challenge *each = &extras->own[end++];
        hm_buffer name = HM_BUFFER(sizeof(shown));
        if (each->title[0])
            hm_buffer_printf(&name, "%s (%s)", show_prose(each->title).text,
                             show_code(each->code).text);
        else
            hm_buffer_add(&name, show_code(each->code).text);
        int days =
            (int)((each->expires - step->rows->now + LIMIT_DAY_SECONDS - 1) / LIMIT_DAY_SECONDS);
        step_add_count(step, REPLY_LINE, (size_t)each->size, "%s has %d word.", "%s has %d words.",
                       name.text, (int)each->size);
        step_say_count(step, (size_t)days, "%d day left.", "%d days left.", days);
        if (each->is_closed)
            step_say(step, "It's closed.");
    }
    if (end < extras->own_count)
        step_say_line(step, "For more, send `challenges %zu`.", end + 1);
    if (extras->own_count > 0)
        step_say_line(step,
                      "Send `results`, `edit`, `copy`, `close`, `link` or `remove` with a code.");
    else
        step_say(step, "You have none open. Send `challenge` and a word, or `race`.");
    if (step->medium->has_json)
        give_details(step, "challenges", json_of_challenges(extras));
}

/* The page asks for these too, since they change when the list of secrets is reloaded. */
void tables_draw_topics(step *step) {
    size_t most = step->medium->is_brief ? BRIEF_TOPICS_BYTES : TOPICS_BYTES;
    hm_buffer list = HM_BUFFER(TOPICS_BYTES + sizeof(shown));
    const char *names[SECRETS_TOPICS_MAX];
    int count = 0;
    const secrets_topic *topic = NULL;
    for (size_t i = 0; (topic = secrets_topic_at(step->world->secrets, i)); i++)
        if (topic->pools[HM_EVIL].count > 1)
            names[count++] = topic->name;
    for (int i = 0; i < count && list.length < most; i++)
        hm_buffer_printf(&list, "%s%s", i ? ", " : "", show_prose(names[i]).text);
    if (count > 0)
        step_say(step, "My topics: %s. Send `play %s`, for one.", list.text, names[0]);
    else
        step_say(step, "My list has no topic with more than one word.");
    if (step->medium->has_json)
        give_details(step, "topics", cJSON_CreateStringArray(names, count));
}

/* An SMS carrier may act on a message that starts with "help", so that has another name there. */
void tables_draw_help_topics(step *step) {
    if (step->medium->is_brief)
        step_say_line(step, "For more: `rules answers`, `rules levels`, `rules friends`, `rules "
                            "opponents`, `rules commands`.");
    else
        step_say_line(step, "For more: `help answers`, `help levels`, `help friends`, `help "
                            "opponents`, `help commands`.");
}

/* A square for each guess; or ASCII for an SMS, whose capacity one emoji would halve. */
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

void tables_draw_share_line(step *step, const char *code, const hm_game *game) {
    time_t midnight = code_day(code) * LIMIT_DAY_SECONDS;
    struct tm date = {0};
    gmtime_r(&midnight, &date);
    hm_buffer line = HM_BUFFER(4 * HM_MOVES_MAX + 64);
    hm_buffer_printf(&line, "Hangbot %04d-%02d-%02d ", date.tm_year + 1900, date.tm_mon + 1,
                     date.tm_mday);
    add_guesses(&line, game, step->medium->is_brief);
    step_say_line(step, "Daily streak: %d. To share:",
                  (int)match_daily_streak(&step->conversation->lasting, step_timezone(step),
                                          step_today(step)));
    reply_add(step->reply, REPLY_TO_SHARE, "%s", line.text);
}
