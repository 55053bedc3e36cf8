#include "server/chat/people/scores.h"

static bool has_usual_lives(const hm_game *game) {
    return game->lives ==
           (game->mode == HM_BOT_GUESSES ? HM_BOT_LIVES : hm_level_of(game->difficulty)->lives);
}

void scores_say_if_unranked(step *step) {
    if (step->is_in_room && !has_usual_lives(step->game))
        step_say(step, "With these lives it scores no points.");
}

static int count_new_letters(const hm_board *before, const hm_board *after) {
    return hm_letters_count(hm_letters_in(after->cells) & ~hm_letters_in(before->cells));
}

static void add(step *step, int games, int points) {
    if (!step->is_in_room || !has_usual_lives(step->game))
        return;
    store_score *change = &step->extras->score_change;
    hm_copy(change->name, sizeof change->name, step->name);
    change->played = games;
    change->won = hm_game_result(step->game) == HM_PLAYER_WON ? games : 0;
    change->points = (int64_t)games * points;
}

void scores_add_guess(step *step, const hm_position *before) {
    add(step, 1, count_new_letters(&before->board, &step->position.board));
    step->extras->scored_game = step->match->started;
}

void scores_add_word(step *step, int games) {
    const store_match *match = step->match;
    hm_board board = step->position.board;
    /* Anyone can beat the bot with gibberish. */
    hm_position told = {.board = match->told, .guessed = HM_ANY_LETTER};
    bool is_known = told.board.cells[0] &&
                    hm_dictionary_covers(hm_solver_dictionary(step->world->solver), &told);
    /* Release 1.0 counted a game that the bot lost at once, and noted no start. */
    bool was_counted = match->started == 0 && match->awaits_word;
    if (was_counted && games < 0)
        add(step, games, 1);
    else if (!was_counted && (match->told.cells[0] || hm_board_is_complete(&board)))
        add(step, games, is_known ? count_new_letters(&board, &match->told) : 0);
}

/* Players with the same points share a rank. */
static void say_board(step *step, const store_board *board, bool shows_games) {
    size_t rank = 1;
    for (size_t i = 0; i < board->count; i++) {
        const store_score *each = &board->leaders[i];
        rank = each->points == board->leaders[rank - 1].points ? rank : i + 1;
        shown name = step_others_name(step, each->name);
        size_t points = (size_t)each->points;
        if (shows_games)
            step_add_count(step, REPLY_LINE, points, "%zu. %s won %lld of %lld, with %zu point.",
                           "%zu. %s won %lld of %lld, with %zu points.", rank, name.text,
                           (long long)each->won, (long long)each->played, points);
        else
            step_add_count(step, REPLY_LINE, points, "%zu. %s: %zu point.", "%zu. %s: %zu points.",
                           rank, name.text, points);
    }
    if (board->own_rank > STORE_RANKS_MAX)
        step_say_line(step, "Your rank is past %s.", step_count(step, STORE_RANKS_MAX).text);
    else if (board->own_rank > 0)
        step_say_line(step, "Your rank: %d.", (int)board->own_rank);
}

store_wants scores_needs(const step *step) {
    return (store_wants){.leaders = step->is_in_room};
}

void scores_top(step *step) {
    const store_extras *extras = step->extras;
    step_leave_unrecorded(step);
    if (!step->is_in_room) {
        step_say(step, "Only rooms have a leaderboard. Send `stats` for your own record.");
    } else if (extras->all_time.count == 0) {
        step_say(step, "Nobody has scored here yet.");
    } else {
        step_recite(step,
                    extras->week.count > 0 ? N_("This week:") : N_("Nobody has scored this week."));
        say_board(step, &extras->week, false);
        step_say_line(step, "All time:");
        say_board(step, &extras->all_time, true);
    }
}
