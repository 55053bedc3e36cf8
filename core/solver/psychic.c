/* Guesses the letter that is likeliest to be in what a person would have picked. */
#include "core/solver/foresight.h"

#include <string.h>

/*
 * The spelling model is slow, so it runs only once the chance that the word is unknown reaches this
 * much for each life left.
 */
static const double worth_spelling = 0.03;
static const double sure_enough = 0.65;
/* With more dictionary words than this for a word of the board, a reading is seldom that sure. */
enum { FEW_FIT_ALONE = 16, FEW_FIT_AMONG = 256 };

static void read_board(hm_readings *readings, const hm_solver *solver, const hm_position *position,
                       double wanted_chance) {
    hm_readings_gather(readings, solver, position, wanted_chance);
    hm_readings_weigh(readings, solver->english);
}

/* Raises the guess's chances by the chance that each letter is in the slot's word. */
static void add_letters(const hm_solver *solver, const hm_slot *slot, const hm_position *position,
                        hm_guess *guess) {
    const hm_part *part = &slot->part;
    hm_letters guessed = position->guessed;
    const hm_candidate_word *unknown = &slot->words[slot->count - 1];
    double here[HM_LETTERS_MAX] = {0};
    if (unknown->chance >= worth_spelling * position->lives && solver->spelling)
        hm_spelling_chances(solver->spelling, part, guessed, here);
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        here[letter] *= unknown->chance;
    for (const hm_candidate_word *word = slot->words; word < unknown; word++) {
        hm_letters held = 0;
        for (size_t cell = 0; cell < part->length; cell++)
            held |= hm_letter(word->text[cell]);
        for (held &= ~guessed; held; held &= held - 1) {
            here[__builtin_ctz(held)] += word->chance;
            guess->counts[__builtin_ctz(held)]++;
        }
    }
    guess->words += slot->count - 1;
    for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
        guess->chances[letter] += (1 - guess->chances[letter]) * here[letter];
}

static hm_candidate_word *likeliest(const hm_slot *slot) {
    hm_candidate_word *best = slot->words;
    for (hm_candidate_word *word = best; word < slot->words + slot->count; word++)
        if (word->chance > best->chance)
            best = word;
    return best;
}

/* The board with each word's likeliest reading, or an empty one if that is too unlikely. */
static hm_board sure_reading(const hm_readings *readings, const hm_board *board) {
    hm_board filled = *board;
    double chance = 1;
    for (const hm_slot *slot = readings->slots; slot < readings->slots + readings->count; slot++) {
        if (!slot->part.has_blank)
            continue;
        const hm_candidate_word *best = likeliest(slot);
        chance *= best->chance;
        if (!best->text || chance < sure_enough)
            return (hm_board){{0}};
        memcpy(filled.cells + (slot->part.cells - board->cells), best->text, slot->part.length);
    }
    return filled;
}

static bool do_few_fit(const hm_solver *solver, const hm_position *position) {
    hm_part parts[HM_PARTS_MAX];
    size_t count = hm_dictionary_parts(solver->dictionary, &position->board, parts);
    size_t most = count > 1 ? FEW_FIT_AMONG : FEW_FIT_ALONE;
    for (const hm_part *part = parts; part < parts + count; part++)
        if (part->has_blank && hm_part_visit_fitting(part, position->guessed, NULL, NULL) > most)
            return false;
    return true;
}

hm_board hm_psychic_word(const hm_solver *solver, const hm_position *position) {
    if (!position->guessed)
        return (hm_board){{0}};
    hm_readings readings;
    read_board(&readings, solver, position, sure_enough);
    return sure_reading(&readings, &position->board);
}

hm_board hm_solver_word(const hm_solver *solver, const hm_position *position) {
    if (solver->skips_naming || !position->guessed || !do_few_fit(solver, position))
        return (hm_board){{0}};
    return hm_psychic_word(solver, position);
}

/* Among equals the commonest letter goes first: it is the likeliest to be in an unknown word. */
static char likeliest_letter(const hm_solver *solver, const double *chances, hm_letters open) {
    int best = -1;
    for (; open; open &= open - 1) {
        int letter = __builtin_ctz(open);
        if (best < 0 || chances[letter] > chances[best] ||
            (chances[letter] == chances[best] && solver->holders[letter] > solver->holders[best]))
            best = letter;
    }
    return best < 0 ? '\0' : hm_letter_at(best);
}

hm_guess hm_psychic_guess(const hm_solver *solver, const hm_position *position) {
    hm_readings readings;
    read_board(&readings, solver, position, 0);
    hm_guess guess = {.reason = HM_BY_READING};
    if (position->guessed)
        guess.word = sure_reading(&readings, &position->board);
    for (size_t i = 0; i < readings.count; i++)
        if (readings.slots[i].part.has_blank)
            add_letters(solver, &readings.slots[i], position, &guess);
    hm_letters open = hm_alphabet_letters(solver->dictionary->alphabet) & ~position->guessed;
    guess.letter = likeliest_letter(solver, guess.chances, open);
    if (readings.count == 1 && solver->english->shape_count > 0) {
        open = hm_safest_letters(solver, readings.slots, position, open, guess.letter);
        guess.letter = likeliest_letter(solver, guess.chances, open);
    }
    return guess;
}

void hm_solver_readings(const hm_solver *solver, const hm_position *position,
                        bool (*visit)(void *context, const hm_reading *reading), void *context) {
    hm_readings readings;
    read_board(&readings, solver, position, 0);
    for (size_t i = 0; i < readings.count; i++) {
        const hm_slot *slot = &readings.slots[i];
        bool is_wanted = slot->part.has_blank;
        for (hm_candidate_word *best; is_wanted && (best = likeliest(slot))->chance > 0;) {
            hm_reading reading = {.place = i, .chance = best->chance};
            reading.start = (size_t)(slot->part.cells - position->board.cells);
            if (best->text)
                memcpy(reading.word.cells, best->text, slot->part.length);
            best->chance = 0;
            is_wanted = visit(context, &reading);
        }
    }
}
