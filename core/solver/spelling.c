/*
 * Two n-gram models learn the dictionary's spelling, one reading forwards and one backwards. Each
 * proposes its likeliest completions of the board, and both then weigh every proposal, as one word
 * and as a compound of two. A letter's chance is its share of the completions' weight.
 *
 * Digits and punctuation cut a word into runs of letters, which are taken one at a time.
 */
#include "core/solver/spelling.h"
#include "core/buffer.h"
#include "core/popcount.h"
#include "core/solver/beam.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct hm_spelling {
    hm_letters alphabet;
    hm_ngrams forwards;
    hm_ngrams backwards;
};

/* These were tuned on unseen words. The models are too sure of themselves, so trust is below 1. */
static const double trust = 0.73;
static const double compound_nats = 0.5;
enum { HEAD_MIN = 2, TAIL_MIN = 3 }; /* the fewest letters in the two halves of a compound */

/* Reads the first run from `*next` on, and moves past it. Returns false if there is none. */
static bool next_run(const char *cells, size_t length, size_t *next, hm_run *run) {
    size_t at = *next;
    while (at < length && !hm_is_place(cells[at]))
        at++;
    bool follows_apostrophe = at > 1 && cells[at - 1] == '\'' && hm_is_place(cells[at - 2]);
    hm_symbol *end = run->symbols;
    *end++ = follows_apostrophe ? HM_APOSTROPHE_EDGE : HM_WORD_EDGE;
    for (; at < length && hm_is_place(cells[at]); at++)
        *end++ = cells[at] == HM_BLANK ? HM_GAP : (hm_symbol)hm_letter_index(cells[at]);
    *end++ = run->symbols[0];
    run->length = (uint8_t)(end - run->symbols);
    *next = at;
    return run->length > 2;
}

static void reverse(hm_symbol *symbols, size_t length) {
    for (size_t i = 0; i < length / 2; i++) {
        hm_symbol first = symbols[i];
        symbols[i] = symbols[length - 1 - i];
        symbols[length - 1 - i] = first;
    }
}

/* Writes the words as hm_ngrams_learn takes them. */
static void write_text(const hm_dictionary *dictionary, hm_buffer *text) {
    hm_buffer_add_char(text, HM_GAP);
    for (size_t i = 0; i < dictionary->count; i++) {
        const char *word = dictionary->words[i];
        size_t length = strlen(word);
        /* A possessive would only teach its noun a second time. */
        size_t at = length > 2 && strcmp(word + length - 2, "'s") == 0 ? length - 2 : 0;
        for (hm_run run; next_run(word, length, &at, &run);) {
            hm_buffer_add_bytes(text, (const char *)run.symbols, run.length);
            hm_buffer_add_char(text, HM_GAP);
        }
    }
}

static bool learn(hm_spelling *spelling, const hm_dictionary *dictionary) {
    hm_buffer text = hm_buffer_growing(SIZE_MAX / 2);
    write_text(dictionary, &text);
    hm_symbol *symbols = (hm_symbol *)text.text;
    hm_letters alphabet = spelling->alphabet = hm_alphabet_letters(dictionary->alphabet);
    bool is_learnt =
        !text.overflowed && hm_ngrams_learn(&spelling->forwards, alphabet, symbols, text.length);
    reverse(symbols, text.length);
    is_learnt = is_learnt && hm_ngrams_learn(&spelling->backwards, alphabet, symbols, text.length);
    hm_buffer_free(&text);
    return is_learnt;
}

hm_spelling *hm_spelling_new(const hm_dictionary *dictionary) {
    hm_spelling *spelling = calloc(1, sizeof *spelling);
    if (spelling && learn(spelling, dictionary))
        return spelling;
    hm_spelling_free(spelling);
    return NULL;
}

void hm_spelling_free(hm_spelling *spelling) {
    if (!spelling)
        return;
    hm_ngrams_free(&spelling->forwards);
    hm_ngrams_free(&spelling->backwards);
    free(spelling);
}

/* Gathers the distinct completions that either model proposes, and returns their number. */
static size_t propose(const hm_spelling *spelling, hm_run run, hm_letters allowed,
                      hm_run completions[2 * HM_BEAM_WIDTH]) {
    size_t forward_count = hm_beam_complete(&spelling->forwards, &run, allowed, completions);
    reverse(run.symbols, run.length);
    hm_run others[HM_BEAM_WIDTH];
    size_t other_count = hm_beam_complete(&spelling->backwards, &run, allowed, others);

    size_t count = forward_count;
    for (hm_run *other = others; other < others + other_count; other++) {
        reverse(other->symbols, run.length);
        size_t i = 0;
        while (i < forward_count && memcmp(completions[i].symbols, other->symbols, run.length) != 0)
            i++;
        if (i == forward_count)
            completions[count++] = *other;
    }
    return count;
}

/*
 * A model's cached result for one letter. Completions differ little, so the next one can often use
 * it again.
 */
typedef struct {
    uint32_t before; /* the state, which is never 0 in a run */
    hm_symbol symbol;
    uint32_t after;
    hm_cost cost;
    hm_cost ending; /* of the run, were it to end here */
} cached_letter;

typedef struct {
    cached_letter forwards[HM_BOARD_MAX + 1];
    cached_letter backwards[HM_BOARD_MAX + 1];
} letter_cache;

/* Sets `nats[n]` to the cost of the run's first n letters, were they the whole word. */
FAST_POPCOUNT static void cost_prefixes(const hm_ngrams *ngrams, const hm_run *run,
                                        cached_letter *cache, double *nats) {
    hm_symbol edge = run->symbols[0];
    uint32_t state = hm_ngrams_start(ngrams, edge);
    hm_cost cost = 0;
    for (size_t at = 1; at + 1 < run->length; at++) {
        cached_letter *read = &cache[at];
        if (read->before != state || read->symbol != run->symbols[at]) {
            *read = (cached_letter){.before = state, .symbol = run->symbols[at], .after = state};
            read->cost = hm_ngrams_read(ngrams, &read->after, read->symbol);
            read->ending = hm_ngrams_read(ngrams, &(uint32_t){read->after}, edge);
        }
        state = read->after;
        cost += read->cost;
        nats[at] = trust * (cost + read->ending) / HM_COST_PER_NAT;
    }
}

/* The logarithm of a completion's weight, summed over the ways to read it. */
static double log_weight(const hm_spelling *spelling, hm_run run, letter_cache *last) {
    double heads[HM_BOARD_MAX + 1] = {0};
    double tails[HM_BOARD_MAX + 1] = {0};
    cost_prefixes(&spelling->forwards, &run, last->forwards, heads);
    reverse(run.symbols, run.length);
    cost_prefixes(&spelling->backwards, &run, last->backwards, tails);

    size_t letters = run.length - 2U;
    double whole = (heads[letters] + tails[letters]) / 2;
    double compounds = 0; /* as a multiple of the whole word's weight */
    for (size_t head = HEAD_MIN; head + TAIL_MIN <= letters; head++)
        compounds += exp(whole - heads[head] - tails[letters - head] - compound_nats);
    return log1p(compounds) - whole;
}

/* Raises `chances` by the chance that each allowed letter is in the run. */
static void add_run(const hm_spelling *spelling, const hm_run *run, hm_letters allowed,
                    double chances[HM_LETTERS_MAX]) {
    hm_run completions[2 * HM_BEAM_WIDTH];
    double log_weights[2 * HM_BEAM_WIDTH];
    size_t count = propose(spelling, *run, allowed, completions);
    letter_cache last = {0};
    double heaviest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        log_weights[i] = log_weight(spelling, completions[i], &last);
        heaviest = fmax(heaviest, log_weights[i]);
    }

    double total = 0;
    double holding[HM_LETTERS_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        double weight = exp(log_weights[i] - heaviest);
        total += weight;
        hm_letters held = 0;
        for (size_t at = 1; at + 1 < run->length; at++)
            held |= 1U << completions[i].symbols[at];
        for (held &= allowed; held; held &= held - 1)
            holding[__builtin_ctz(held)] += weight;
    }
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        chances[letter] += (1 - chances[letter]) * (holding[letter] / total);
}

void hm_spelling_chances(const hm_spelling *spelling, const hm_part *part, hm_letters guessed,
                         double chances[HM_LETTERS_MAX]) {
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        chances[letter] = 0;
    hm_letters allowed = spelling->alphabet & ~guessed;
    size_t at = 0;
    for (hm_run run; allowed && next_run(part->cells, part->length, &at, &run);)
        if (memchr(run.symbols, HM_GAP, run.length))
            add_run(spelling, &run, allowed, chances);
}
