#include "server/chat/challenges/results.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/codes.h"
#include "server/chat/view/details.h"

#include <string.h>

/* The bytes that a reply may spend on the players, and on the words. */
enum {
    PLAYERS_BYTES = 1200,
    BRIEF_PLAYERS_BYTES = 160,
    WORDS_BYTES = 400,
    BRIEF_WORDS_BYTES = 120
};
enum { MARKS_SHOWN_MAX = 25, CHALLENGES_SHOWN_MAX = 20 };

typedef struct {
    char code[STORE_CODE_SIZE];
    bool is_daily;
    long first_rank;
} request;

static bool read_request(const char *argument, request *request) {
    const char *after_for = text_argument(argument, "for");
    argument = after_for ? after_for : argument;
    const char *end = argument + strcspn(argument, " ");
    const char *rest = text_after(argument, "daily");
    request->is_daily = rest != NULL;
    if (!rest)
        rest = code_read(request->code, argument, end) ? end : argument;
    rest += strspn(rest, " ");
    long rank = text_read_number(&rest);
    request->first_rank = rank < 1 ? 1 : rank > STORE_RANKS_MAX ? STORE_RANKS_MAX : rank;
    return !*text_skip_punctuation(rest);
}

/* One word is taken for a code, however badly it was copied. */
bool results_takes(const char *argument) {
    return !strchr(argument, ' ') || read_request(argument, &(request){0});
}

/* With no code, it is the challenge just played, or else the sender's own latest. */
static void settle_code(step *step, request *request) {
    const char *last = step->conversation->match.challenge;
    if (request->is_daily)
        code_write_daily(request->code, step);
    else if (!request->code[0] && last[0])
        hm_copy(request->code, sizeof request->code, last);
    else if (!request->code[0] && step_needs(step, (store_wants){.own_challenges = true}) &&
             step->extras->own_count > 0)
        hm_copy(request->code, sizeof request->code, step->extras->own[0].code);
}

/* Only the setter may see a secret that the conversation has not finished, and only in private. */
static void hide_secrets(step *step) {
    store_extras *extras = step->extras;
    if (challenge_is_setters(&extras->challenge) &&
        (!step_is_in_room(step) || step->message->can_reply_privately)) {
        reply_mark(step->reply, REPLY_PRIVATE);
        return;
    }
    for (int64_t i = 0; i < extras->challenge.size; i++) {
        char *senders_mark = &extras->senders_result.marks[i];
        if (extras->result.marks[i] < STORE_MARK_LOST) {
            extras->secrets[i].secret.cells[0] = extras->secrets[i].clue[0] = '\0';
        } else if (challenge_is_unfinished(*senders_mark)) {
            /* The room has finished it, so the sender can no longer have a first try. */
            *senders_mark = STORE_MARK_SEEN;
            extras->senders_result_changed = true;
        }
    }
}

static bool shows_marks(const step *step) {
    return step->extras->challenge.size <= MARKS_SHOWN_MAX && !step->message->is_brief;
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
    if (total.played < step->extras->challenge.size)
        step_add_count(step, REPLY_LINE, misses, "%s: solved %d of %d so far, %zu miss.",
                       "%s: solved %d of %d so far, %zu misses.", who, (int)total.solved,
                       (int)total.played, misses);
    else if (step->extras->challenge.size > 1)
        step_add_count(step, REPLY_LINE, misses, "%s: solved %d of %d, %zu miss.",
                       "%s: solved %d of %d, %zu misses.", who, (int)total.solved,
                       (int)total.played, misses);
    else if (total.solved)
        step_add_count(step, REPLY_LINE, misses, "%s: solved, %zu miss.", "%s: solved, %zu misses.",
                       who, misses);
    else
        step_say_line(step, "%s: not solved.", who);
    if (step->extras->challenge.size > 1 && shows_marks(step))
        reply_add(step->reply, REPLY_SENTENCE, "(%s)", show_marks(marks).text);
}

/* Returns the rank of the first player that there was no room for. */
static long say_standings(step *step, long rank) {
    const store_extras *extras = step->extras;
    size_t end =
        step->reply->length + (step->message->is_brief ? BRIEF_PLAYERS_BYTES : PLAYERS_BYTES);
    for (size_t i = 0; i < extras->standing_count && step->reply->length < end; i++) {
        hm_buffer who = HM_BUFFER(sizeof(shown) + 8);
        hm_buffer_printf(&who, "%ld. %s", rank++, step_name(step, extras->standings[i].name).text);
        if (extras->standings[i].marks[0])
            say_result(step, who.text, extras->standings[i].marks);
    }
    return rank;
}

/* Anyone may play the daily word, so its players are told of in numbers and never by name. */
static void say_daily_figures(step *step, int64_t own_rank) {
    const store_extras *extras = step->extras;
    details_others others = details_count_others(extras);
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

/* Leaves only the sender in the standings, and returns their rank, which equals share; or 0. */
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
    size_t most = step->message->is_brief ? BRIEF_WORDS_BYTES : WORDS_BYTES;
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

static void say_table(step *step, long first_rank) {
    store_extras *extras = step->extras;
    const char *code = extras->challenge.code;
    bool is_nameless = code_is_daily(code) && !step_is_in_room(step);
    if (extras->player_count == 0)
        step_say(step, "Nobody has finished a word of it yet.");
    else if (extras->player_count == STORE_RANKS_MAX)
        step_say(step, "Of its many players, I rank the best %s.",
                 step_count(step, STORE_RANKS_MAX).text);
    else
        step_say_count(step, (size_t)extras->player_count,
                       "%d player so far:", "%d players so far:", (int)extras->player_count);
    long next_rank = STORE_RANKS_MAX + 1;
    if (is_nameless)
        say_daily_figures(step, first_rank = keep_own_standing(extras));
    else
        next_rank = say_standings(step, first_rank);
    extras->keeps_ranking = next_rank <= extras->player_count;
    char bot_marks[STORE_SECRETS_MAX + 1] = "";
    for (int64_t i = 0; i < extras->challenge.size; i++)
        bot_marks[i] = extras->secrets[i].bot_mark;
    if (store_total_of(bot_marks).played > 0)
        say_result(step, step_text(step, N_("Me, the bot")), bot_marks);
    say_secrets(step);
    if (extras->challenge.size > 1 && shows_marks(step))
        step_say_line(
            step,
            "In brackets are each word's misses, with x if it was lost and a dot if not played.");
    if (extras->keeps_ranking)
        step_say_line(step, "For more, send `results %s %ld`.",
                      code_is_daily(code) ? "daily" : show_code(code).text, next_rank);
    if (step->message->details)
        step_give_details(step, "results",
                          details_of_results(extras, &step->world->blocklist, bot_marks, first_rank,
                                             is_nameless));
}

void results_show(step *step) {
    const char *argument = text_argument(step->intent.name, "results");
    request request = {0};
    step_leave_unrecorded(step);
    if (!read_request(argument ? argument : "", &request)) {
        step_mark_misunderstood(step);
        challenge_say_unknown(step);
        return;
    }
    settle_code(step, &request);
    request.first_rank = code_is_daily(request.code) ? 1 : request.first_rank;
    if (!request.code[0]) {
        step_say(step, "Send `results` and the code of a challenge or a race.");
    } else if (challenge_load(step, request.code, request.first_rank)) {
        challenge_put_off_expiry(step);
        hide_secrets(step);
        say_table(step, request.first_rank);
    } else if (request.is_daily) {
        step_say(step, "Nobody has played today's word yet. Send `daily` to be the first.");
    } else {
        step_mark_misunderstood(step);
        challenge_say_unknown(step);
    }
}

void results_list_challenges(step *step) {
    const store_extras *extras = step->extras;
    reply_mark(step->reply, REPLY_PRIVATE);
    if (!step_needs(step, (store_wants){.own_challenges = true}))
        return;
    const char *typed = text_argument(step->intent.name, "challenges");
    size_t first = typed ? (size_t)text_read_number(&typed) : 1;
    first = first < 1 || first > extras->own_count ? 0 : first - 1;
    size_t end = first + CHALLENGES_SHOWN_MAX < extras->own_count ? first + CHALLENGES_SHOWN_MAX
                                                                  : extras->own_count;
    for (const store_challenge *each = extras->own + first; each < extras->own + end; each++) {
        int days =
            (int)((each->expires - step->rows->now + LIMIT_DAY_SECONDS - 1) / LIMIT_DAY_SECONDS);
        step_add_count(step, REPLY_LINE, (size_t)each->size, "%s has %d word.", "%s has %d words.",
                       show_code(each->code).text, (int)each->size);
        step_say_count(step, (size_t)days, "%d day left.", "%d days left.", days);
    }
    if (end < extras->own_count)
        step_say_line(step, "For more, send `challenges %zu`.", end + 1);
    if (extras->own_count > 0)
        step_say_line(step, "Send `results` or `remove` with a code.");
    else
        step_say(step, "You have none open. Send `challenge` and a word, or `race`.");
    step_give_details(step, "challenges", details_of_challenges(extras));
}
