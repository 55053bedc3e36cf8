/* Guesses the letter that is likeliest to be on the board, given every answer so far. */
#include "core/solver/solver.h"

#include <string.h>

/* Fills in the chances and the guess's grounds. Each word of a phrase is taken on its own. */
static void weigh_letters(const hm_solver *solver, const hm_position *position, hm_guess *guess) {
    double *chances = guess->chances;
    hm_part parts[HM_PARTS_MAX];
    size_t part_count = hm_dictionary_parts(solver->dictionary, &position->board, parts);
    for (const hm_part *part = parts; part < parts + part_count; part++) {
        if (!part->has_blank)
            continue;
        uint32_t holders[HM_LETTERS_MAX] = {0};
        size_t words = hm_part_count_holders(part, position->guessed, holders);
        guess->words += words;
        double here[HM_LETTERS_MAX] = {0};
        if (words == 0) {
            guess->reason = HM_BY_SPELLING;
            if (solver->spelling)
                hm_spelling_chances(solver->spelling, part, position->guessed, here);
        } else {
            for (int letter = 0; letter < HM_LETTERS_MAX; letter++)
                here[letter] = holders[letter] / (double)words;
        }
        for (int letter = 0; letter < HM_LETTERS_MAX; letter++) {
            chances[letter] += (1 - chances[letter]) * here[letter];
            guess->counts[letter] += holders[letter];
        }
    }
}

void hm_solver_chances(const hm_solver *solver, const hm_position *position,
                       double chances[HM_LETTERS_MAX]) {
    hm_guess guess = {0};
    weigh_letters(solver, position, &guess);
    memcpy(chances, guess.chances, sizeof guess.chances);
}

hm_guess hm_greedy_guess(const hm_solver *solver, const hm_position *position) {
    hm_guess guess = {.reason = HM_MOST_LIKELY, .word = hm_solver_word(solver, position)};
    weigh_letters(solver, position, &guess);
    double best = -1;
    for (const char *letter = hm_alphabet_cells(solver->dictionary->alphabet); *letter; letter++) {
        int index = hm_letter_index(*letter);
        if (guess.chances[index] > best && !(position->guessed >> index & 1U)) {
            best = guess.chances[index];
            guess.letter = *letter;
        }
    }
    return guess;
}
