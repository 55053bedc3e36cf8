/* Finds the likeliest ways to fill the blanks of a run of letters. */
#ifndef CORE_SOLVER_BEAM_H
#define CORE_SOLVER_BEAM_H

#include "core/solver/ngrams.h"

/* This bounds the work: each cell is read at most HM_BEAM_WIDTH * HM_LETTERS_MAX times. */
enum { HM_BEAM_WIDTH = 48 };

typedef struct {
    uint8_t length;                      /* with both edges */
    hm_symbol symbols[HM_BOARD_MAX + 2]; /* HM_GAP for a blank */
} hm_run;

/* Fills each blank with an `allowed` letter. Returns the number of completions found. */
size_t hm_beam_complete(const hm_ngrams *ngrams, const hm_run *run, hm_letters allowed,
                        hm_run completions[HM_BEAM_WIDTH]);

#endif
