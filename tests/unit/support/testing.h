/* cmocka, and fixtures that the unit tests share. */
#ifndef TESTS_UNIT_SUPPORT_TESTING_H
#define TESTS_UNIT_SUPPORT_TESTING_H

#include "core/array.h"
#include "core/buffer.h"
#include "core/game/board.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

typedef struct {
    hm_list list;
    hm_dictionary *dictionary;
    hm_solver *solver;
} knowledge;

/* A solver on words given one to a line. */
knowledge knowledge_of(const char *words);
void knowledge_free(knowledge *knowledge);
/* The solver on the built-in dictionary, made once. */
const knowledge *knowledge_british(void);

const char *random_word(const hm_list *list, hm_random *random);

#endif
