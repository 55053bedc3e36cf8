#include "server/chat/view/view.h"
#include "server/chat/view/buttons.h"
#include "server/chat/view/picture.h"

static void draw_picture(step *step) {
    picture_draw(step->reply, step->conversation->lasting.settings[STORE_SET_PICTURE],
                 step->position.lives, step->game->lives);
}

static void draw_board(step *step, hm_board board) {
    reply_add(step->reply, REPLY_BLOCK, "%s", step_board(step, board).text);
}

static void draw_bots_game(step *step, step_show shows) {
    bool has_room = step->is_tap || step->medium->has_picture;
    if (shows == SHOW_IF_ROOM && !has_room)
        return;
    if (has_room && shows != SHOW_BARE_BOARD)
        draw_picture(step);
    const hm_board *board = &step->position.board;
    draw_board(step, shows == SHOW_PICKS ? match_picked_board(step->match, board) : *board);
    hm_letters missed = hm_position_missed(&step->position);
    if (missed &&
        (shows == SHOW_ALL || (has_room && (shows == SHOW_BOARD || shows == SHOW_IF_ROOM))))
        step_say(step, "Missed: %s.", show_letters(step->alphabet, missed).text);
}

/* The hits are on the board, so only the letters and words that were wrong are listed. */
static void draw_misses(step *step) {
    const hm_game *game = step->game;
    hm_buffer misses = HM_BUFFER(LIMIT_REPLY_BYTES / 2);
    hm_buffer_add(&misses, show_letters(step->alphabet, hm_position_missed(&step->position)).text);
    for (const hm_move *move = game->moves; move < game->moves + game->move_count; move++)
        if (hm_guessing_is_wrong_word(game, move))
            hm_buffer_printf(&misses, "%s%s", misses.length ? ", " : "",
                             step_word(step, move->text.cells).text);
    if (misses.length > 0)
        step_add(step, REPLY_STATUS, "Missed: %s.", misses.text);
}

static void draw_players_game(step *step, step_show shows) {
    int lives_at_start = step->game->lives;
    bool has_changed = picture_strokes(step->position.lives, lives_at_start) !=
                       picture_strokes(step->lives_before, lives_at_start);
    if (has_changed || shows == SHOW_ALL || step->medium->has_taps || step->medium->has_picture)
        draw_picture(step);
    draw_board(step, step->position.board);
    const char *category = hm_guessing_category(step->game);
    if (category[0])
        step_add(step, REPLY_STATUS, "Category: %s.", show_prose(category).text);
    const char *clue = step->match->clue;
    if (clue[0] && step->is_on && (shows == SHOW_ALL || !step->medium->is_brief))
        step_add(step, REPLY_STATUS, "Clue: %s%s", show_prose(clue).text, show_full_stop(clue));
    int lives = step->position.lives;
    step_add_count(step, REPLY_STATUS, (size_t)lives, "%d life left.", "%d lives left.", lives);
    draw_misses(step);
}

/*
 * While the player guesses, each reply ends with the game. Otherwise the game is drawn where the
 * handler called step_show_game; and if it did not, only for a tap, whose message is replaced.
 */
static void draw_game(step *step) {
    reply *reply = step->reply;
    size_t first = reply->part_count;
    if (step_is_playing(step, HM_PLAYER_GUESSES)) {
        draw_players_game(step, step->shows);
    } else if (step->shows == SHOW_NOTHING) {
        if (step->is_on && step->is_tap)
            draw_bots_game(step, SHOW_ALL);
    } else {
        (step->game->mode == HM_BOT_GUESSES ? draw_bots_game : draw_players_game)(step,
                                                                                  step->shows);
        reply_move_parts(reply, first, step->shows_at);
        first = reply->part_count;
    }
    reply->closing = first;
}

static void ask(step *step) {
    if (step_is_playing(step, HM_BOT_GUESSES))
        step_add(step, REPLY_VERDICT, "How about %s?",
                 step_letter(step, step->game->question).text);
    else if (step_situation(step) == WHEN_LOST && !step->has_heard_word &&
             step_prompted(step) == STORE_NO_PROMPT)
        step_say(step, "What was your word?");
}

void view_draw(step *step) {
    draw_game(step);
    if (!step->is_paused)
        ask(step);
    if (step->medium->has_taps || step->medium->has_json)
        buttons_draw(step);
    step->reply->turn = step->conversation->turn;
}
