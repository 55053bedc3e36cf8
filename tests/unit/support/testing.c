#include "tests/unit/support/testing.h"

static void learn(knowledge *knowledge) {
    knowledge->dictionary = hm_dictionary_new(&knowledge->list);
    assert_non_null(knowledge->dictionary);
    knowledge->solver = hm_solver_new(knowledge->dictionary);
    assert_non_null(knowledge->solver);
    assert_int_equal(hm_solver_prepare(knowledge->solver, HM_BOT_LIVES, NULL), HM_OK);
}

knowledge knowledge_of(const char *words) {
    knowledge made;
    assert_int_equal(hm_list_read(&made.list, words, strlen(words), NULL), HM_OK);
    learn(&made);
    return made;
}

void knowledge_free(knowledge *knowledge) {
    hm_solver_free(knowledge->solver);
    hm_dictionary_free(knowledge->dictionary);
    hm_list_free(&knowledge->list);
}

const knowledge *knowledge_british(void) {
    static knowledge british;
    if (!british.solver) {
        assert_int_equal(hm_list_british(&british.list), HM_OK);
        learn(&british);
        hm_solver_learn_english(british.solver, HM_ALL_ENGLISH);
    }
    return &british;
}

const char *random_word(const hm_list *list, hm_random *random) {
    return list->words[hm_random_below(random, list->count)];
}
