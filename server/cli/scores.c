#include "server/cli/scores.h"
#include "server/chat/view/json.h"
#include "server/chat/view/show.h"
#include "server/site/figures.h"

#include <string.h>

enum { BAR_WIDTH = 16, LOST_EXAMPLES = 12 };

/* Picks lost words from evenly across the list, and returns how many. */
static size_t pick_lost(const scores *scores, const score *score,
                        const char *examples[LOST_EXAMPLES]) {
    size_t lost = score->by_length[0].words - score->by_length[0].won;
    size_t wanted = lost < LOST_EXAMPLES ? lost : LOST_EXAMPLES;
    size_t picked = 0;
    for (size_t i = 0, seen = 0; picked < wanted; i++)
        if (!score->outcomes[i].won && seen++ == (2 * picked + 1) * lost / (2 * wanted))
            examples[picked++] = scores->list->words[i];
    return picked;
}

static void print_totals(const scores *scores) {
    printf("%-10s %10s %8s %10s %13s %9s\n", "strategy", "won", "lost", "win rate", "mean misses",
           "seconds");
    for (const score *score = scores->scores; score < scores->scores + scores->count; score++) {
        const odds_tally *all = &score->by_length[0];
        printf("%-10s %10s %8s %9.3f%% %13.3f %9.2f\n", score->strategy->name,
               show_count(language_english, all->won).text,
               show_count(language_english, all->words - all->won).text, odds_win_percent(all),
               odds_mean_misses(all), score->seconds);
    }
}

static void print_bar(const odds_tally *tally) {
    size_t filled = tally->won * BAR_WIDTH / tally->words;
    fputs("  ", stdout);
    for (size_t i = 0; i < BAR_WIDTH; i++)
        putchar(i < filled ? '#' : '.');
    printf(" %7s", show_percentage(language_english, tally->won, tally->words).text);
}

static void print_chart(const scores *scores) {
    printf("\nWin rate by length\n%7s %8s", "letters", "words");
    for (size_t i = 0; i < scores->count; i++)
        printf("  %-*s", i + 1 < scores->count ? BAR_WIDTH + 8 : 0,
               scores->scores[i].strategy->name);
    putchar('\n');
    for (size_t length = 1; length <= HM_BOARD_MAX; length++) {
        size_t words = scores->scores[0].by_length[length].words;
        if (words == 0)
            continue;
        printf("%7zu %8s", length, show_count(language_english, words).text);
        for (size_t i = 0; i < scores->count; i++)
            print_bar(&scores->scores[i].by_length[length]);
        putchar('\n');
    }
}

void scores_print(const scores *scores) {
    printf("%s %s, %s distinct %s, %d %s\n\n",
           show_count(language_english, scores->list->lines).text,
           scores->list->lines == 1 ? "line" : "lines",
           show_count(language_english, scores->list->count).text,
           scores->list->count == 1 ? "word" : "words", scores->lives,
           scores->lives == 1 ? "life" : "lives");
    print_totals(scores);
    print_chart(scores);
    putchar('\n');
    for (const score *score = scores->scores; score < scores->scores + scores->count; score++) {
        const char *examples[LOST_EXAMPLES];
        size_t count = pick_lost(scores, score, examples);
        printf("%s loses%s", score->strategy->name,
               count == 0              ? " no word"
               : count < LOST_EXAMPLES ? ":"
                                       : ", for example:");
        for (size_t i = 0; i < count; i++)
            printf("%s %s", i ? "," : "", show_small(scores->list->alphabet, examples[i]).text);
        putchar('\n');
    }
}

static cJSON *describe(const scores *scores, const score *score) {
    cJSON *json = figures_json(score->strategy, score->by_length);
    cJSON_AddNumberToObject(json, "mean_answers",
                            (double)score->answers / (double)scores->list->count);
    cJSON_AddNumberToObject(json, "seconds", score->seconds);
    const char *examples[LOST_EXAMPLES];
    size_t count = pick_lost(scores, score, examples);
    cJSON_AddItemToObject(json, "lost_examples",
                          json_of_words(scores->list->alphabet, examples, count));
    return json;
}

bool scores_print_json(const scores *scores) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "lines", (double)scores->list->lines);
    cJSON_AddNumberToObject(json, "words", (double)scores->list->count);
    cJSON_AddNumberToObject(json, "lives", scores->lives);
    cJSON *results = cJSON_AddArrayToObject(json, "results");
    for (size_t i = 0; i < scores->count; i++)
        cJSON_AddItemToArray(results, describe(scores, &scores->scores[i]));
    char *text = cJSON_PrintUnformatted(json);
    bool is_printed = text != NULL;
    if (is_printed)
        puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
    return is_printed;
}

/* A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. */
static void write_cell(const char *word, FILE *file) {
    bool is_quoted = strpbrk(word, ",;\"") != NULL;
    if (is_quoted)
        fputc('"', file);
    if (strchr("=+-@", word[0]))
        fputc('\'', file);
    for (; *word; word++) {
        if (*word == '"')
            fputc('"', file);
        fputc(*word, file);
    }
    if (is_quoted)
        fputc('"', file);
}

void scores_write_csv(const scores *scores, FILE *file) {
    fputs("word,strategy,won,misses,guesses\n", file);
    for (const score *score = scores->scores; score < scores->scores + scores->count; score++) {
        for (size_t i = 0; i < scores->list->count; i++) {
            const hm_outcome *outcome = &score->outcomes[i];
            write_cell(show_small(scores->list->alphabet, scores->list->words[i]).text, file);
            fprintf(file, ",%s,%d,%d,%s\n", score->strategy->name, outcome->won, outcome->misses,
                    show_small(scores->list->alphabet, outcome->guesses).text);
        }
    }
}
