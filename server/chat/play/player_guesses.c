/* The moves of the game in which the player guesses. */
#include "server/chat/play/player_guesses.h"
#include "server/chat/read/guess.h"
#include "server/chat/say/gallows.h"

#include <string.h>

void player_guesses_show(step *step) {
    hm_position position = hm_game_position(step->game);
    gallows_draw(step->reply, position.lives);
    step_show_board(step);
    const char *category = hm_guessing_category(step->game);
    if (category[0])
        reply_add(step->reply, REPLY_STATUS, "Category: %s.", category);
    reply_add(step->reply, REPLY_STATUS, "%s left. Tried: %s.",
              show_count((size_t)position.lives, "life", "lives").text,
              position.guessed ? show_letters(position.guessed).text : "no letter yet");
}

static void say_how_the_solver_does(step *step) {
    const hm_strategy *strategy = step_strategy(step);
    hm_outcome outcome =
        hm_play(step->world->solver, strategy, HM_BOT_LIVES, step->game->start.cells);
    if (!outcome.won)
        step_say(step, "Playing %s, I'd have lost it, even with %d lives.", strategy->name,
                 HM_BOT_LIVES);
    else
        step_say(step, "Playing %s, I'd have found it with %s%s.", strategy->name,
                 show_count(outcome.misses, "miss", "misses").text,
                 outcome.misses >= step->game->lives ? ", too many for this level" : "");
}

void player_guesses_finish(step *step) {
    const char *secret = step->game->start.cells;
    bool is_phrase = strchr(secret, ' ') != NULL;
    step_record_result(step);
    player_guesses_show(step);
    step_say_line(step, "%s The %s was %s%s",
                  hm_game_result(step->game) == HM_PLAYER_WON ? "You win!" : "I win!",
                  is_phrase ? "phrase" : "word", step_word(secret).text,
                  strchr(".?!", secret[strlen(secret) - 1]) ? "" : ".");
    if (!is_phrase)
        say_how_the_solver_does(step);
    step_tip(step, "Send `again` for another.");
}

static void say_verdict(step *step, const hm_move *guess, hm_verdict verdict) {
    shown guessed = step_word(guess->letter ? (char[]){guess->letter, '\0'} : guess->text.cells);
    if (step->message->room[0])
        step_say(step, "%s guessed %s.", step_name(step->message->name).text, guessed.text);
    if (verdict == HM_REPEATED) {
        step_say(step, "%s has been tried already, so that's free.", guessed.text);
        return;
    }
    if (verdict == HM_WRONG)
        step_say(step, guess->letter ? "There's no %s." : "It's not %s.", guessed.text);
    else if (guess->letter)
        step_say(step, "Yes, %s is there.", guessed.text);
    hm_result result = hm_game_result(step->game);
    if (result == HM_PLAYING)
        step_remark(step, verdict == HM_RIGHT ? REMARK_RIGHT : REMARK_WRONG);
    else
        step_remark(step, result == HM_PLAYER_WON ? REMARK_SOLVED : REMARK_HANGED);
}

static void dodge_if_evil(step *step, hm_game *game, const hm_move *guess) {
    if (game->difficulty != HM_EVIL)
        return;
    const secrets_pool *pool = secrets_for(step->world->secrets, HM_EVIL, game->is_phrase);
    hm_guessing_dodge(game, guess, pool->texts, pool->count, step->random);
}

static void make_guess(step *step, hm_move guess) {
    hm_game after = *step->game;
    dodge_if_evil(step, &after, &guess);
    hm_verdict verdict = hm_guessing_move(&after, &guess);
    if (verdict != HM_REPEATED)
        *step->game = after;
    say_verdict(step, &guess, verdict);
    if (!hm_game_is_on(step->game))
        player_guesses_finish(step);
}

/* In evil mode a word is the secret only once there is no other to dodge to. */
static bool is_secret(step *step, const hm_move *guess) {
    if (strcmp(guess->text.cells, step->game->start.cells) != 0)
        return false;
    hm_game dodged = *step->game;
    dodge_if_evil(step, &dodged, guess);
    return strcmp(guess->text.cells, dodged.start.cells) == 0;
}

bool player_guesses_take_guess(step *step) {
    if (!step_is_playing(step, HM_PLAYER_GUESSES))
        return false;
    const char *body = text_body(&step->text);
    hm_move guess;
    bool is_guess =
        (guess_read_word(body, step->game, &guess) && is_secret(step, &guess)) ||
        (guess_read_word(step->text.whole, step->game, &guess) && is_secret(step, &guess)) ||
        guess_read_letter(body, &guess);
    if (is_guess)
        make_guess(step, guess);
    return is_guess;
}

bool player_guesses_take_bare_word(step *step) {
    const char *text = step->text.whole;
    hm_move guess;
    if (!step_is_playing(step, HM_PLAYER_GUESSES) || step->message->room[0] ||
        guess_is_stock_chat(text) || !guess_read_word(text, step->game, &guess))
        return false;
    hm_position shown = hm_game_position(step->game);
    shown.guessed = hm_letters_in(shown.board.cells);
    /* "the door" may be chat; "door" and "is it door" are not. */
    bool is_bare =
        hm_count_places(text, TEXT_SIZE) == hm_count_places(guess.text.cells, HM_BOARD_MAX) ||
        text_after(text, "is it");
    bool fits = is_bare && hm_position_fits(&shown, guess.text.cells);
    if (fits)
        make_guess(step, guess);
    return fits;
}

static bool needs_game(step *step) {
    if (step_is_playing(step, HM_PLAYER_GUESSES))
        return false;
    reply_mark(step->reply, REPLY_CHATTER);
    step_say(step, "That's for when you're guessing my word. Send `play` for a game of that.");
    return true;
}

void player_guesses_guess(step *step) {
    if (needs_game(step))
        return;
    hm_move guess;
    hm_board board = hm_game_position(step->game).board;
    bool is_idiom = step->message->room[0] && text_is_any(step->argument, "what|who|so|not|again");
    if (!is_idiom && (guess_read_letter(step->argument, &guess) ||
                      guess_read_word(step->argument, step->game, &guess))) {
        make_guess(step, guess);
        return;
    }
    reply_mark(step->reply, REPLY_CHATTER);
    if (is_idiom || !hm_letters_in(step->argument))
        step_say(step, "Send `guess` and then the whole answer.");
    else
        step_say(step, "That doesn't fit: the answer has %s. It costs you nothing.",
                 show_lengths(&board).text);
}

void player_guesses_hint(step *step) {
    if (needs_game(step))
        return;
    hm_game *game = step->game;
    step_say_who(step, "asked for a hint");
    switch (hm_guessing_hint(game, step->random)) {
    case HM_HINT_CATEGORY:
        step_say(step, "The category is free. Each hint after it gives a letter for a life.");
        break;
    case HM_HINT_LETTER:
        step_say(step, "For one life, I give you %c.",
                 show_letter(game->moves[game->move_count - 1].letter));
        break;
    case HM_HINT_LAST_LIFE:
        step_say(step, "No hint: it would take your last life.");
        break;
    case HM_HINT_LAST_LETTER:
        step_say(step, "No hint: there's only one letter to find.");
        break;
    }
}

void player_guesses_explain_mistake(step *step) {
    reply_mark(step->reply, REPLY_CHATTER);
    step_say(step, "Send one letter, or `guess` and the whole answer, or `hint`.");
}
