/*
 * A message, read by the shipped grammars in every scene. Its first byte picks the language.
 * Nothing is proposed to a room that was only overheard, and a command's text lies within the
 * message.
 */
#include "server/chat/read/grammar.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/support/scenes.h"

/* Only the grammar and the alphabet differ, so no language's word list need be installed. */
static const chat_world *world_at(size_t choice) {
    static chat_world worlds[LANGUAGES_MAX];
    static size_t count;
    for (; language_at(count); count++) {
        chat_world *world = &worlds[count];
        hm_buffer error = HM_BUFFER(256);
        *world = *fuzz_bot()->worlds;
        world->alphabet = hm_alphabet_named(language_at(count)->code);
        world->grammar = grammar_new(language_at(count), world->alphabet, &error);
        assert(world->grammar);
    }
    assert(count > 0);
    return &worlds[choice % count];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || !hm_is_utf8((const char *)data + 1, size - 1))
        return -1;
    const chat_world *world = world_at(data[0]);
    char *text = strndup((const char *)data + 1, size - 1);
    for (scene_kind scene = 0; scene < SCENE_KINDS; scene++) {
        reading reading = scenes_read(world, scene, text);
        const command *command = &reading.command;
        assert(command->verb < VERB_COUNT && command->place_count <= HM_BOARD_MAX);
        assert(scene != SCENE_ROOM || reading.certainty != DOUBTFUL || reading.has_mention ||
               strchr(text, '/'));
        assert(!command->text_length ||
               memmem(text, strlen(text), command->text, command->text_length));
    }
    free(text);
    return 0;
}
