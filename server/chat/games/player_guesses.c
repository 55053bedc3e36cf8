/* The moves of the game in which the player guesses. */
#include "server/chat/games/player_guesses.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/define.h"
#include "server/chat/games/modes.h"
#include "server/chat/people/record.h"
#include "server/chat/people/room.h"
#include "server/chat/people/scores.h"
#include "server/chat/read/spelt.h"
#include "server/chat/view/buttons.h"

#include <string.h>

/* What a dodge takes from the budget: to search a den, and to weigh what is found there. */
enum { WORK_TO_FIND = 4, SECRETS_PER_WORK = 32 };

/* The hits are on the board, so only the letters and words that were wrong are listed. */
static void say_misses(step *step, const hm_position *position) {
    const hm_game *game = step->game;
    hm_buffer misses = HM_BUFFER(LIMIT_REPLY_BYTES / 2);
    hm_buffer_add(&misses, show_letters(step->alphabet, hm_position_missed(position)).text);
    for (const hm_move *move = game->moves; move < game->moves + game->move_count; move++)
        if (hm_guessing_is_wrong_word(game, move))
            hm_buffer_printf(&misses, "%s%s", misses.length ? ", " : "",
                             show_word(step->alphabet, move->text.cells).text);
    if (misses.length > 0)
        step_add(step, REPLY_STATUS, "Missed: %s.", misses.text);
}

static void show_position(step *step) {
    hm_position position = hm_game_position(step->game);
    step_show_picture(step);
    step_show_board(step);
    const char *category = hm_guessing_category(step->game);
    if (category[0])
        step_add(step, REPLY_STATUS, "Category: %s.", show_prose(category).text);
    const char *clue = step->conversation->match.clue;
    if (clue[0] && hm_game_is_on(step->game) && (step->repeats_clue || !step->message->is_brief))
        step_add(step, REPLY_STATUS, "Clue: %s%s", show_prose(clue).text, show_full_stop(clue));
    step_add_count(step, REPLY_STATUS, (size_t)position.lives, "%d life left.", "%d lives left.",
                   position.lives);
    say_misses(step, &position);
}

static void say_how_the_solver_does(step *step) {
    const hm_strategy *strategy = step_strategy(step);
    hm_outcome outcome;
    if (!hm_play_within(step->world->solver, strategy, HM_BOT_LIVES, step->game->start.cells,
                        &step->work_left, &outcome))
        return;
    if (!outcome.won)
        step_say(step, "Playing %s, I'd have lost it, even with %d lives.", strategy->name,
                 HM_BOT_LIVES);
    else if (outcome.misses >= step->game->lives)
        step_say_count(step, outcome.misses,
                       "Playing %s, I'd have found it with %d miss, too many for this level.",
                       "Playing %s, I'd have found it with %d misses, too many for this level.",
                       strategy->name, outcome.misses);
    else
        step_say_count(step, outcome.misses, "Playing %s, I'd have found it with %d miss.",
                       "Playing %s, I'd have found it with %d misses.", strategy->name,
                       outcome.misses);
}

/* Evil has no spelling until it has settled on its secret. The game may be in another world. */
static shown reveal_secret(step *step) {
    store_conversation *conversation = step->conversation;
    const hm_game *game = step->game;
    if (game->difficulty == HM_EVIL) {
        const chat_world *world =
            world_of_stored(step->worlds, conversation->match.language, game->alphabet);
        const secrets_pool *pool = secrets_for(world->secrets, HM_EVIL, game->is_phrase);
        hm_copy(conversation->match.spelling, sizeof conversation->match.spelling,
                evil_index_spelling(pool->evil_index, game->start.cells));
    }
    return show_secret(game->alphabet, game->start.cells, conversation->match.spelling);
}

/* Records the result of the game that has just ended, and tells the secret. */
static void finish(step *step) {
    const char *secret = step->game->start.cells;
    const char *full_stop = show_full_stop(secret);
    bool is_challenge = step->conversation->match.challenge[0] != '\0';
    bool counts = !is_challenge || challenge_record(step);
    if (step->is_short)
        return;
    if (counts)
        record_add(step);
    shown spelt = reveal_secret(step);
    show_position(step);
    if (hm_game_result(step->game) == HM_PLAYER_WON)
        step_say_line(step, "You win!");
    else
        step_say_line(step, "I win!");
    if (strchr(secret, ' ')) {
        step_say(step, "The phrase was %s%s", spelt.text, full_stop);
    } else {
        step_say(step, "The word was %s%s", spelt.text, full_stop);
        say_how_the_solver_does(step);
    }
    if (is_challenge)
        challenge_say_next(step, counts);
    else if (define_knows(step, secret))
        step_tip(step, "Send `again` for another, or `define` for its meaning.");
    else
        step_tip(step, "Send `again` for another.");
}

static bool is_repeat(const hm_game *game, const hm_move *guess) {
    hm_game tried = *game;
    return hm_guessing_move(&tried, guess) == HM_REPEATED;
}

/* Once the budget is spent the secret stays as it is, which is just as honest. */
static void dodge_if_evil(step *step, hm_game *game, const hm_move *guess) {
    if (game->difficulty != HM_EVIL || is_repeat(game, guess) || !step_spend(step, WORK_TO_FIND))
        return;
    const secrets_pool *pool = secrets_for(step->world->secrets, HM_EVIL, game->is_phrase);
    const char *found[EVIL_INDEX_FOUND_MAX];
    size_t count =
        evil_index_find(pool->evil_index, game->start.cells, hm_game_position(game).guessed, found);
    if (step_spend(step, count / SECRETS_PER_WORK))
        hm_guessing_dodge(game, guess, found, count, step->random);
}

static hm_verdict make_guess(step *step, hm_move guess) {
    dodge_if_evil(step, step->game, &guess);
    hm_verdict verdict = hm_guessing_move(step->game, &guess);
    shown guessed =
        show_word(step->alphabet, guess.letter ? (char[]){guess.letter, '\0'} : guess.text.cells);
    if (verdict == HM_REPEATED)
        step_say(step, "%s has been tried already, so that's free.", guessed.text);
    else if (verdict == HM_WRONG && guess.letter)
        step_say(step, "There's no %s.", guessed.text);
    else if (verdict == HM_WRONG)
        step_say(step, "It's not %s.", guessed.text);
    else if (guess.letter)
        step_say(step, "Yes, %s is there.", guessed.text);
    return verdict;
}

/* Ends a message's guesses, given the verdict on the last. */
static void conclude(step *step, hm_verdict verdict, const hm_position *before) {
    hm_position now = hm_game_position(step->game);
    bool has_guessed = verdict != HM_REPEATED || now.guessed != before->guessed;
    if (has_guessed && step_is_in_room(step) && challenge_counts(step))
        scores_add_guess(step, before);
    hm_result result = hm_game_result(step->game);
    if (result != HM_PLAYING) {
        step_remark(step, result == HM_PLAYER_WON ? REMARK_SOLVED : REMARK_HANGED);
        finish(step);
    } else if (verdict != HM_REPEATED) {
        step_remark(step, verdict == HM_RIGHT ? REMARK_RIGHT : REMARK_WRONG);
    }
}

static void say_who_guessed(step *step, shown guessed) {
    if (step_is_in_room(step))
        step_say(step, "%s guessed %s.", step_sender(step).text, guessed.text);
}

void player_guesses_letters(step *step) {
    hm_position before = hm_game_position(step->game);
    if (room_refuses_turn(step))
        return;
    if (room_takes_turns(step))
        step->intent.letters[1] = '\0';
    say_who_guessed(step, show_letters(step->alphabet, hm_letters_in(step->intent.letters)));
    hm_verdict verdict = HM_REPEATED;
    for (const char *letter = step->intent.letters; *letter && hm_game_is_on(step->game);
         letter++) {
        verdict = make_guess(step, (hm_move){.kind = HM_LETTER, .letter = *letter});
        /* One message must not be able to lose another player's game. */
        if (verdict == HM_WRONG && !step_is_starters(step))
            break;
    }
    conclude(step, verdict, &before);
}

void player_guesses_word(step *step) {
    hm_position before = hm_game_position(step->game);
    if (room_refuses_turn(step))
        return;
    say_who_guessed(step, show_word(step->alphabet, step->intent.board.cells));
    conclude(step, make_guess(step, (hm_move){.kind = HM_WORD, .text = step->intent.board}),
             &before);
}

bool player_guesses_is_secret(step *step) {
    const hm_board *secret = &step->game->start;
    hm_board whole;
    bool is_said =
        text_has_same_letters(step->text.whole, secret->cells) ||
        text_has_same_letters(text_body(&step->text), secret->cells) ||
        text_has_same_letters(step->intent.candidate.cells, secret->cells) ||
        (spelt_read(step->text.whole, secret, &whole) && strcmp(whole.cells, secret->cells) == 0);
    if (!is_said)
        return false;
    /* In evil mode a word is the secret only once there is no other to dodge to. */
    hm_game dodged = *step->game;
    dodge_if_evil(step, &dodged, &(hm_move){.kind = HM_WORD, .text = *secret});
    return strcmp(secret->cells, dodged.start.cells) == 0;
}

int player_guesses_hint_cost(const hm_game *game) {
    return !game->category[0] || hm_guessing_category(game)[0];
}

void player_guesses_hint(step *step) {
    hm_game *game = step->game;
    if (room_refuses_turn(step))
        return;
    if (step_is_in_room(step))
        step_say(step, "%s asked for a hint.", step_sender(step).text);
    switch (hm_guessing_hint(game, step->random)) {
    case HM_HINT_CATEGORY:
        step_say(step, "The category is free. Each hint after it gives a letter for a life.");
        break;
    case HM_HINT_LETTER:
        step_say(step, "For one life, I give you %s.",
                 show_letter(step->alphabet, game->moves[game->move_count - 1].letter).text);
        break;
    case HM_HINT_LAST_LIFE:
        step_say(step, "No hint: it would take your last life.");
        break;
    case HM_HINT_LAST_LETTER:
        step_say(step, "No hint: there's only one letter to find.");
        break;
    }
}

void player_guesses_category(step *step) {
    if (!step->game->category[0])
        step_say(step, "This one has no category. A `hint` gives you a letter, for a life.");
    else if (hm_guessing_category(step->game)[0])
        step_say(step, "The category is all that I can tell you for nothing.");
    else
        player_guesses_hint(step);
}

/* Every reply of this game ends with the position. */
static void show(step *step) {
    step->repeats_clue = true;
}

static void next_step(step *step) {
    step_recite(step,
                player_guesses_hint_cost(step->game) > 0
                    ? N_("Send a letter, or `guess` and the whole answer, or `hint` for a life.")
                    : N_("Send a letter, or `guess` and the whole answer, or `hint`."));
}

static void give_up(step *step) {
    hm_game_give_up(step->game);
    if (step_is_in_room(step))
        step_say(step, "%s gave up.", step_sender(step).text);
    step_say(step, "As you wish.");
    finish(step);
}

static void leave(step *step) {
    hm_position position = hm_game_position(step->game);
    if (step->conversation->match.challenge[0]) {
        challenge_pause(step);
        step_say(step, "I'll keep your place in the one we were playing.");
        return;
    }
    bool is_own = !step_is_in_room(step) ||
                  strcmp(step->conversation->match.starter, step->message->player) == 0;
    if (is_own && (position.guessed || position.lives < step->game->lives)) {
        hm_game_give_up(step->game);
        record_add(step);
        step_say(step, "This replaces the game we were playing, which counts as a loss.");
    } else {
        step_say(step, "This replaces the game we were playing.");
    }
    const char *secret = step->game->start.cells;
    if (step_is_in_room(step))
        step_say(step, "Its answer was %s%s", reveal_secret(step).text, show_full_stop(secret));
}

void player_guesses_offer_letters(step *step) {
    hm_buffer group = HM_BUFFER(HM_LETTERS_MAX * sizeof "ẞ");
    hm_letters guessed = hm_game_position(step->game).guessed;
    for (const char *cell = step->alphabet->cells; *cell; cell++) {
        shown letter = show_letter(step->alphabet, *cell);
        if (!(hm_letter(*cell) & guessed))
            buttons_add(&group, letter.text, letter.text);
    }
    reply_add(step->reply, REPLY_BUTTONS, "%s", group.text);
}

static void offer_buttons(step *step) {
    player_guesses_offer_letters(step);
    step_offer_buttons(step, BUTTONS(N_("hint"), N_("give up")));
}

static void undo(step *step) {
    step_say(step, "There's no undo when you're the one guessing.");
}

const mode player_guesses_mode = {.situation = WHEN_PLAYER_GUESSES,
                                  .show = show,
                                  .next_step = next_step,
                                  .take_yes = next_step,
                                  .give_up = give_up,
                                  .start_over = player_guesses_again,
                                  .leave = leave,
                                  .close_reply = show_position,
                                  .offer_buttons = offer_buttons,
                                  .undo = undo,
                                  .again = player_guesses_again,
                                  .rematch = player_guesses_again,
                                  .swap = bot_guesses_invite};
