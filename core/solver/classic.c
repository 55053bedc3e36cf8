/*
 * The specified algorithm, which is not to be improved:
 *
 * 1. The search array is every dictionary word of the board's shape.
 * 2. Count every occurrence of each letter in it. Guess the most frequent one not yet guessed; on
 *    a tie, the first in the alphabet.
 * 3. After a wrong guess, guess the next most frequent. The search array is not narrowed.
 * 4. After a right guess, keep the words that have that letter in exactly the places shown.
 *
 * So the search array depends only on the letters shown. The specification is silent on phrases,
 * and on an array with no letter left to count. There classic plays as psychic does.
 */
#include "core/solver/solver.h"

/* Returns 0 if every count is 0. */
static char most_frequent(const hm_alphabet *alphabet, const uint32_t *counts) {
    uint32_t most = 0;
    char best = '\0';
    for (const char *letter = hm_alphabet_cells(alphabet); *letter; letter++) {
        uint32_t count = counts[hm_letter_index(*letter)];
        best = count > most ? *letter : best;
        most = count > most ? count : most;
    }
    return best;
}

hm_guess hm_classic_guess(const hm_solver *solver, const hm_position *position) {
    hm_guess guess = {.reason = HM_MOST_FREQUENT};
    hm_part parts[HM_PARTS_MAX];
    if (hm_dictionary_parts(solver->dictionary, &position->board, parts) != 1)
        return hm_psychic_guess(solver, position);
    guess.words =
        hm_part_count_occurrences(parts, hm_letters_in(position->board.cells), guess.counts);

    for (hm_letters left = position->guessed; left; left &= left - 1)
        guess.counts[__builtin_ctz(left)] = 0;
    guess.letter = most_frequent(solver->dictionary->alphabet, guess.counts);
    if (!guess.letter)
        return hm_psychic_guess(solver, position);
    if (!solver->skips_naming)
        guess.word = hm_solver_word(solver, position);
    return guess;
}
