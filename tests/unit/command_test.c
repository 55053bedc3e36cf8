/* Each command has one exact spelling. */
#include "server/chat/codes.h"
#include "tests/unit/support/table.h"

static table fixture;

static size_t below(hm_random *random, size_t bound) {
    return hm_random_below(random, bound);
}

static void draw_cells(hm_random *random, const char *letters, const char *others,
                       hm_board *board) {
    size_t length = 1 + below(random, below(random, 4) ? 12 : HM_BOARD_MAX);
    for (size_t i = 0; i < length; i++) {
        const char *from = i == 0 || i + 1 == length || below(random, 5) ? letters : others;
        board->cells[i] = from[below(random, strlen(from))];
    }
}

static void draw_argument(hm_random *random, const chat_world *world, argument argument,
                          command *command) {
    const char *letters = world->alphabet->cells;
    static const char *const texts[] = {"Zoë 🙂", "otter\nheron: a [grey] bird", "with 3 lives",
                                        "/hint"};
    switch (argument) {
    case ARG_CODE:
        code_write(command->code, hm_random_next(random));
        break;
    case ARG_NAME:
        hm_copy(command->name, sizeof command->name, below(random, 2) ? "level" : "hello");
        break;
    case ARG_LETTERS:
        for (size_t at = below(random, 9), count = 0; at < strlen(letters);
             at += 1 + below(random, 9))
            command->letters[count++] = letters[at];
        break;
    case ARG_PLACES:
        command->place_count = 1 + below(random, below(random, 9) ? 3 : HM_BOARD_MAX);
        for (size_t i = 0; i < command->place_count; i++)
            command->places[i] = (1 + (int)below(random, 99)) * (below(random, 4) ? 1 : -1);
        break;
    case ARG_NUMBER:
    case ARG_LENGTH:
        command->number = 1 + (int)below(random, 1000);
        break;
    case ARG_STRATEGY:
        command->strategy = hm_strategy_at(below(random, hm_strategy_count()));
        break;
    case ARG_LEVEL:
        command->level = (command_level)(LEVEL_EASY + below(random, LEVEL_COUNT - LEVEL_EASY));
        break;
    case ARG_PHRASE:
        command->is_phrase = true;
        break;
    case ARG_TOPIC:
        command->topic = secrets_topic_at(world->secrets, below(random, 10));
        break;
    case ARG_SHAPE:
        draw_cells(random, "_", below(random, 2) ? " " : " '-7]", &command->board);
        break;
    case ARG_BOARD:
        draw_cells(random, letters, "___ '-7]", &command->board);
        break;
    case ARG_LIVES:
        command->lives = below(random, 9) ? 1 + (int)below(random, 30) : COMMAND_NO_LIVES;
        break;
    case ARG_ROW:
        command->row = 1 + (int)below(random, 100000000);
        break;
    case ARG_WORD:
        draw_cells(random, letters, " '-7&", &command->board);
        break;
    default:
        command->text = texts[below(random, COUNT_OF(texts))];
        command->text_length = strlen(command->text);
    }
}

static void check_inverse(const chat_world *world) {
    hm_random random = {21};
    for (int trial = 0; trial < 200 * VERB_COUNT; trial++) {
        command drawn;
        memset(&drawn, 0, sizeof drawn);
        drawn.verb = (verb)(trial % VERB_COUNT);
        unsigned arguments = command_arguments_of(drawn.verb);
        bool is_required = arguments & ARG_REQUIRED;
        for (argument each = 1; each < ARG_REQUIRED; each <<= 1U) {
            if ((arguments & each) && (is_required || below(&random, 2)))
                draw_argument(&random, world, each, &drawn);
            is_required &= !(arguments & each);
        }
        hm_buffer spelling = HM_BUFFER(STORE_PROMPT_SIZE + 99);
        command_write(&drawn, world->alphabet, &spelling);
        command parsed;
        if (!command_parse(&parsed, world, spelling.text))
            fail_msg("\"%s\" cannot be parsed", spelling.text);
        hm_buffer again = HM_BUFFER(STORE_PROMPT_SIZE + 99);
        command_write(&parsed, world->alphabet, &again);
        assert_string_equal(again.text, spelling.text);
        /* The texts are spans of different strings, and the spellings have shown them equal. */
        parsed.text = drawn.text;
        /* Both were zeroed, so their padding is equal too. */
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
        if (memcmp(&parsed, &drawn, sizeof drawn) != 0)
            fail_msg("\"%s\" is parsed as another command", spelling.text);
    }
}

TEST(writing_and_parsing_are_inverse_in_every_alphabet) {
    chat_world world = fixture.world;
    for (size_t i = 0; (world.alphabet = hm_alphabet_at(i)); i++)
        check_inverse(&world);
}

TEST(only_the_exact_spelling_is_parsed) {
    static const char *const near_misses[] = {"",
                                              "no",
                                              "2,5",
                                              "2  5",
                                              "02",
                                              "0",
                                              "e e",
                                              "hint please",
                                              "quit",
                                              "new _____",
                                              "new [_____]",
                                              "new [_a_]",
                                              "new 81",
                                              "new with 3 lives",
                                              "play medium",
                                              "play phrase hard",
                                              "play animal",
                                              "play with 3",
                                              "play 8",
                                              "play 8 lives",
                                              "fix _e_",
                                              "fix [_e_] x",
                                              "results abc",
                                              "guess ot_er",
                                              " hint"};
    for (size_t i = 0; i < COUNT_OF(near_misses); i++)
        if (command_parse(&(command){0}, &fixture.world, near_misses[i]))
            fail_msg("\"%s\" is parsed", near_misses[i]);
}

int main(void) {
    table_open(&fixture, knowledge_british()->solver, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_and_parsing_are_inverse_in_every_alphabet),
        cmocka_unit_test(only_the_exact_spelling_is_parsed),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    table_close(&fixture);
    return failures;
}
