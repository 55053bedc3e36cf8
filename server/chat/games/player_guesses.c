/* The moves of the game in which the player guesses. */
#include "server/chat/games/player_guesses.h"
#include "server/chat/games/bot_guesses.h"
#include "server/chat/games/define.h"
#include "server/chat/games/modes.h"
#include "server/chat/games/words.h"
#include "server/chat/people/record.h"
#include "server/chat/people/room.h"

#include <string.h>

/* What a dodge takes from the budget: to find the secrets that still fit, and to compare them. */
enum { WORK_TO_FIND = 4, SECRETS_PER_WORK = 32 };

/* Only a player who has done better hears of it. */
static void say_how_the_solver_does(step *step) {
    if (hm_game_result(step->game) != HM_PLAYER_WON)
        return;
    const hm_strategy *strategy = world_strategy(step->world, step->player);
    hm_outcome outcome;
    if (!hm_play_within(step->world->solver, strategy, HM_BOT_LIVES, step->game->start.cells,
                        &step->work_left, &outcome) ||
        (outcome.won && outcome.misses <= step->game->lives - step->position.lives))
        return;
    if (!outcome.won)
        step_say(step, "Playing %s, I'd have lost it, even with %d lives.",
                 step_strategy(step, strategy), HM_BOT_LIVES);
    else if (outcome.misses >= step->game->lives)
        step_say_count(step, outcome.misses,
                       "Playing %s, I'd have found it with %d miss, too many for this level.",
                       "Playing %s, I'd have found it with %d misses, too many for this level.",
                       step_strategy(step, strategy), outcome.misses);
    else
        step_say_count(step, outcome.misses, "Playing %s, I'd have found it with %d miss.",
                       "Playing %s, I'd have found it with %d misses.",
                       step_strategy(step, strategy), outcome.misses);
}

/* An evil secret gets its spelling only now, from the world that its game began in. */
static shown reveal_secret(step *step) {
    store_match *match = step->match;
    const hm_game *game = step->game;
    if (game->difficulty == HM_EVIL) {
        const chat_world *world = step_world_of_game(step);
        const secrets_pool *pool = secrets_for(world->secrets, HM_EVIL, game->is_phrase);
        hm_copy(match->spelling, sizeof match->spelling,
                evil_index_spelling(pool->evil_index, game->start.cells));
    }
    return show_secret(game->alphabet, game->start.cells, match->spelling);
}

void player_guesses_finish(step *step, bool counts) {
    const char *secret = step->game->start.cells;
    const char *full_stop = show_full_stop(secret);
    if (counts)
        record_add(step);
    shown spelt = reveal_secret(step);
    step_show_game(step, SHOW_BOARD);
    if (hm_game_result(step->game) == HM_PLAYER_WON)
        step_add(step, REPLY_VERDICT_LINE, "You win!");
    else
        step_add(step, REPLY_VERDICT_LINE, "I win!");
    if (strchr(secret, ' ')) {
        step_say(step, "The phrase was %s%s", spelt.text, full_stop);
    } else {
        step_say(step, "The word was %s%s", spelt.text, full_stop);
        say_how_the_solver_does(step);
    }
    if (step->match->challenge[0])
        return;
    if (define_knows_last(step->world, step->match))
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
    step_moved(step);
    shown guessed = step_word(step, guess.letter ? (char[]){guess.letter, '\0'} : guess.text.cells);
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
static void remark_on(step *step, hm_verdict verdict) {
    if (!step->is_on)
        step_remark(step,
                    hm_game_result(step->game) == HM_PLAYER_WON ? REMARK_SOLVED : REMARK_HANGED);
    else if (verdict != HM_REPEATED)
        step_remark(step, verdict == HM_RIGHT ? REMARK_RIGHT : REMARK_WRONG);
}

static void take_turn(step *step) {
    if (room_takes_turns(step))
        step->match->guesser = step->sender;
}

static void say_who_guessed(step *step, shown guessed) {
    take_turn(step);
    if (step->is_in_room)
        step_say(step, "%s guessed %s.", step_own_name(step, step->name).text, guessed.text);
}

/* One message must not take two turns, or be able to lose another player's game. */
static bool may_guess_on(const step *step, hm_verdict last) {
    return step->is_on && !room_takes_turns(step) && (last != HM_WRONG || step_is_in_charge(step));
}

static void guess_letters(step *step, const char *letters) {
    size_t opening = step->reply->part_count;
    const char *rest = letters;
    hm_verdict verdict = HM_REPEATED;
    hm_letters played = 0;
    do {
        played |= hm_letter(*rest);
        verdict = make_guess(step, (hm_move){.kind = HM_LETTER, .letter = *rest++});
    } while (*rest && may_guess_on(step, verdict));

    /* Only now is it known which were played. */
    size_t naming = step->reply->part_count;
    say_who_guessed(step, show_letters(step->alphabet, played));
    reply_move_parts(step->reply, naming, opening);
    if (*rest && step->is_on && room_takes_turns(step))
        step_say(step, "It's one letter a turn, so I didn't play %s.",
                 show_letters(step->alphabet, hm_letters_in(rest)).text);
    else if (*rest && step->is_on)
        step_say(step, "I stopped at the miss.");
    remark_on(step, verdict);
}

void player_guesses_letters(step *step) {
    guess_letters(step, step->command.letters);
}

void player_guesses_word(step *step) {
    const char *typed = step->command.board.cells;
    hm_board word;
    if (hm_is_letter(typed[0]) && !*text_skip_punctuation(typed + 1)) {
        guess_letters(step, (char[]){typed[0], '\0'});
    } else if (words_fit(step, &word)) {
        say_who_guessed(step, step_word(step, word.cells));
        remark_on(step, make_guess(step, (hm_move){.kind = HM_WORD, .text = word}));
    }
}

bool player_guesses_is_settled(step *step) {
    hm_game dodged = *step->game;
    dodge_if_evil(step, &dodged, &(hm_move){.kind = HM_WORD, .text = step->game->start});
    return strcmp(step->game->start.cells, dodged.start.cells) == 0;
}

/* The free hint of a secret that has a hidden clue. It gives any hidden category too. */
static void give_clue(step *step) {
    store_match *match = step->match;
    if (match_hides_category(match))
        hm_guessing_hint(step->game, step->random);
    hm_copy(match->clue, sizeof match->clue, match->hidden_clue);
    match->hidden_clue[0] = '\0';
    step_moved(step);
    step_say(step, "The clue is free. Each hint after it gives a letter for a life.");
    step_show_game(step, SHOW_ALL);
}

void player_guesses_hint(step *step) {
    hm_game *game = step->game;
    take_turn(step);
    if (step->is_in_room)
        step_say(step, "%s asked for a hint.", step_own_name(step, step->name).text);
    if (step->match->hidden_clue[0]) {
        give_clue(step);
        return;
    }
    hm_hint hint = hm_guessing_hint(game, step->random);
    step_moved(step);
    switch (hint) {
    case HM_HINT_CATEGORY:
        step_say(step, "The category is free. Each hint after it gives a letter for a life.");
        break;
    case HM_HINT_LETTER:
        step_say(step, "For one life, I give you %s.",
                 step_letter(step, game->moves[game->move_count - 1].letter).text);
        break;
    case HM_HINT_LAST_LIFE:
        step_say(step, "No hint: it would take your last life.");
        break;
    case HM_HINT_LAST_LETTER:
        step_say(step, "No hint: there's only one letter to find.");
        break;
    }
}

bool player_guesses_has_hint(const store_match *match) {
    if (match->game.mode != HM_PLAYER_GUESSES || !hm_game_is_on(&match->game))
        return false;
    hm_game tried = match->game;
    return match_hint_cost(match) == 0 ||
           hm_guessing_hint(&tried, &(hm_random){0}) == HM_HINT_LETTER;
}

void player_guesses_category(step *step) {
    if (!step->game->category[0])
        step_say(step, "This one has no category. A `hint` gives you a letter, for a life.");
    else if (match_hint_cost(step->match) > 0)
        step_say(step, "That is all that I can tell you for nothing.");
    else
        player_guesses_hint(step);
}

static void show(step *step) {
    step_show_game(step, SHOW_ALL);
}

static void next_step(step *step) {
    step_recite(step,
                match_hint_cost(step->match) > 0
                    ? N_("Send a letter, or `guess` and the whole answer, or `hint` for a life.")
                    : N_("Send a letter, or `guess` and the whole answer, or `hint`."));
}

static void give_up(step *step) {
    hm_game_give_up(step->game);
    step_moved(step);
    if (step->is_in_room)
        step_say(step, "%s gave up.", step_own_name(step, step->name).text);
    step_say(step, "As you wish.");
}

static void leave(step *step) {
    if (step->match->challenge[0]) {
        step_say(step, "I'll keep your place in the one we were playing.");
        return;
    }
    bool has_begun = step->position.guessed || step->position.lives < step->game->lives;
    if (step_is_own_game(step) && has_begun) {
        hm_game_give_up(step->game);
        record_add(step);
        step_say(step, "This replaces the game we were playing, which counts as a loss.");
    } else {
        step_say(step, "This replaces the game we were playing.");
    }
    const char *secret = step->game->start.cells;
    if (step->is_in_room)
        step_say(step, "Its answer was %s%s", reveal_secret(step).text, show_full_stop(secret));
}

static void undo(step *step) {
    step_say(step, "There's no undo when you're the one guessing.");
}

const mode player_guesses_mode = {.show = show,
                                  .next_step = next_step,
                                  .take_yes = next_step,
                                  .give_up = give_up,
                                  .leave = leave,
                                  .undo = undo,
                                  .again = player_guesses_again,
                                  .rematch = player_guesses_again,
                                  .swap = bot_guesses_invite};
