#include "server/content/odds.h"
#include "server/log.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    uint8_t *misses;                        /* for each dictionary word */
    odds_tally by_length[HM_BOARD_MAX + 1]; /* with the whole dictionary at 0 */
} table;

struct odds {
    const hm_solver *solver;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_stopping;
    atomic_size_t tables_ready; /* a table never changes once it is counted here */
    table tables[];
};

odds *odds_new(const hm_solver *solver) {
    odds *odds = calloc(1, sizeof *odds + hm_strategy_count() * sizeof(table));
    if (odds)
        odds->solver = solver;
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
    const hm_dictionary *dictionary = hm_solver_dictionary(odds->solver);
    const char *const *words = hm_dictionary_words(dictionary);
    size_t count = hm_dictionary_size(dictionary);
    table *table = &odds->tables[strategy];
    table->misses = malloc(count);
    hm_outcome *outcomes = calloc(count, sizeof *outcomes);
    hm_status status = HM_NO_MEMORY;
    if (table->misses && outcomes)
        status = hm_play_all(odds->solver, hm_strategy_at(strategy), HM_BOT_LIVES, words, count,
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
        hm_status status = fill_table(odds, strategy);
        if (status == HM_NO_MEMORY)
            log_write(LOG_ERROR, "cannot work out the odds: %s", hm_status_text(status));
        if (status != HM_OK)
            break;
        atomic_store(&odds->tables_ready, strategy + 1);
    }
    return NULL;
}

bool odds_start(odds *odds) {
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
    if (odds->has_thread)
        pthread_join(odds->thread, NULL);
    for (size_t strategy = 0; strategy < hm_strategy_count(); strategy++)
        free(odds->tables[strategy].misses);
    free(odds);
}

static const table *ready_table(const odds *odds, const hm_strategy *strategy) {
    size_t index = (size_t)(strategy - hm_strategy_at(0));
    return index < atomic_load(&odds->tables_ready) ? &odds->tables[index] : NULL;
}

const odds_tally *odds_by_length(const odds *odds, const hm_strategy *strategy) {
    const table *table = ready_table(odds, strategy);
    return table ? table->by_length : NULL;
}

typedef struct {
    const table *table;
    odds_tally *tally;
} counter;

static void count_fitting(void *context, size_t index) {
    const counter *counter = context;
    size_t misses = counter->table->misses[index];
    count_word(counter->tally, misses < HM_BOT_LIVES, misses);
}

bool odds_fitting(const odds *odds, const hm_strategy *strategy, const hm_position *position,
                  odds_tally *tally) {
    counter counter = {ready_table(odds, strategy), tally};
    *tally = (odds_tally){0};
    if (counter.table)
        hm_dictionary_fitting(hm_solver_dictionary(odds->solver), position, count_fitting,
                              &counter);
    return counter.table != NULL;
}
