/* The reader alone: its grammars, the bound on its work, and what must never move. */
#include "server/chat/games/talk.h"
#include "server/chat/read/grammar.h"
#include "tests/unit/support/scenes.h"
#include "tests/unit/support/table.h"

/* The linker wraps the making of frames, to count the work apart from the reader's own steps. */
static size_t frames_made;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(frame_fill) __real_frame_fill, __wrap_frame_fill;
__typeof__(frame_merge) __real_frame_merge, __wrap_frame_merge;

bool __wrap_frame_fill(frame *frame, const operation *operations, size_t count,
                       const hm_board *board) {
    assert_in_range(++frames_made, 1, LIMIT_READING_STEPS);
    return __real_frame_fill(frame, operations, count, board);
}

bool __wrap_frame_merge(frame *merged, const frame *later) {
    assert_in_range(++frames_made, 1, LIMIT_READING_STEPS);
    return __real_frame_merge(merged, later);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static table opened;

static const chat_world *open_world(const language *language) {
    table_open_in(&opened, language, knowledge_british()->solver, 1);
    return &opened.world;
}

static reading read_in(scene_kind scene, const char *text) {
    frames_made = 0;
    return scenes_read(&opened.world, scene, text);
}

TEST(a_faulty_grammar_is_refused_with_its_file_line_and_cause) {
    static const char *const rows[][2] = {
        {"frim: a", "1: no such kind of pattern: frim"},
        {"# A comment\n\nfirm sometimes: a", "3: a condition or a colon was expected: sometimes"},
        {"firm: a\n  | (b c", "2: a bracket is not closed"},
        {"firm: [a)", "1: a bracket is not closed: )"},
        {"firm: a )", "1: the rule should have ended: )"},
        {"firm: a | | b", "1: a choice is empty: |"},
        {"firm: a*", "1: this must follow a class or a bracket: *"},
        {"firm: a//b", "1: a word is empty or too long: a//b"},
        {"firm: a/Soft", "1: only words can be parted by a slash: a/Soft"},
        {"firm: Later\nLater = a", "1: no class above has this name: Later"},
        {"Loop = a Loop", "1: no class above has this name: Loop"},
        {"Name a", "1: a class is a short name and then =: a"},
        {"firm: @colour", "1: no such built-in class: @colour"},
        {"firm: a {jump}", "1: no such operation: {jump}"},
        {"firm: a {do=jump}", "1: no such value: {do=jump}"},
        {"firm: a {level=steep}", "1: no such value: {level=steep}"},
        {"a => \n", "1: the new spelling is missing"},
        {"u ~> v", "1: a digraph is two letters, ~> and a letter: v"},
        {"firm: ((((((((((((((((((((((((((a", "1: brackets are nested too deep: ("},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        hm_buffer error = HM_BUFFER(256);
        hm_buffer expected = HM_BUFFER(256);
        hm_buffer_printf(&expected, "data/xx/grammar.txt:%s", rows[i][1]);
        assert_null(grammar_new(&(language){"xx", .grammar = rows[i][0]}, NULL, &error));
        assert_string_equal(error.text, expected.text);
    }
}

/* Checks each {talk=...} that the branch can reach, and returns how many there are. */
static size_t check_topics(const grammar *grammar, const branch *branch) {
    size_t count = 0;
    for (const node *node = branch->first, *last = node; node; last = node, node = node->next) {
        for (size_t i = 0; node->kind >= NODE_CHOICE && i < node->choice->count; i++)
            count += check_topics(grammar, &node->choice->branches[i]);
        if (node->kind != NODE_OPERATION || node->operation.kind != OP_TALK)
            continue;
        assert_true(last->kind == NODE_OPERATION && last->operation.kind == OP_PUSH);
        const char *topic = grammar->words[last->operation.value].text;
        if (!talk_knows(topic))
            fail_msg("%s: no topic is called \"%s\"", opened.world.language->code, topic);
        count++;
    }
    return count;
}

TEST(each_grammar_talks_only_of_known_topics) {
    for (size_t i = 0; language_at(i); i++) {
        const grammar *grammar = open_world(language_at(i))->grammar;
        size_t count = 0;
        for (size_t j = 0; j < grammar->pattern_count; j++)
            count += check_topics(grammar, &grammar->patterns[j].branch);
        assert_true(count > 0);
        table_close(&opened);
    }
}

/* Repeats a piece to fill a message, and to each of some lengths whose tokens are all matched. */
static void check_bound(const char *piece) {
    for (size_t bytes = LIMIT_MESSAGE_BYTES; bytes > 50; bytes /= 2) {
        hm_buffer text = HM_BUFFER(LIMIT_MESSAGE_BYTES + 1);
        while (text.length + strlen(piece) <= bytes)
            hm_buffer_add(&text, piece);
        for (scene_kind scene = 0; scene < SCENE_KINDS; scene++) {
            reading reading = read_in(scene, text.text);
            /* A drawn board is read without the grammar. */
            if (reading.steps >= LIMIT_READING_STEPS && reading.certainty != CHATTER &&
                reading.command.verb != VERB_ANSWER)
                fail_msg("\"%s\" was taken in scene %d, though half read", text.text, scene);
        }
    }
}

TEST(the_work_on_the_worst_messages_is_bounded_in_each_scene_and_language) {
    static const char *const pieces[] = {"1 ",      "1 2 3 4 5 6 7 ", "1, ",  "1-2 ",
                                         "e ",      "a b c d ",       "e 1 ", "no ",
                                         "please ", "qzxjkv ",        "_ ",   "? "};
    hm_random random = {1};
    for (size_t i = 0; language_at(i); i++) {
        const grammar *grammar = open_world(language_at(i))->grammar;
        for (size_t piece = 0; piece < COUNT_OF(pieces); piece++)
            check_bound(pieces[piece]);
        for (int round = 0; round < 20; round++) {
            hm_buffer piece = HM_BUFFER(2 * GRAMMAR_WORD_SIZE);
            const char *word =
                grammar->words[1 + hm_random_below(&random, grammar->word_count)].text;
            hm_buffer_printf(&piece, round % 2 ? "%s 2 " : "%s ", word);
            check_bound(piece.text);
        }
        table_close(&opened);
    }
}

TEST(a_message_that_uses_up_the_steps_is_not_understood) {
    language explosive = *language_english;
    explosive.grammar = "firm: (ha | ha ha | ha)+ {do=stats}";
    open_world(&explosive);
    reading reading = read_in(SCENE_IDLE, "ha ha ha");
    assert_true(reading.certainty == SURE && reading.command.verb == VERB_STATS);
    reading = read_in(SCENE_IDLE, "ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha ha");
    assert_int_equal(reading.steps, LIMIT_READING_STEPS);
    assert_int_equal(reading.certainty, CHATTER);
    table_close(&opened);
}

/* Adds the exact spelling of the move that a message makes at once, if it makes one. */
static void add_move(hm_buffer *move, scene_kind scene, const char *text) {
    reading reading = read_in(scene, text);
    if (reading.certainty == SURE && reading.command.verb != VERB_TALK)
        command_write(&reading.command, opened.world.alphabet, move);
}

static const struct {
    scene_kind scene;
    const char *text;
} moving[] = {
    {SCENE_IDLE, "my word has 5 letters"},
    {SCENE_IDLE, "two words, 3 and 5 letters"},
    {SCENE_IDLE, "give me a hard word"},
    {SCENE_IDLE, "play easy with 8 lives"},
    {SCENE_ASKED, "it is the third letter"},
    {SCENE_ASKED, "yes, the first and the last"},
    {SCENE_ASKED, "2 and 5"},
    {SCENE_ASKED, "there is no e"},
    {SCENE_SLIPPED, "it ends with r"},
    {SCENE_PHRASE, "last letter of the first word"},
    {SCENE_GUESSING, "is there a t?"},
    {SCENE_GUESSING, "try s and t"},
    {SCENE_GUESSING, "is it planet?"},
    {SCENE_GUESSING, "give me a hint"},
    {SCENE_GUESSING, "i give up"},
    {SCENE_ROOM, "my guess is planet"},
    {SCENE_OVER, "play again"},
    {SCENE_LOST, "my word was jazz"},
};

/* "Not" is left out, since it can rightly make another move: "2 and not 5". */
TEST(a_negation_or_an_unknown_word_never_turns_a_move_into_another) {
    static const char *const strangers[] = {"never",    "except",       "refuse",
                                            "without",  "anything but", "unless",
                                            "biscuits", "qzxjkvw",      "yesterday"};
    open_world(language_english);
    hm_random random = {1};
    for (int round = 0; round < 2000; round++) {
        size_t row = hm_random_below(&random, COUNT_OF(moving));
        const char *text = moving[row].text;
        size_t cut = hm_random_below(&random, strlen(text) + 1);
        while (cut > 0 && text[cut] && text[cut] != ' ')
            cut--;
        hm_buffer changed = HM_BUFFER(128);
        hm_buffer_printf(&changed, "%.*s %s %s", (int)cut, text,
                         strangers[hm_random_below(&random, COUNT_OF(strangers))], text + cut);
        hm_buffer before = HM_BUFFER(128);
        hm_buffer after = HM_BUFFER(128);
        add_move(&before, moving[row].scene, text);
        add_move(&after, moving[row].scene, changed.text);
        if (!before.length || (after.length && strcmp(before.text, after.text) != 0))
            fail_msg("\"%s\" is \"%s\", and \"%s\" is \"%s\"", text, before.text, changed.text,
                     after.text);
    }
    table_close(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_faulty_grammar_is_refused_with_its_file_line_and_cause),
        cmocka_unit_test(each_grammar_talks_only_of_known_topics),
        cmocka_unit_test(the_work_on_the_worst_messages_is_bounded_in_each_scene_and_language),
        cmocka_unit_test(a_message_that_uses_up_the_steps_is_not_understood),
        cmocka_unit_test(a_negation_or_an_unknown_word_never_turns_a_move_into_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
