#include "server/chat/games/insight.h"

#include <string.h>

enum { LETTERS_SHOWN = 5 };

typedef struct {
    const char *const *words; /* the dictionary's */
    const blocklist *blocklist;
    const char *denied; /* the named words that the player has said no to */
    hm_board board;
    size_t start;      /* of its one unfinished word */
    size_t seen, next; /* how many words have been passed, and must be before the next example */
    insight_examples examples;
} sampler;

static bool is_denied(const sampler *sampler, size_t index) {
    return sampler->denied[0] &&
           hm_is_denied(sampler->denied, &sampler->board, sampler->start, sampler->words[index]);
}

static void count_denied(void *context, size_t index) {
    sampler *sampler = context;
    insight_examples *examples = &sampler->examples;
    if (!is_denied(sampler, index))
        return;
    examples->denied++;
    readings_deny(&examples->lost, sampler->words[index], 1 / (double)examples->fitting);
}

/* The examples are the middles of a few equal stretches. */
static size_t next_example(const insight_examples *examples) {
    if (examples->count == INSIGHT_EXAMPLES)
        return SIZE_MAX;
    return examples->fitting <= INSIGHT_EXAMPLES
               ? 0
               : (2 * examples->count + 1) * examples->fitting / INSIGHT_EXAMPLES / 2;
}

static void sample(void *context, size_t index) {
    sampler *sampler = context;
    if (is_denied(sampler, index) || sampler->seen++ < sampler->next ||
        blocklist_catches(sampler->blocklist, sampler->words[index]))
        return;
    sampler->examples.words[sampler->examples.count++] = sampler->words[index];
    sampler->next = next_example(&sampler->examples);
}

insight_examples insight_fitting_words(const chat_world *world, const store_match *match) {
    const hm_dictionary *dictionary = hm_solver_dictionary(world->solver);
    hm_position position = hm_game_position(&match->game);
    sampler sampler = {hm_dictionary_words(dictionary), &world->blocklist, match->denied,
                       .board = position.board};
    sampler.examples.fitting = hm_dictionary_fitting_once(dictionary, &position, NULL, NULL);
    if (sampler.examples.fitting > LIMIT_VISITED_WORDS)
        return sampler.examples;
    if (match->denied[0] && hm_dictionary_open_word(dictionary, &position.board, &sampler.start))
        hm_dictionary_fitting_once(dictionary, &position, count_denied, &sampler);
    sampler.examples.fitting -= sampler.examples.denied;
    sampler.next = next_example(&sampler.examples);
    hm_dictionary_fitting_once(dictionary, &position, sample, &sampler);
    return sampler.examples;
}

bool insight_is_known(const chat_world *world, const store_match *match) {
    hm_position position = hm_game_position(&match->game);
    return hm_dictionary_covers(hm_solver_dictionary(world->solver), &position) &&
           (!match->denied[0] || insight_fitting_words(world, match).fitting > 0);
}

/* This and say_readings take the denied words out of the guess's grounds. */
static void say_fitting_words(step *step, hm_guess *guess) {
    insight_examples examples = insight_fitting_words(step->world, step->match);
    readings_discount(&examples.lost, guess->chances);
    double all = (double)(examples.fitting + examples.denied);
    for (int letter = 0; letter < HM_LETTERS_MAX && guess->reason != HM_MOST_FREQUENT; letter++)
        if (guess->counts[letter] > 0)
            guess->counts[letter] -= (uint32_t)(examples.lost.with[letter] * all + 0.5);
    if (examples.fitting == 0) {
        step_say(step, "No word in my dictionary fits your answers.");
        return;
    }
    hm_buffer list = HM_BUFFER(INSIGHT_EXAMPLES * sizeof(shown));
    for (size_t i = 0; i < examples.count; i++)
        hm_buffer_printf(&list, "%s%s", i ? ", " : "", step_word(step, examples.words[i]).text);
    size_t fitting = examples.fitting;
    if (examples.count == 0)
        step_say_count(step, fitting, "%s word fits your answers.", "%s words fit your answers.",
                       step_count(step, fitting).text);
    else if (examples.count == fitting)
        step_say_count(step, fitting, "%s word fits your answers: %s.",
                       "%s words fit your answers: %s.", step_count(step, fitting).text, list.text);
    else
        step_say_count(step, fitting, "%s word fits your answers, such as %s.",
                       "%s words fit your answers, such as %s.", step_count(step, fitting).text,
                       list.text);
}

static void say_readings(step *step, hm_guess *guess) {
    enum { WORDS_READ_OUT = 6 };
    readings readings;
    readings_find(&readings, &step->world->blocklist, step->world->solver, &step->position,
                  step->match->denied);
    readings_discount(&readings.lost, guess->chances);
    const char *cells = step->position.board.cells;
    bool is_phrase = cells[strspn(cells, TEXT_LETTERS "_'")] != '\0';
    bool stands_out = false;
    for (const hm_reading *each = readings.all; each < readings.all + readings.count; each++)
        stands_out |= each->word.cells[0] || each->chance >= 0.5;
    if (!stands_out) {
        step_say(step, "No word stands out yet.");
        return;
    }
    for (size_t at = 0, words = 0; at < readings.count && words < WORDS_READ_OUT; words++) {
        size_t place = readings.all[at].place;
        hm_buffer list = HM_BUFFER(READINGS_LIST_SIZE);
        readings_list(&readings, &at, step_text(step, N_("something new to me")), &list);
        if (is_phrase)
            step_say(step, "Word %zu may be %s.", place + 1, list.text);
        else
            step_say(step, "Your word may be %s.", list.text);
    }
}

/* "E 812, S 640, ..." for the letters that score most, the asked one first among equals. */
static shown show_best(const step *step, const double scores[HM_LETTERS_MAX], char asked,
                       const char *unit) {
    shown result;
    hm_buffer out = hm_buffer_over(result.text, sizeof result.text);
    hm_letters listed = 0;
    for (int rank = 0; rank < LETTERS_SHOWN; rank++) {
        int best = hm_letter(asked) & ~listed && scores[hm_letter_index(asked)] > 0
                       ? hm_letter_index(asked)
                       : -1;
        for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
            if (!(listed >> letter & 1U) && scores[letter] > (best < 0 ? 0 : scores[best]))
                best = letter;
        if (best < 0 || (rank > 0 && scores[best] < 0.5))
            break;
        listed |= 1U << best;
        hm_buffer_printf(&out, "%s%s %s%s", rank ? ", " : "",
                         step_letter(step, hm_letter_at(best)).text,
                         step_count(step, (size_t)(scores[best] + 0.5)).text, unit);
    }
    return result;
}

static void say_grounds(step *step, const hm_guess *guess) {
    bool is_phrase = strchr(step->position.board.cells, ' ') != NULL;
    bool goes_by_counts =
        guess->reason == HM_MOST_FREQUENT ||
        (!is_phrase && (guess->reason == HM_MOST_LIKELY || guess->reason == HM_BY_PLAN));
    double scores[HM_LETTERS_MAX];
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        scores[letter] = goes_by_counts ? guess->counts[letter] : 100 * guess->chances[letter];
    shown best = show_best(step, scores, guess->letter, goes_by_counts ? "" : "%");
    if (!best.text[0])
        step_say(step, "I have no figures for this guess.");
    else if (guess->reason == HM_BY_READING)
        step_say(step, "That makes the chances: %s.", best.text);
    else if (guess->reason == HM_MOST_FREQUENT)
        step_say_count(
            step, guess->words,
            "I count every letter in the %s word that matches the board, whatever I've missed: %s.",
            "I count every letter in the %s words that match the board, whatever I've missed: %s.",
            step_count(step, guess->words).text, best.text);
    else if (guess->reason == HM_BY_SPELLING)
        step_say(step, "Where no word fits I go by how words are spelt, which gives: %s.",
                 best.text);
    else if (is_phrase)
        step_say(step, "Taking each word on its own, the chances are: %s.", best.text);
    else
        step_say(step, "Words with each letter: %s.", best.text);
}

void insight_why(step *step) {
    const hm_game *game = step->game;
    hm_guess guess = game->strategy->guess(step->world->solver, &step->position);
    if (guess.reason == HM_BY_READING)
        say_readings(step, &guess);
    else
        say_fitting_words(step, &guess);
    say_grounds(step, &guess);
    if (guess.letter != game->question)
        step_say(step, "I chose %s before the board or my strategy changed.",
                 step_letter(step, game->question).text);
    else if (guess.reason == HM_BY_PLAN)
        step_say(step,
                 "%s isn't simply the likeliest letter: looking ahead, it loses me fewer words, or "
                 "costs fewer misses.",
                 step_letter(step, guess.letter).text);
}

static void say_game_odds(step *step) {
    if (!insight_is_known(step->world, step->match)) {
        step_say(step, "Yours isn't in that dictionary, so all bets are off.");
        return;
    }
    odds_tally tally;
    if (!odds_of_game(step->world->odds, step->game, step->match->denied, &step->work_left,
                      &tally)) {
        step_say(step, "It's too early for me to work out my odds in this game.");
        return;
    }
    step_say_count(step, tally.words, "Of the %s word that still fits, I win %s (%s).",
                   "Of the %s words that still fit, I win %s (%s).",
                   step_count(step, tally.words).text, step_count(step, tally.won).text,
                   show_percentage(step->world->language, tally.won, tally.words).text);
}

void insight_odds(step *step) {
    bool is_guessing = step_is_playing(step, HM_BOT_GUESSES);
    const hm_strategy *strategy =
        is_guessing ? step->game->strategy : world_strategy(step->world, step->player);
    const odds_tally *all = odds_by_length(step->world->odds, strategy);
    if (!all)
        step_say(step, "I'm still playing through my dictionary. Ask me again in a moment.");
    else
        step_say_count(step, all->words,
                       "Playing %s with %d lives, I win %s of the %s word in my dictionary (%s).",
                       "Playing %s with %d lives, I win %s of the %s words in my dictionary (%s).",
                       step_strategy(step, strategy), HM_BOT_LIVES, step_count(step, all->won).text,
                       step_count(step, all->words).text,
                       show_percentage(step->world->language, all->won, all->words).text);
    if (is_guessing)
        say_game_odds(step);
    if (all)
        step_say(step, "That's for the dictionary's words, not for names or phrases.");
}
