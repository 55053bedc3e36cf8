/*
 * A grammar's text: it is refused with a file and a line, or it compiles and can be matched. What
 * follows a form feed is a message to read with it.
 */
#include "server/chat/read/grammar.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/support/scenes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *source = strndup((const char *)data, size);
    char *message = source;
    const language own = {"xx", .grammar = strsep(&message, "\f")};
    chat_world world = *fuzz_bot()->worlds;
    hm_buffer error = HM_BUFFER(256);
    world.grammar = grammar_new(&own, world.alphabet, &error);
    static const char file[] = "data/xx/grammar.txt:";
    assert(world.grammar ? error.length == 0 : strncmp(error.text, file, strlen(file)) == 0);
    if (world.grammar && message && hm_is_utf8(message, strlen(message)))
        for (scene_kind scene = 0; scene < SCENE_KINDS; scene++)
            scenes_read(&world, scene, message);
    grammar_free(world.grammar);
    free(source);
    return 0;
}
