/* The build runs this, so that a faulty grammar fails it with its line, and never reaches a server.
 */
#include "server/chat/read/grammar.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    const language *language = NULL;
    for (size_t i = 0; (language = language_at(i)); i++) {
        hm_buffer error = HM_BUFFER(256);
        grammar *grammar = grammar_new(language, hm_alphabet_named(language->code), &error);
        if (!grammar) {
            (void)fprintf(stderr, "%s\n", error.text);
            return EXIT_FAILURE;
        }
        grammar_free(grammar);
    }
    return EXIT_SUCCESS;
}
