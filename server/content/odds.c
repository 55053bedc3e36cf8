#include "server/content/odds.h"
#include "core/game/board.h"
#include "core/solver/analysis.h"
#include "core/solver/solver.h"
#include "server/limits.h"
#include "server/log.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t *misses;                        /* for each dictionary word */
    odds_tally by_length[HM_BOARD_MAX + 1]; /* with the whole dictionary at 0 */
} table;

struct odds {
    const hm_solver *solver;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_stopping;
    sem_t is_asked; /* wakes the thread when another table is wanted */
    atomic_size_t tables_wanted;
    atomic_size_t tables_ready; /* a table never changes once it is counted here */
    table tables[];
};

odds *odds_new(const hm_solver *solver) {
    odds *odds = calloc(1, sizeof *odds + hm_strategy_count() * sizeof(table));
    if (!odds)
        return NULL;
    odds->solver = solver;
    sem_init(&odds->is_asked, 0, 0);
    return odds;
}

static void count_word(odds_tally *tally, bool won, size_t misses) {
    tally->words++;
    tally->won += won;
    tally->misses += misses;
}

void odds_tally_by_length(const char *const *words, const hm_outcome *outcomes, size_t count,
                          odds_tally by_length[HM_BOARD_MAX + 1]) {
    for (size_t i = 0; i < count; i++) {
        count_word(&by_length[0], outcomes[i].won, outcomes[i].misses);
        count_word(&by_length[hm_count_places(words[i], HM_BOARD_MAX)], outcomes[i].won,
                   outcomes[i].misses);
    }
}

static bool is_wanted(void *context, size_t done, size_t total) {
    (void)done;
    (void)total;
    return !atomic_load(&((odds *)context)->is_stopping);
}

static hm_status fill_table(odds *odds, size_t strategy) {
    hm_solver for_letters = hm_solver_for_letters(odds->solver);
    const hm_dictionary *dictionary = hm_solver_dictionary(odds->solver);
    const char *const *words = hm_dictionary_words(dictionary);
    size_t count = hm_dictionary_size(dictionary);
    table *table = &odds->tables[strategy];
    table->misses = malloc(count);
    hm_outcome *outcomes = calloc(count, sizeof *outcomes);
    hm_status status = HM_NO_MEMORY;
    if (table->misses && outcomes)
        status = hm_play_all(&for_letters, hm_strategy_at(strategy), HM_BOT_LIVES, words, count,
                             outcomes, &(hm_progress){is_wanted, odds});
    if (status == HM_OK) {
        for (size_t i = 0; i < count; i++)
            table->misses[i] = outcomes[i].misses;
        odds_tally_by_length(words, outcomes, count, table->by_length);
    }
    free(outcomes);
    return status;
}

static void *fill_tables(void *context) {
    odds *odds = context;
    for (size_t strategy = 0; strategy < hm_strategy_count(); strategy++) {
        while (strategy >= atomic_load(&odds->tables_wanted) && is_wanted(odds, 0, 0))
            sem_wait(&odds->is_asked);
        hm_status status = is_wanted(odds, 0, 0) ? fill_table(odds, strategy) : HM_CANCELLED;
        if (status == HM_NO_MEMORY)
            log_write(LOG_ERROR, "cannot work out the odds: %s", hm_status_text(status));
        if (status != HM_OK)
            break;
        atomic_store(&odds->tables_ready, strategy + 1);
    }
    return NULL;
}

/* The tables are filled in order, so this asks for those before the strategy's too. */
static void ask_for(odds *odds, size_t strategy) {
    size_t wanted = atomic_load(&odds->tables_wanted);
    while (wanted <= strategy &&
           !atomic_compare_exchange_weak(&odds->tables_wanted, &wanted, strategy + 1))
        continue;
    if (wanted <= strategy)
        sem_post(&odds->is_asked);
}

bool odds_start(odds *odds, bool is_lazy) {
    for (size_t i = 0; !is_lazy && i < hm_strategy_count() && !hm_strategy_at(i)->is_slow; i++)
        ask_for(odds, i);
    /* The new thread must not take a signal that is meant to interrupt the caller. */
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &callers);
    odds->has_thread = pthread_create(&odds->thread, NULL, fill_tables, odds) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return odds->has_thread;
}

void odds_free(odds *odds) {
    if (!odds)
        return;
    atomic_store(&odds->is_stopping, true);
    sem_post(&odds->is_asked);
    if (odds->has_thread)
        pthread_join(odds->thread, NULL);
    sem_destroy(&odds->is_asked);
    for (size_t strategy = 0; strategy < hm_strategy_count(); strategy++)
        free(odds->tables[strategy].misses);
    free(odds);
}

static const table *ready_table(const odds *odds, const hm_strategy *strategy) {
    size_t index = (size_t)(strategy - hm_strategy_at(0));
    return index < atomic_load(&odds->tables_ready) ? &odds->tables[index] : NULL;
}

const odds_tally *odds_by_length(odds *odds, const hm_strategy *strategy) {
    const table *table = ready_table(odds, strategy);
    ask_for(odds, (size_t)(strategy - hm_strategy_at(0)));
    return table ? table->by_length : NULL;
}

typedef struct {
    const table *table;
    odds_tally *tally;
    const char *const *words;
    const hm_board *board;
    const char *denied;
} counter;

static void count_fitting(void *context, size_t index) {
    const counter *counter = context;
    if (counter->denied[0] &&
        hm_is_denied(counter->denied, counter->board, 0, counter->words[index]))
        return;
    size_t misses = counter->table->misses[index];
    count_word(counter->tally, misses < HM_BOT_LIVES, misses);
}

/* The board as it would be with each dictionary word that fits its one unfinished word. */
typedef struct {
    const char *const *words;
    hm_board board;
    const char *denied;
    size_t start; /* of the unfinished word */
    size_t count;
    hm_board filled[LIMIT_PLAYED_ON_WORDS];
    const char *texts[LIMIT_PLAYED_ON_WORDS];
} endings;

static void add_ending(void *context, size_t index) {
    endings *endings = context;
    if (hm_is_denied(endings->denied, &endings->board, endings->start, endings->words[index]))
        return;
    hm_board *filled = &endings->filled[endings->count];
    *filled = endings->board;
    memcpy(filled->cells + endings->start, endings->words[index], strlen(endings->words[index]));
    endings->texts[endings->count++] = filled->cells;
}

static bool play_on(const hm_solver *solver, const hm_game *game, const char *denied, size_t start,
                    size_t *work_left, odds_tally *tally) {
    const hm_dictionary *dictionary = hm_solver_dictionary(solver);
    hm_position position = hm_game_position(game);
    endings endings = {hm_dictionary_words(dictionary), position.board, denied, .start = start};
    hm_dictionary_fitting_once(dictionary, &position, add_ending, &endings);
    hm_outcome outcomes[LIMIT_PLAYED_ON_WORDS];
    if (endings.count == 0 ||
        !hm_asking_play_on(game, solver, endings.texts, endings.count, work_left, outcomes))
        return false;
    for (size_t i = 0; i < endings.count; i++)
        count_word(tally, outcomes[i].won, outcomes[i].misses);
    return true;
}

bool odds_of_game(const odds *odds, const hm_game *game, const char *denied, size_t *work_left,
                  odds_tally *tally) {
    const hm_dictionary *dictionary = hm_solver_dictionary(odds->solver);
    hm_position position = hm_game_position(game);
    size_t start = 0;
    size_t length = hm_dictionary_open_word(dictionary, &position.board, &start);
    size_t fitting = length ? hm_dictionary_fitting_once(dictionary, &position, NULL, NULL) : 0;
    *tally = (odds_tally){0};
    if (fitting == 0 || fitting > LIMIT_VISITED_WORDS)
        return false;
    /* The table tells only of lone words that were played from the start, with the usual lives. */
    counter counter = {ready_table(odds, game->strategy), tally, hm_dictionary_words(dictionary),
                       &position.board, denied};
    if (counter.table && game->lives == HM_BOT_LIVES && length == strlen(position.board.cells) &&
        hm_asking_follows_strategy(game, odds->solver))
        return hm_dictionary_fitting_once(dictionary, &position, count_fitting, &counter) > 0 &&
               tally->words > 0;
    return fitting <= LIMIT_PLAYED_ON_WORDS &&
           play_on(odds->solver, game, denied, start, work_left, tally);
}
