/*
 * The planner's view of a position: the group of words that have given the same answers.
 *
 * The index behind hm_dictionary costs time in proportion to a whole shape, but nearly all the
 * planner's millions of groups are tiny. So a group is a slice of one array, and a guess sorts
 * the slice in place into smaller slices. Nothing is allocated while searching.
 */
#ifndef CORE_SOLVER_GROUP_H
#define CORE_SOLVER_GROUP_H

#include "core/words/dictionary.h"

/* The summed weight of lost words. One everyday word outweighs all the others together. */
typedef uint64_t hm_loss;

typedef struct {
    const char *text;
    hm_loss weight;
    uint64_t key; /* random, so that a sum of keys identifies a set of words */
    hm_letters letters;
    uint32_t answers[HM_LETTERS_MAX]; /* a number for the cells that hold the letter; 0 for none */
} hm_candidate;

typedef struct {
    const hm_candidate **words;
    size_t count;
    hm_letters guessed;
    int lives;
} hm_group;

/* The words of one shape, and room to sort them. */
typedef struct {
    hm_candidate *candidates;
    const hm_candidate **order; /* every group is a slice of this */
    const hm_candidate **spare;
    uint32_t *tallies; /* by answer; all 0 between splits */
    uint32_t *seen;    /* the answers met in a split */
    uint64_t work;     /* words sorted so far: a clock that runs alike on every machine */
} hm_pool;

/* `everyday` may be NULL. Returns false if memory runs out. Free the pool whatever the result. */
bool hm_pool_fill(hm_pool *pool, const char *const *words, size_t count, const hm_list *everyday);
void hm_pool_free(hm_pool *pool);

/* The groups that a guess leaves, the one that lacks the letter first. */
typedef struct {
    hm_group rest;
    char letter;
} hm_split;

hm_split hm_group_split(hm_pool *pool, const hm_group *group, char letter);
/* Takes the next group. Returns false if there is none. */
bool hm_split_next(hm_split *split, hm_group *next);

/* A new letter that is in every word, or 0. It is always right to guess one, as greedy does. */
char hm_group_safe_letter(const hm_group *group);
/* Greedy's guess, or 0 if the words hold no new letter. */
char hm_group_likeliest_letter(const hm_group *group);

typedef struct {
    char letter;
    size_t misses; /* how many of the words lack it */
} hm_option;

/* Lists the new letters that are in some word, in greedy's order, and returns their number. */
size_t hm_group_options(const hm_group *group, hm_option options[HM_LETTERS_MAX]);

#endif
