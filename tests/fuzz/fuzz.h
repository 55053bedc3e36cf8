/* What the fuzzers share. Each is one libFuzzer entry point; scripts/fuzz builds and runs them. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "server/cli/bot.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Gives a bot a small dictionary and a database in memory, unless it has them. */
static inline bot *fuzz_open(bot *bot, const cli_arguments *arguments, const char *dictionary) {
    if (!bot->store && !(bot_load_words(bot, (bot_options){arguments, dictionary,
                                                           .strategy = hm_strategy_at(0)}) &&
                         bot_use_store(bot, load_store(STORE_IN_MEMORY, STORE_WRITER))))
        abort();
    return bot;
}

static inline bot *fuzz_bot(void) {
    static bot bot;
    return fuzz_open(&bot, cli_no_arguments(), "tests/fuzz/seeds/list/plain");
}

#endif
