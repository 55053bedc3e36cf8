/* The image has an object to itself, so only a program that asks for it links it. */
#include "core/embed.h"
#include "core/solver/solver.h"

EMBED(english_image, "english.bin");

void hm_solver_learn_english(hm_solver *solver, hm_vocabulary vocabulary) {
    if (!hm_alphabet_is_english(solver->dictionary->alphabet))
        return;
    *solver->english = hm_english_over(english_image);
    solver->vocabulary = vocabulary;
    hm_openings_forget(solver->openings);
}
