/*
 * What `psychic` knows of English: its words, how likely each is to be picked, and which follow
 * which. scripts/english writes it as an image with no pointers, so it is used where it lies.
 *
 * The image is little-endian: an hm_english_header, then the arrays of hm_english in their order.
 * Words are numbered by shape, and then from the likeliest down, so a search can stop early.
 */
#ifndef CORE_SOLVER_ENGLISH_H
#define CORE_SOLVER_ENGLISH_H

#include "core/hangman.h"

/*
 * A chance is stored in a byte, as its negative logarithm in eighths. A lift (see chain.c) may be
 * above 1, so it is first divided by e^16.
 */
enum { HM_STEPS_PER_NAT = 8, HM_LIFT_NATS = 16, HM_COST_BITS = 8, HM_COSTS = 1 << HM_COST_BITS };
enum { HM_OUTLINE_SIZE = 32, HM_SHAPE_WORDS_MAX = UINT16_MAX };

/*
 * Each shape has rows with a bit for each of its words. First comes a row for each letter, of the
 * words that hold it. Then each cell has this many rows, with the low bits of the letter in it.
 */
enum { HM_CELL_ROWS = 3 };

typedef struct {
    uint32_t rows, shapes, words, pairs;
} hm_english_header;

typedef struct {
    char outline[HM_OUTLINE_SIZE];
    uint32_t first_word, count;
    uint32_t text; /* where its words start, with nothing between them */
    uint32_t rows; /* where its rows start, which have a bit for each word */
} hm_english_shape;

typedef struct {
    uint32_t first_pair;
    uint8_t alone;   /* its chance as the whole board */
    uint8_t among;   /* its chance as a word of a phrase */
    uint8_t backoff; /* the lift of a next word that is not among its pairs */
    uint8_t ending;  /* its lift as a phrase's last word */
} hm_english_word;

typedef struct {
    const uint64_t *rows;
    const hm_english_shape *shapes; /* in the order of their outlines */
    const hm_english_word *words;   /* and one more, where the last word's pairs end */
    const uint32_t *pairs;          /* in order: a next word's number, above the byte of its lift */
    const char *text;
    size_t shape_count;
    float chances[HM_COSTS];
    float lifts[HM_COSTS];
} hm_english;

/* The image must be aligned to 8 bytes, and outlive the result. */
hm_english hm_english_over(const char *image);

#endif
