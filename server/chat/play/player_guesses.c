/* The moves of the game in which the player guesses. */
#include "server/chat/play/player_guesses.h"
#include "server/chat/read/guess.h"
#include "server/chat/say/gallows.h"

#include <string.h>

void guessing_show(turn *turn) {
    hm_position position = hm_game_position(turn->game);
    gallows_draw(turn->reply, position.lives);
    turn_show_board(turn);
    const char *category = hm_guessing_category(turn->game);
    if (category[0])
        reply_add(turn->reply, REPLY_STATUS, "Category: %s.", category);
    reply_add(turn->reply, REPLY_STATUS, "%s left. Tried: %s.",
              show_count((size_t)position.lives, "life", "lives").text,
              position.guessed ? show_letters(position.guessed).text : "no letter yet");
}

static void say_how_the_solver_does(turn *turn) {
    const hm_strategy *strategy = turn_strategy(turn);
    hm_outcome outcome =
        hm_play(turn->world->solver, strategy, HM_BOT_LIVES, turn->game->start.cells);
    if (!outcome.won)
        turn_say(turn, "Playing %s, I'd have lost it, even with %d lives.", strategy->name,
                 HM_BOT_LIVES);
    else
        turn_say(turn, "Playing %s, I'd have found it with %s%s.", strategy->name,
                 show_count(outcome.misses, "miss", "misses").text,
                 outcome.misses >= turn->game->lives ? ", too many for this level" : "");
}

void guessing_finish(turn *turn) {
    const char *secret = turn->game->start.cells;
    bool is_phrase = strchr(secret, ' ') != NULL;
    turn_record_result(turn);
    guessing_show(turn);
    turn_say_line(turn, "%s The %s was %s%s",
                  hm_game_result(turn->game) == HM_PLAYER_WON ? "You win!" : "I win!",
                  is_phrase ? "phrase" : "word", turn_word(secret).text,
                  strchr(".?!", secret[strlen(secret) - 1]) ? "" : ".");
    if (!is_phrase)
        say_how_the_solver_does(turn);
    turn_tip(turn, "Send `again` for another.");
}

static void say_verdict(turn *turn, const hm_move *guess, hm_verdict verdict) {
    shown guessed = turn_word(guess->letter ? (char[]){guess->letter, '\0'} : guess->text.cells);
    if (turn->message->room[0])
        turn_say(turn, "%s guessed %s.", turn_name(turn->message->name).text, guessed.text);
    if (verdict == HM_REPEATED) {
        turn_say(turn, "%s has been tried already, so that's free.", guessed.text);
        return;
    }
    if (verdict == HM_WRONG)
        turn_say(turn, guess->letter ? "There's no %s." : "It's not %s.", guessed.text);
    else if (guess->letter)
        turn_say(turn, "Yes, %s is there.", guessed.text);
    hm_result result = hm_game_result(turn->game);
    if (result == HM_PLAYING)
        turn_remark(turn, verdict == HM_RIGHT ? REMARK_RIGHT : REMARK_WRONG);
    else
        turn_remark(turn, result == HM_PLAYER_WON ? REMARK_SOLVED : REMARK_HANGED);
}

static void dodge_if_evil(turn *turn, hm_game *game, const hm_move *guess) {
    if (game->difficulty != HM_EVIL)
        return;
    const secrets_pool *pool = secrets_for(turn->world->secrets, HM_EVIL, game->is_phrase);
    hm_guessing_dodge(game, guess, pool->texts, pool->count, turn->random);
}

static void make_guess(turn *turn, hm_move guess) {
    hm_game after = *turn->game;
    dodge_if_evil(turn, &after, &guess);
    hm_verdict verdict = hm_guessing_move(&after, &guess);
    if (verdict != HM_REPEATED)
        *turn->game = after;
    say_verdict(turn, &guess, verdict);
    if (!hm_game_is_on(turn->game))
        guessing_finish(turn);
}

/* In evil mode a word is the secret only once there is no other to dodge to. */
static bool is_secret(turn *turn, const hm_move *guess) {
    if (strcmp(guess->text.cells, turn->game->start.cells) != 0)
        return false;
    hm_game dodged = *turn->game;
    dodge_if_evil(turn, &dodged, guess);
    return strcmp(guess->text.cells, dodged.start.cells) == 0;
}

bool guessing_take_guess(turn *turn) {
    if (!turn_is_playing(turn, HM_PLAYER_GUESSES))
        return false;
    const char *body = text_body(&turn->text);
    hm_move guess;
    bool is_guess =
        (guess_read_word(body, turn->game, &guess) && is_secret(turn, &guess)) ||
        (guess_read_word(turn->text.whole, turn->game, &guess) && is_secret(turn, &guess)) ||
        guess_read_letter(body, &guess);
    if (is_guess)
        make_guess(turn, guess);
    return is_guess;
}

bool guessing_take_bare_word(turn *turn) {
    const char *text = turn->text.whole;
    hm_move guess;
    if (!turn_is_playing(turn, HM_PLAYER_GUESSES) || turn->message->room[0] ||
        guess_is_stock_chat(text) || !guess_read_word(text, turn->game, &guess))
        return false;
    hm_position shown = hm_game_position(turn->game);
    shown.guessed = hm_letters_in(shown.board.cells);
    /* "the door" may be chat; "door" and "is it door" are not. */
    bool is_bare =
        hm_count_places(text, TEXT_SIZE) == hm_count_places(guess.text.cells, HM_BOARD_MAX) ||
        text_after(text, "is it");
    bool fits = is_bare && hm_position_fits(&shown, guess.text.cells);
    if (fits)
        make_guess(turn, guess);
    return fits;
}

static bool needs_game(turn *turn) {
    if (turn_is_playing(turn, HM_PLAYER_GUESSES))
        return false;
    reply_mark(turn->reply, REPLY_CHATTER);
    turn_say(turn, "That's for when you're guessing my word. Send `play` for a game of that.");
    return true;
}

void guessing_guess(turn *turn) {
    if (needs_game(turn))
        return;
    hm_move guess;
    hm_board board = hm_game_position(turn->game).board;
    bool is_idiom = turn->message->room[0] && text_is_any(turn->argument, "what|who|so|not|again");
    if (!is_idiom && (guess_read_letter(turn->argument, &guess) ||
                      guess_read_word(turn->argument, turn->game, &guess))) {
        make_guess(turn, guess);
        return;
    }
    reply_mark(turn->reply, REPLY_CHATTER);
    if (is_idiom || !hm_letters_in(turn->argument))
        turn_say(turn, "Send `guess` and then the whole answer.");
    else
        turn_say(turn, "That doesn't fit: the answer has %s. It costs you nothing.",
                 show_lengths(&board).text);
}

void guessing_hint(turn *turn) {
    if (needs_game(turn))
        return;
    hm_game *game = turn->game;
    turn_say_who(turn, "asked for a hint");
    switch (hm_guessing_hint(game, turn->random)) {
    case HM_HINT_CATEGORY:
        turn_say(turn, "The category is free. Each hint after it gives a letter for a life.");
        break;
    case HM_HINT_LETTER:
        turn_say(turn, "For one life, I give you %c.",
                 show_letter(game->moves[game->move_count - 1].letter));
        break;
    case HM_HINT_LAST_LIFE:
        turn_say(turn, "No hint: it would take your last life.");
        break;
    case HM_HINT_LAST_LETTER:
        turn_say(turn, "No hint: there's only one letter to find.");
        break;
    }
}

void guessing_explain_mistake(turn *turn) {
    reply_mark(turn->reply, REPLY_CHATTER);
    turn_say(turn, "Send one letter, or `guess` and the whole answer, or `hint`.");
}
