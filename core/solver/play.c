/*
 * Plays words to the end. Words that have had the same answers get the same next guess, so a
 * whole list is played by walking the strategy's decision tree once.
 *
 * A search costs time in proportion to the dictionary, so on the way down the dictionary is
 * narrowed to the words that have the letters shown, and English to a shortlist. That keeps the
 * whole walk close to linear.
 */
#include "core/array.h"
#include "core/game/game.h"
#include "core/solver/solver.h"

#include <stdlib.h>
#include <string.h>

/* One word that is being played. */
typedef struct {
    const char *word;
    hm_outcome *outcome;
    union {
        const char *shape; /* while a list is sorted into its openings */
        hm_cells answer;   /* to the letter just guessed */
    };
    uint8_t named_at;
} trial;

/* What the trials that are played together share. */
typedef struct {
    const hm_strategy *strategy;
    int lives;
    const hm_progress *progress;
    size_t done;
    size_t total;
    size_t *work_left;                /* NULL for no limit */
    char guesses[HM_LETTERS_MAX + 1]; /* that lead to the group in play */
} batch;

enum { WORDS_PER_REPORT = 256 };

static int compare_answers(const trial *one, const trial *other) {
    return hm_compare_cells(&one->answer, &other->answer);
}

static int compare_shapes(const trial *one, const trial *other) {
    return strcmp(one->shape, other->shape);
}

static void swap(trial *one, trial *other) {
    trial first = *one;
    *one = *other;
    *other = first;
}

/* A three-way quicksort. Many trials are equal, so it is several times as fast as qsort. */
static void sort(trial *trials, size_t count, int (*compare)(const trial *, const trial *)) {
    while (count > 1) {
        trial pivot = trials[count / 2];
        size_t less = 0;
        size_t greater = count;
        for (size_t at = 0; at < greater;) {
            int order = compare(&trials[at], &pivot);
            if (order < 0)
                swap(&trials[less++], &trials[at]);
            if (order > 0)
                swap(&trials[--greater], &trials[at]);
            else
                at++;
        }
        sort(trials, less, compare);
        trials += greater;
        count -= greater;
    }
}

static bool record(batch *batch, trial *group, size_t count, const hm_position *position) {
    for (size_t i = 0; i < count; i++) {
        hm_outcome *outcome = group[i].outcome;
        *outcome = (hm_outcome){.won = hm_board_is_complete(&position->board),
                                .misses = (uint8_t)(batch->lives - position->lives),
                                .named_at = group[i].named_at};
        memcpy(outcome->guesses, batch->guesses, sizeof outcome->guesses);
    }
    size_t reports_before = batch->done / WORDS_PER_REPORT;
    batch->done += count;
    const hm_progress *progress = batch->progress;
    return !progress || batch->done / WORDS_PER_REPORT == reports_before ||
           progress->report(progress->context, batch->done, batch->total);
}

/* The end of the run of trials from `first` on that `compare` finds equal. */
static size_t run_end(const trial *trials, size_t first, size_t count,
                      int (*compare)(const trial *, const trial *)) {
    size_t end = first + 1;
    while (end < count && compare(&trials[first], &trials[end]) == 0)
        end++;
    return end;
}

static hm_position opening(const char *word, int lives) {
    return (hm_position){.board = hm_board_showing(word, 0), .lives = lives};
}

static void apply_answer(hm_position *position, char letter, hm_cells answer) {
    position->guessed |= hm_letter(letter);
    position->lives -= !answer.bits[0] && !answer.bits[1];
    for (size_t half = 0; half < COUNT_OF(answer.bits); half++)
        for (uint64_t left = answer.bits[half]; left; left &= left - 1)
            position->board.cells[half * 64 + (size_t)__builtin_ctzll(left)] = letter;
}

/*
 * A smaller dictionary for a group that has just had a hit, with only the words that show those
 * letters. Returns NULL if indexing it would take longer than it saves.
 */
static hm_dictionary *narrow_for(const batch *batch, const hm_dictionary *dictionary,
                                 const hm_board *board, size_t trials) {
    enum { SMALL_ENOUGH = 256, LEAST_SHRINKAGE = 16, MOST_WORDS_PER_TRIAL = 16 };
    size_t size = hm_dictionary_size(dictionary);
    size_t most = size / LEAST_SHRINKAGE;
    bool is_brief = batch->total == 1 || batch->work_left;
    if (is_brief || batch->strategy->weighs_readings || size <= SMALL_ENOUGH || trials > most)
        return NULL;
    size_t affordable = trials * MOST_WORDS_PER_TRIAL;
    return hm_dictionary_narrowed(dictionary, board, affordable < most ? affordable : most);
}

static bool are_all_named(const trial *group, size_t count) {
    while (count > 0 && group[count - 1].named_at)
        count--;
    return count == 0;
}

static bool play_group(batch *batch, hm_solver solver, trial *group, size_t count,
                       const hm_position *position);

static bool ask(batch *batch, const hm_solver *solver, trial *group, size_t count,
                const hm_position *position, char letter) {
    size_t turn = strlen(batch->guesses);
    batch->guesses[turn] = letter;
    for (size_t i = 0; i < count; i++)
        group[i].answer = hm_cells_holding(group[i].word, letter);
    sort(group, count, compare_answers);
    bool is_going = true;
    for (size_t first = 0, end = 0; is_going && first < count; first = end) {
        end = run_end(group, first, count, compare_answers);
        hm_position next = *position;
        apply_answer(&next, letter, group[first].answer);
        is_going = play_group(batch, *solver, group + first, end - first, &next);
    }
    batch->guesses[turn] = '\0';
    return is_going;
}

/* Plays on for words that all lead to the position. Returns false if cancelled or out of work. */
static bool play_group(batch *batch, hm_solver solver, trial *group, size_t count,
                       const hm_position *position) {
    if (position->lives <= 0 || hm_board_is_complete(&position->board))
        return record(batch, group, count, position);
    if (batch->work_left || are_all_named(group, count))
        solver = hm_solver_for_letters(&solver);
    if (!hm_solver_pay(&solver, batch->strategy, position, batch->work_left))
        return false;

    size_t turn = strlen(batch->guesses);
    bool follows_hit = turn > 0 && strchr(position->board.cells, batch->guesses[turn - 1]);
    hm_dictionary *narrowed =
        follows_hit ? narrow_for(batch, solver.dictionary, &position->board, count) : NULL;
    if (narrowed)
        solver.dictionary = narrowed;
    bool reads = batch->strategy->weighs_readings || !solver.skips_naming;
    hm_shortlist *shortlist = reads && turn > 0 ? hm_shortlist_new(&solver, position) : NULL;
    if (shortlist)
        solver.shortlist = shortlist;

    hm_guess guess = batch->strategy->guess(&solver, position);
    for (size_t i = 0; guess.word.cells[0] && i < count; i++)
        if (!group[i].named_at && strcmp(group[i].word, guess.word.cells) == 0)
            group[i].named_at = (uint8_t)(turn + 1);
    bool is_going = ask(batch, &solver, group, count, position, guess.letter);
    free(shortlist);
    hm_dictionary_free(narrowed);
    return is_going;
}

bool hm_asking_play_on(const hm_game *game, const hm_solver *solver, const char *const *words,
                       size_t count, size_t *work_left, hm_outcome *outcomes) {
    trial *trials = calloc(count + 1, sizeof *trials);
    for (size_t i = 0; trials && i < count; i++)
        trials[i] = (trial){.word = words[i], .outcome = &outcomes[i]};
    hm_position position = hm_game_position(game);
    batch batch = {.strategy = game->strategy, .lives = position.lives, .total = count};
    batch.work_left = work_left;
    bool is_played = trials && ask(&batch, solver, trials, count, &position, game->question);
    free(trials);
    return is_played;
}

bool hm_play_within(const hm_solver *solver, const hm_strategy *strategy, int lives,
                    const char *word, size_t *work_left, hm_outcome *outcome) {
    batch batch = {.strategy = strategy, .lives = lives, .total = 1};
    batch.work_left = work_left;
    hm_board folded = hm_board_folded(word);
    trial trial = {.word = folded.cells, .outcome = outcome};
    hm_position position = opening(trial.word, lives);
    return play_group(&batch, *solver, &trial, 1, &position);
}

hm_outcome hm_play(const hm_solver *solver, const hm_strategy *strategy, int lives,
                   const char *word) {
    hm_outcome outcome = {0};
    hm_play_within(solver, strategy, lives, word, NULL, &outcome);
    return outcome;
}

/* Points each trial at a folded copy of its word and at its shape, kept in `storage`. */
static bool fold_words(trial *trials, const char *const *words, size_t count, hm_buffer *storage) {
    for (size_t i = 0; i < count; i++) {
        hm_board folded = hm_board_folded(words[i]);
        size_t size = strlen(folded.cells) + 1;
        hm_buffer_add_bytes(storage, folded.cells, size);
        hm_buffer_add_bytes(storage, hm_board_showing(folded.cells, 0).cells, size);
    }
    const char *word = storage->text;
    for (size_t i = 0; i < count && !storage->overflowed; i++) {
        size_t size = strlen(word) + 1;
        trials[i] = (trial){word, .shape = word + size};
        word += 2 * size;
    }
    return !storage->overflowed;
}

hm_status hm_play_all(const hm_solver *solver, const hm_strategy *strategy, int lives,
                      const char *const *words, size_t count, hm_outcome *outcomes,
                      const hm_progress *progress) {
    trial *trials = calloc(count + 1, sizeof *trials);
    hm_buffer storage = hm_buffer_growing(2 * count * sizeof(hm_board));
    if (!trials || !fold_words(trials, words, count, &storage)) {
        hm_buffer_free(&storage);
        free(trials);
        return HM_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++)
        trials[i].outcome = &outcomes[i];
    batch batch = {strategy, lives, progress, .total = count};
    sort(trials, count, compare_shapes);
    bool is_going = true;
    for (size_t first = 0, end = 0; is_going && first < count; first = end) {
        end = run_end(trials, first, count, compare_shapes);
        hm_position position = opening(trials[first].word, lives);
        is_going = play_group(&batch, *solver, trials + first, end - first, &position);
    }
    hm_buffer_free(&storage);
    free(trials);
    return is_going ? HM_OK : HM_CANCELLED;
}
